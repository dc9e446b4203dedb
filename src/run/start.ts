import { BenchError } from "../io/errors.js";
import type { RunningChecker, StartOptions } from "./asker.js";
import { runningWith } from "./pool.js";
import type { PreparedChecker } from "./prepare.js";
import { LocalAsker } from "./process/local.js";

async function start(checker: PreparedChecker, settings: StartOptions): Promise<RunningChecker> {
  settings.signal?.throwIfAborted();
  if (checker.source.kind === "batch") {
    const { startBatch } = await import("./batch/batch.js");
    return startBatch(checker, checker.source.program, settings);
  }
  const asker = await LocalAsker.start(checker, settings);
  return runningWith(asker, asker.name, settings);
}

/** Starts a checker on this machine. It throws a usage error if the checker cannot start. */
export async function startChecker(checker: PreparedChecker, settings: StartOptions): Promise<RunningChecker> {
  const running = await start(checker, settings).catch((error: unknown) => {
    if (!settings.signal?.aborted) throw error;
  });
  if (running && !settings.signal?.aborted) return running;
  await running?.close();
  throw new BenchError("incomplete", "stopped before the first case", { next: "Run the same command again." });
}
