import { createHash } from "node:crypto";
import { statSync, type Stats } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { groupBy, sum } from "../io/collections.js";
import { BenchError, explain } from "../io/errors.js";
import { sha256 } from "../io/hash.js";
import { compareText } from "../io/text.js";
import { readBlocks, type LogFile } from "./bytes.js";
import { peek } from "./unpack.js";
import type { Sample, Skip } from "./format.js";
import { SAVED_OUTPUTS } from "./formats/claude-code/saved-output.js";
import type { Paths } from "./log.js";

export interface Input {
  paths: Paths;
  bytes: number;
  /** The user named it, so it must be a log. */
  named: boolean;
}

/** Fewer than any sample holds, whatever its line ends and its script. */
const START_CHARACTERS = 2 ** 14;
const NOT_SEARCHED = new Set([".git", "node_modules"]);
/** OpenHands keeps a run as a folder of events: `event-00012-<uuid>.json`, or `events/12.json`. */
const EVENT_FILE = /(?:(?:^|[\\/])event-(\d+)-[\w-]+|(?:^|[\\/])events[\\/](\d+))\.json(?:\.gz)?$/;

function eventNumber({ paths }: Input): number {
  const match = EVENT_FILE.exec(resolve(paths[0]));
  return Number(match?.[1] ?? match?.[2]);
}

function joinEvents(inputs: Input[]): Input[] {
  const runOf = (input: Input): unknown => (Number.isNaN(eventNumber(input)) ? input : dirname(input.paths[0]));
  return [...groupBy(inputs, runOf).values()].flatMap((group) => {
    const [first, ...rest] = group.sort((a, b) => eventNumber(a) - eventNumber(b));
    if (!first) return [];
    const others = new Set(rest.map(({ paths }) => paths[0]).filter((path) => path !== first.paths[0]));
    return [{ ...first, paths: [first.paths[0], ...others], bytes: sum(group.map(({ bytes }) => bytes)) }];
  });
}

/** A wait for each of many small files would cost more than reading them. */
function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** Whether this is a Claude Code session's own folder. The outputs saved in it are read with its transcript. */
async function hasTranscript(folder: string): Promise<boolean> {
  const names = await readdir(dirname(resolve(folder))).catch(() => []);
  return names.some((name) => name.startsWith(`${basename(resolve(folder))}.jsonl`));
}

/** A path that the user named: a file or a folder. */
export async function statNamed(path: string): Promise<{ bytes: number; folder: boolean }> {
  const stats = await stat(path).catch((error: unknown) => Promise.reject(explain(error, path) ?? error));
  if (stats.isFile() || stats.isDirectory()) return { bytes: stats.size, folder: stats.isDirectory() };
  throw new BenchError("input", "this is a pipe or a device", { place: path, next: "Save it to a file first." });
}

/** The files under the paths, in an order that is the same on every machine. `out` is never read. */
export async function findInputs(
  paths: readonly string[],
  out: string,
  onSkip: (skip: Skip) => void,
): Promise<Input[]> {
  const inputs: Input[] = [];
  const visited = new Set<string>();
  const skip = (file: string, reason: string): void => onSkip({ file, what: "file", reason });
  const search = async (folder: string): Promise<void> => {
    const real = await realpath(folder);
    if (visited.has(real)) return;
    visited.add(real);
    for (const name of (await readdir(folder)).sort(compareText)) {
      const path = join(folder, name);
      if (resolve(path) === resolve(out) || name.startsWith(`.${basename(out)}.partial-`)) continue;
      const stats = statOf(path);
      if (stats?.isFile()) inputs.push({ paths: [path], bytes: stats.size, named: false });
      else if (!stats?.isDirectory()) skip(path, stats ? "not a regular file" : "a broken link");
      else if (name === SAVED_OUTPUTS && (await hasTranscript(folder))) continue;
      else if (NOT_SEARCHED.has(name)) skip(path, "a folder that is not searched");
      else await search(path);
    }
  };
  for (const path of paths) {
    const { bytes, folder } = await statNamed(path);
    if (folder) await search(path).catch((error: unknown) => Promise.reject(explain(error) ?? error));
    else inputs.push({ paths: [path], bytes, named: true });
  }
  return joinEvents(inputs);
}

/** The same for a file that is gzipped, or saved with other line ends or a byte order mark. */
export async function contentHash(files: readonly (string | LogFile)[]): Promise<string> {
  const hash = createHash("sha256");
  for (const file of files) {
    for await (const block of readBlocks(typeof file === "string" ? { path: file, bytes: peek(file).bytes } : file)) {
      hash.update(block.includes("\r") ? Buffer.from(block.toString("latin1").replaceAll("\r", ""), "latin1") : block);
    }
  }
  return hash.digest("hex");
}

export function startHash({ text }: Sample): string {
  return sha256(text.replaceAll("\r", "").slice(0, START_CHARACTERS));
}

/** Finds files with the same content, gzipped or not. Only those that start alike are read twice. */
export class Copies {
  private readonly firstByStart = new Map<string, Paths | undefined>();
  private readonly hashes = new Set<string>();

  async isCopy(paths: Paths, start: string, bytes?: Buffer): Promise<boolean> {
    const [known, first] = [this.firstByStart.has(start), this.firstByStart.get(start)];
    this.firstByStart.set(start, known ? undefined : paths);
    if (!known) return false;
    if (first) this.hashes.add(await contentHash(first));
    const before = this.hashes.size;
    return (
      this.hashes.add(await contentHash(bytes ? [{ path: paths[0], bytes }, ...paths.slice(1)] : paths)).size === before
    );
  }
}
