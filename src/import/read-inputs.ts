import { sum } from "../io/collections.js";
import { explain } from "../io/errors.js";
import type { Batch, Draft } from "../record/index.js";
import { Copies, startHash, type Input } from "./files.js";
import type { Format, ReadLogOptions } from "./format.js";
import { openLog } from "./log.js";
import { readAhead } from "./parallel/read-ahead.js";
import type { ReadAlone } from "./parallel/read-alone.js";
import { readInParallel } from "./parallel/read.js";
import { formatNamed, formatOf } from "./read.js";
import { Seen } from "./seen.js";
import { SkipList } from "./skipped.js";
import { Unknowns } from "./unknowns.js";
import { SMALL_FILE_BYTES } from "./unpack.js";
import { Unreadable } from "./unreadable.js";

type ReadOptions = ReadLogOptions & { redactSecrets?: boolean };

/** What reading has met so far. */
export class Tally {
  readonly skips = new SkipList();
  readonly seen = new Seen();
  readonly copies = new Copies();
  readonly formats: Record<string, number> = {};
  readonly importers: Record<string, number> = {};
  readonly unknown = new Unknowns();
  duplicateFiles = 0;
  secrets = 0;
  hasRows = false;
}

function countFile(
  { name, version }: Format,
  files: number,
  lack: string | undefined,
  options: ReadOptions,
  tally: Tally,
): void {
  if (lack && tally.seen.isNew([lack])) options.onWarning?.(lack);
  tally.importers[name] = version;
  tally.formats[name] = (tally.formats[name] ?? 0) + files;
}

/** Takes in a file that another thread has read, exactly as if this one had. */
async function* takeRead({ paths }: Input, read: ReadAlone, options: ReadOptions, tally: Tally): AsyncGenerator<Batch> {
  if (await tally.copies.isCopy(paths, read.start)) return void tally.duplicateFiles++;
  tally.seen.absorb(read.seen);
  for (const skip of read.skips) options.onSkip?.(skip);
  for (const name of read.unknown) options.onUnknown?.(name, paths[0]);
  for (const warning of read.warnings) options.onWarning?.(warning);
  for (const row of read.sideRows) options.onSideRow?.(row);
  yield read.batch;
  countFile(formatNamed(read.format), 1, read.lack, options, tally);
}

async function* readInput(
  { paths, named, bytes }: Input,
  options: ReadOptions,
  tally: Tally,
  onBytes: (bytes: number) => void,
): AsyncGenerator<Draft[] | Batch> {
  try {
    const log = await openLog(paths, options, tally.seen, onBytes);
    const format = formatOf(log, named);
    if (await tally.copies.isCopy(paths, startHash(log.sample), log.bytes)) {
      tally.duplicateFiles += paths.length;
      return;
    }
    // Only a large file repays the start of more threads.
    const isLarge = bytes >= SMALL_FILE_BYTES && paths.length === 1;
    yield* isLarge && !options.redactSecrets ? readInParallel(log, format) : format.read(log);
    countFile(format, paths.length, format.lacks?.(log.sample), options, tally);
  } catch (error) {
    const skippable = error instanceof Unreadable && !named && !(error.corrupt && options.strict);
    if (!skippable) throw explain(error, paths[0]) ?? error;
    options.onSkip?.({ ...error.source, what: "file", reason: error.reason });
    const [, next, ...rest] = paths;
    if (next) yield* readInput({ paths: [next, ...rest], named, bytes: 0 }, options, tally, onBytes);
  }
}

export async function* readInputs(
  inputs: Input[],
  options: ReadOptions,
  tally: Tally,
): AsyncGenerator<Draft[] | Batch> {
  const total = sum(inputs.map(({ bytes }) => bytes));
  let done = 0;
  const report = (bytes: number): void =>
    options.onProgress?.({ stage: "Reading", done: done + bytes, total, unit: "bytes" });
  // Redaction needs the rows before they are packed.
  for await (const [input, read] of options.redactSecrets
    ? inputs.map((one) => [one] as const)
    : readAhead(inputs, options)) {
    const isUsable = read && !tally.seen.overlaps(read.seen);
    yield* isUsable ? takeRead(input, read, options, tally) : readInput(input, options, tally, report);
    done += input.bytes;
    report(0);
  }
  yield tally.seen.release(options.onSideRow);
}
