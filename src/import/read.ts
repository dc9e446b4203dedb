import { hasCsvHeader } from "../io/csv.js";
import { BenchError, explain } from "../io/errors.js";
import { oneLine } from "../io/text.js";
import type { Draft } from "../record/index.js";
import { SPELLINGS } from "./columns.js";
import { placeOf } from "./entries.js";
import { statNamed } from "./files.js";
import type { Format, Log, ReadLogOptions } from "./format.js";
import { FORMATS, LOG_FORMATS } from "./formats.js";
import { openLog } from "./log.js";
import { Unreadable } from "./unreadable.js";
import { Seen } from "./seen.js";
import { Unknowns } from "./unknowns.js";
import { fieldsOf } from "./values.js";

export function formatNamed(name: string): Format {
  const format = FORMATS.find((one) => one.name === name.toLowerCase());
  if (format) return format;
  const next = `The formats are ${LOG_FORMATS.join(", ")}.`;
  throw new BenchError("usage", `there is no format "${oneLine(name)}"`, { next });
}

function adviceFor({ sample }: Log): string {
  const keys = Object.keys(fieldsOf(sample.values[0]));
  const map = "name the fields, as in --map command=cmd --map output=result.stdout";
  if (keys.length > 0) return `Its fields are ${oneLine(keys.join(", "))}. If each row is a turn, ${map}.`;
  const has = (names: readonly string[]): boolean => hasCsvHeader(sample.text, [names]);
  if (has(SPELLINGS.command))
    return "As a CSV, it has no agent column. Add one, or add --map command=NAME to make the file one agent.";
  if (has(SPELLINGS.agent)) return "As a CSV, it has no command or text column. Name it with --map command=NAME.";
  return `For other CSV or JSON Lines, ${map}. For a plain log, add --format terminal. \`import --help\` lists the formats.`;
}

/** The format that was asked for, or else the one that the content shows. In a folder, the content must agree. */
export function formatOf(log: Log, named: boolean): Format {
  const { sample, options, path } = log;
  const asked = options.format === undefined ? undefined : formatNamed(options.format);
  if (!sample.zip && sample.text.trim() === "" && sample.values.length === 0) {
    throw new Unreadable("unknown format: it is empty, or not text", { file: path }, false);
  }
  if (asked && (named || asked.name === "terminal") && (!sample.zip || asked.name === "inspect")) return asked;
  const found = (asked ? [asked] : FORMATS).find((format) => format.detect(sample, options));
  if (found) return found;
  throw new Unreadable(
    asked ? `not in the ${asked.name} format` : "unknown format",
    { file: path },
    false,
    adviceFor(log),
  );
}

export interface SingleLogOptions extends ReadLogOptions {
  /** The format for text in no known format. By default such text is a terminal log; `false` makes it an error. */
  fallback?: string | false;
}

/** The rows of one log file, with no record. A skipped row gives a warning, unless `onSkip` is given. */
export async function* readLog(path: string, given: SingleLogOptions = {}): AsyncGenerator<Draft> {
  const { fallback = "terminal" } = given;
  const unknown = new Unknowns();
  const options: ReadLogOptions = {
    ...given,
    onUnknown: given.onUnknown ?? ((name, file) => unknown.add(name, file)),
    onSkip: given.onSkip ?? ((skip) => given.onWarning?.(`${placeOf(skip)}: skipped: ${skip.reason}`)),
  };
  try {
    await statNamed(path);
    const log = await openLog([path], options, new Seen());
    const known = options.format !== undefined || FORMATS.some((format) => format.detect(log.sample, options));
    const format = known || !fallback || !log.sample.text ? formatOf(log, true) : formatNamed(fallback);
    for await (const batch of format.read(log)) yield* batch;
    yield* log.seen.release(options.onSideRow);
    for (const warning of [format.lacks?.(log.sample) ?? [], unknown.warnings()].flat()) given.onWarning?.(warning);
  } catch (error) {
    throw explain(error, path) ?? error;
  }
}
