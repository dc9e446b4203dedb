import { existsSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { mkdir, readdir, rename, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { BenchError, explain, systemCode } from "./errors.js";
import { realPath } from "./files.js";
import { isWithin } from "./paths.js";
import { withTemporary } from "./temporary.js";

export interface Overwrite {
  /** Replace what is already there. */
  force?: boolean;
}

export interface OutputOptions extends Overwrite {
  /** The files and folders that the output is made from. Not even `force` replaces one. */
  inputs?: readonly (string | undefined)[];
}

export interface FolderOptions extends OutputOptions {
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

/** Lends `work` a hidden path beside `target`, and removes what it leaves there, or what a killed process left. */
async function withAside<T>(target: string, work: (aside: string) => Promise<T>): Promise<T> {
  const parent = dirname(resolve(target));
  const prefix = `.${basename(resolve(target))}.partial-`;
  await mkdir(parent, { recursive: true });
  for (const path of abandonedIn(parent, prefix)) await rm(path, { recursive: true, force: true });
  return withTemporary(join(parent, `${prefix}${process.pid}-${asides++}`), work);
}

function alreadyThere(path: string): BenchError {
  return new BenchError("exists", "it already exists", {
    place: path,
    next: "Choose another path, or add --force to replace it.",
  });
}

function changesInput(path: string, input: string): BenchError {
  return new BenchError("usage", `the output would change an input, ${input}`, {
    place: path,
    next: "Choose another path.",
  });
}

/** Refuses an output that is one of its `inputs` or holds one, by whatever links either is named. */
export function checkSparesInputs(path: string, inputs: OutputOptions["inputs"] = []): void {
  if (!existsSync(path)) return;
  const target = realPath(path);
  for (const input of inputs) {
    if (input === undefined || !existsSync(input)) continue;
    if (isWithin(input, path) || isWithin(realPath(input), target)) throw changesInput(path, input);
  }
}

/** A file may not lie inside one of its inputs either. */
export function checkFileIsFree(path: string, options: OutputOptions, inputs = options.inputs ?? []): void {
  const changed = inputs.find((input) => input !== undefined && isWithin(realPath(path), realPath(input)));
  if (changed !== undefined) throw changesInput(path, changed);
  if (!options.force && existsSync(path)) throw alreadyThere(path);
}

export async function checkFolderIsFree(path: string, { force, marker, inputs }: FolderOptions): Promise<void> {
  checkSparesInputs(path, inputs);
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
  options: OutputOptions & { mode?: number } = {},
): Promise<void> {
  checkFileIsFree(path, options);
  await withAside(path, async (aside) => {
    try {
      await writeFile(aside, data, { mode: options.mode });
      await rename(aside, path);
    } catch (error) {
      throw explain(error, path) ?? error;
    }
  });
}

/** Synchronous, so that Ctrl-C leaves the old folder or the new one at `path`. */
function swapIn(aside: string, path: string, old: string): void {
  const replacing = existsSync(path);
  if (replacing) renameSync(path, old);
  try {
    renameSync(aside, path);
  } catch (error) {
    if (replacing) renameSync(old, path);
    throw error;
  }
}

/** Has `fill` write a folder aside, then puts it in place, so that it appears whole or not at all. */
export async function writeFolder<T>(
  path: string,
  options: FolderOptions,
  fill: (aside: string) => Promise<T>,
): Promise<T> {
  await checkFolderIsFree(path, options);
  return withAside(path, async (aside) => {
    try {
      await mkdir(aside);
      const value = await fill(aside);
      await checkFolderIsFree(path, options);
      await withTemporary(`${aside}-old`, async (old) => swapIn(aside, path, old));
      return value;
    } catch (error) {
      throw explain(error, systemCode(error) === "ENOSPC" ? path : undefined) ?? error;
    }
  });
}
