import { existsSync, readdirSync, readFileSync } from "node:fs";
import { mkdir, readdir, rename, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { BenchError, explain, systemCode } from "./errors.js";
import { isWithin } from "./paths.js";

export interface Overwrite {
  /** Replace what is already there. */
  force?: boolean;
}

export interface FolderOptions extends Overwrite {
  /** A file that every such folder holds. `force` replaces only a folder that has it, never a user's other work. */
  marker: string;
}

/** A killed process keeps its id until it is reaped, which in a container may be never. */
function isZombie(pid: number): boolean {
  try {
    return /\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return !isZombie(pid);
  } catch (error) {
    return systemCode(error) === "EPERM";
  }
}

/** The paths in `parent` that are named `prefix` and then the id of a process that has ended. */
export function abandonedIn(parent: string, prefix: string): string[] {
  return readdirSync(parent)
    .filter((name) => name.startsWith(prefix) && !isRunning(Number.parseInt(name.slice(prefix.length), 10)))
    .map((name) => join(parent, name));
}

let asides = 0;

/** A hidden path beside `target`, after clearing any that a killed process left there. */
async function pathAside(target: string): Promise<string> {
  const parent = dirname(resolve(target));
  const prefix = `.${basename(resolve(target))}.partial-`;
  await mkdir(parent, { recursive: true });
  for (const path of abandonedIn(parent, prefix)) await rm(path, { recursive: true, force: true });
  return join(parent, `${prefix}${process.pid}-${asides++}`);
}

function alreadyThere(path: string): BenchError {
  return new BenchError("exists", "it already exists", {
    place: path,
    next: "Choose another path, or add --force to replace it.",
  });
}

/** Not even `force` lets a file replace one of the `inputs` that it is made from, or lie inside one. */
export function checkFileIsFree(
  path: string,
  { force }: Overwrite,
  inputs: readonly (string | undefined)[] = [],
): void {
  if (inputs.some((input) => input !== undefined && isWithin(path, input))) {
    throw new BenchError("usage", "the output would change an input", { place: path, next: "Choose another path." });
  }
  if (!force && existsSync(path)) throw alreadyThere(path);
}

export async function checkFolderIsFree(path: string, { force, marker }: FolderOptions): Promise<void> {
  if (!existsSync(path)) return;
  if ((await stat(path)).isDirectory() && (await readdir(path)).length === 0) return;
  if (!existsSync(join(path, marker))) {
    throw new BenchError("exists", `it already exists and holds no ${marker}, so not even --force replaces it`, {
      place: path,
      next: "Choose another path, or remove it yourself.",
    });
  }
  if (!force) throw alreadyThere(path);
}

/** Writes a file whole or not at all. */
export async function writeWhole(
  path: string,
  data: string | Uint8Array | AsyncIterable<string | Uint8Array>,
  options: Overwrite & { mode?: number } = {},
): Promise<void> {
  checkFileIsFree(path, options);
  const aside = await pathAside(path);
  try {
    await writeFile(aside, data, { mode: options.mode });
    await rename(aside, path);
  } catch (error) {
    await rm(aside, { force: true });
    throw explain(error, path) ?? error;
  }
}

/** Has `fill` write a folder aside, then puts it in place, so that it appears whole or not at all. */
export async function writeFolder<T>(
  path: string,
  options: FolderOptions,
  fill: (aside: string) => Promise<T>,
): Promise<T> {
  await checkFolderIsFree(path, options);
  const aside = await pathAside(path);
  try {
    await mkdir(aside);
    const value = await fill(aside);
    await checkFolderIsFree(path, options);
    if (existsSync(path)) await rename(path, `${aside}-old`);
    await rename(aside, path);
    await rm(`${aside}-old`, { recursive: true, force: true });
    return value;
  } catch (error) {
    await rm(aside, { recursive: true, force: true });
    throw explain(error, systemCode(error) === "ENOSPC" ? path : undefined) ?? error;
  }
}
