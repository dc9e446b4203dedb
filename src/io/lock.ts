import { link, readFile, rm, writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { BenchError, explain, systemCode } from "./errors.js";
import { isRunning } from "./output.js";
import { withTemporary } from "./temporary.js";

let attempts = 0;

/** Creates the file with its content in one step, so that nobody reads it half written. */
async function create(path: string): Promise<boolean> {
  const draft = `${path}.${process.pid}-${attempts++}`;
  try {
    await writeFile(draft, `${process.pid} ${hostname()}`);
    await link(draft, path);
    return true;
  } catch (error) {
    if (systemCode(error) === "EEXIST") return false;
    throw explain(error, dirname(path)) ?? error;
  } finally {
    await rm(draft, { force: true });
  }
}

async function isAbandoned(path: string): Promise<boolean> {
  const [pid, host] = (await readFile(path, "utf8").catch(() => "")).split(" ");
  return host === hostname() && !isRunning(Number(pid));
}

/** Removes a dead process's lock. The guard keeps two rescuers from removing each other's new lock. */
async function rescue(path: string): Promise<void> {
  const guard = `${path}.rescue`;
  if (await isAbandoned(guard)) await rm(guard, { force: true });
  if (!(await create(guard))) return;
  if (await isAbandoned(path)) await rm(path, { force: true });
  await rm(guard, { force: true });
}

/**
 * Runs `work` while holding the lock file `path`. It names its process, so a killed holder's lock is taken over at
 * once, which locks that expire by age cannot do.
 */
export async function withLock<T>(path: string, work: () => Promise<T>, { waitMs = 0 } = {}): Promise<T> {
  const deadline = Date.now() + waitMs;
  while (!(await create(path))) {
    if (await isAbandoned(path)) await rescue(path);
    else if (Date.now() >= deadline) {
      throw new BenchError("busy", "another process is working here", {
        place: path,
        next: "Wait for it to end. If none is running on any machine, delete that file.",
      });
    }
    await sleep(10);
  }
  return withTemporary(path, work);
}
