import type { DateOrder } from "../io/dates.js";
import type { Observer } from "../io/progress.js";
import type { SideRow, Source } from "../record/index.js";
import type { LogFile } from "./bytes.js";
import type { Entry } from "./entries.js";
import type { Seen } from "./seen.js";

export const MAPPED_FIELDS = [
  "agent",
  "session",
  "time",
  "command",
  "output",
  "exit_code",
  "tool",
  "text",
  "id",
] as const;

/** Where a row's fields are found: a column, a key, or a path such as `result.stdout`. */
export type FieldMap = Partial<Record<(typeof MAPPED_FIELDS)[number], string>>;

/** Something in the logs that is not in the record. */
export interface Skip {
  file: string;
  line?: number;
  path?: string;
  what: "row" | "file";
  reason: string;
}

export interface ReadLogOptions extends Observer {
  /** Read every file as this format, rather than telling it from the content. */
  format?: string;
  map?: FieldMap;
  dateOrder?: DateOrder;
  /** Stop at the first corrupt row or file. */
  strict?: boolean;
  onSkip?: (skip: Skip) => void;
  /** Told of each event, block or column that its format does not know, such as `codex event "new_thing"`. */
  onUnknown?: (name: string, file: string) => void;
  /** Told of each run's model and harness, each handoff and each reply. */
  onSideRow?: (row: SideRow) => void;
}

/** The start of a file: enough to tell its format. */
export interface Sample {
  /** Empty for a file that is not text. */
  text: string;
  /** Its first JSON values. */
  values: unknown[];
  zip: boolean;
}

/** A file, as a format sees it. */
export interface Log extends LogFile {
  readonly sample: Sample;
  readonly options: ReadLogOptions;
  readonly seen: Seen;
  /** It is JSON Lines, with more of them than were read for the sample. */
  readonly hasLines: boolean;
  entries(): AsyncIterable<Entry[]>;
  /** Reports a row that cannot be read. With `strict` it throws. */
  corrupt(source: Source, reason: string): void;
  /** Reports a sound row that is neither a turn nor a message. */
  leaveOut(source: Source, reason: string, what?: Skip["what"]): void;
  /** Reports something that the format does not know: its sort, such as `codex event`, and its type. */
  unknown(sort: string, type: unknown): void;
  /** A transcript's time. One that cannot be read gives a warning, and the row keeps its order. */
  time(value: unknown, source: Source): number | undefined;
}
