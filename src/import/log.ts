import { parseTime } from "../io/dates.js";
import { BenchError } from "../io/errors.js";
import { oneLine } from "../io/text.js";
import { readStart, type LogFile } from "./bytes.js";
import { layoutOf, placeOf, readDocument, readJsonRows, type Entry, type OnCorrupt } from "./entries.js";
import type { Log, ReadLogOptions, Sample } from "./format.js";
import type { Seen } from "./seen.js";
import { peek, type OnBytes } from "./unpack.js";
import { Unreadable } from "./unreadable.js";
import { idOf } from "./values.js";

const SAMPLE_BYTES = 2 ** 16;
const SAMPLE_VALUES = 200;

/** One file, or the files that hold one event each of a single run. */
export type Paths = readonly [string, ...string[]];

async function documentIn(given: LogFile): Promise<Entry[]> {
  const file = given.path;
  try {
    return await readDocument(given);
  } catch (error) {
    if (!(error instanceof BenchError) || !/: (not valid JSON|nested deeper|this is not)/.test(error.message))
      throw error;
    const line = Number(error.place?.slice(file.length + 1)) || undefined;
    const reason = error.message.slice(`${error.place}: `.length).replace(/ \(.*/, "");
    throw new Unreadable(reason, { file, line }, true, "Check that the file is whole, and saved as UTF-8.");
  }
}

/** The first values of JSON Lines, and whether they are all that it holds. */
async function firstRows(file: LogFile): Promise<{ rows: Entry[]; whole: boolean }> {
  let rows: Entry[] = [];
  const problems: Unreadable[] = [];
  const onCorrupt: OnCorrupt = (source, reason) => {
    const problem = new Unreadable(reason, source, true, "Check that the file is whole, and saved as UTF-8.");
    if (problems.push(problem) > SAMPLE_VALUES && rows.length === 0) throw problems[0];
  };
  let bytes = 0;
  for await (const batch of readJsonRows({ ...file, onBytes: (read) => (bytes = read) }, onCorrupt)) {
    rows = rows.concat(batch);
    const more =
      !file.bytes && batch[0]?.source.path === undefined && (rows.length >= SAMPLE_VALUES || bytes > 2 ** 23);
    if (more) return { rows, whole: false };
  }
  if (rows.length === 0 && problems[0]) throw problems[0];
  return { rows, whole: problems.length === 0 };
}

/** A stray NUL does not make a file binary, but the header of a binary file has several. */
function isBinary(start: Buffer): boolean {
  return (
    start[0] === 0 ||
    (start.subarray(0, 1024).includes(0) && start.subarray(0, 1024).filter((byte) => byte === 0).length > 3)
  );
}

interface Look {
  sample: Sample;
  /** All of them, if the file was small enough to be read whole. */
  entries?: Entry[];
  hasLines?: boolean;
  isParquet?: boolean;
  bytes?: Buffer;
}

/** The library is loaded only for such a file. */
async function* parquetRows(path: string, { map }: ReadLogOptions, onBytes?: OnBytes): AsyncGenerator<Entry[]> {
  yield* (await import("./parquet.js")).readParquetRows(path, map !== undefined, onBytes);
}

async function look(path: string, options: ReadLogOptions): Promise<Look> {
  const { container, bytes } = peek(path);
  if (container === "zip") return { sample: { text: "", values: [], zip: true }, entries: [] };
  if (container === "parquet") {
    const { value: rows = [] }: { value?: Entry[] } = await parquetRows(path, options).next();
    return { sample: { text: "", values: rows.map(({ value }) => value), zip: false }, isParquet: true };
  }
  const file = { path, bytes };
  const start = await readStart(file, SAMPLE_BYTES);
  const text = isBinary(start) ? "" : start.toString("utf8", 0, SAMPLE_BYTES);
  const layout = layoutOf(text);
  const { rows, whole } =
    layout === "lines" ? await firstRows(file) : { rows: layout ? await documentIn(file) : [], whole: !!layout };
  const values = rows.slice(0, SAMPLE_VALUES).map(({ value }) => value);
  const hasLines = !whole && rows.length > 1 && rows[0]?.source.path === undefined;
  return { sample: { text, values, zip: false }, entries: whole ? rows : undefined, hasLines, bytes };
}

/** Looks at the start of a file. A small file or a document is parsed here, once. */
export async function openLog(paths: Paths, options: ReadLogOptions, seen: Seen, onBytes?: OnBytes): Promise<Log> {
  return logOf(paths, await look(paths[0], options), options, seen, onBytes);
}

export function logOf(paths: Paths, looked: Look, options: ReadLogOptions, seen: Seen, onBytes?: OnBytes): Log {
  const [path, ...others] = paths;
  const { sample, entries, hasLines = false, isParquet, bytes } = looked;
  let warned = false;
  const log: Log = {
    path,
    bytes,
    sample,
    options,
    seen,
    onBytes,
    hasLines,
    async *entries() {
      if (entries) yield entries;
      else yield* isParquet ? parquetRows(path, options, onBytes) : readJsonRows(log, log.corrupt);
      for (const file of others) {
        yield await documentIn({ path: file, bytes: peek(file).bytes }).catch((error: unknown) => {
          if (!(error instanceof Unreadable)) throw error;
          log.corrupt(error.source, error.reason);
          return [];
        });
      }
    },
    corrupt(source, reason) {
      const next = "Mend it, or leave out --strict to skip it and read the rest.";
      if (options.strict) throw new BenchError("input", reason, { place: placeOf(source), next });
      log.leaveOut(source, reason);
    },
    leaveOut({ file, line, path: inner }, reason, what = "row") {
      options.onSkip?.({ file, line, path: inner, what, reason });
    },
    unknown(sort, type) {
      options.onUnknown?.(`${sort} "${oneLine(idOf(type) ?? "", 60)}"`, path);
    },
    time(value, source) {
      try {
        return parseTime(value, options);
      } catch (cause) {
        if (!(cause instanceof BenchError)) throw cause;
        const error = new BenchError(cause.code, cause.message, { place: placeOf(source), next: cause.next });
        if (options.strict) throw error;
        if (!warned) options.onWarning?.(`${error.message}. Such rows keep their order, but not their time.`);
        warned = true;
        return undefined;
      }
    },
  };
  return log;
}
