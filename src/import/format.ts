import type { Draft, Source } from "../record/index.js";
import type { Entry } from "./entries.js";
import type { Log, ReadLogOptions, Sample } from "./reading.js";
import type { EventReader } from "./thread.js";
import type { Fields } from "./values.js";

export { MAPPED_FIELDS, type FieldMap, type Log, type ReadLogOptions, type Sample, type Skip } from "./reading.js";

export type Convert = (row: Fields, source: Source) => Draft | undefined;

export interface Format {
  name: string;
  /** It rises whenever the same log would give other turns or messages. */
  version: number;
  /** A warning of what such a log never stores. */
  lacks?(sample: Sample): string | undefined;
  /** For a log that grows a line at a time. */
  open?(log: Log): EventReader;
  detect(sample: Sample, options: ReadLogOptions): boolean;
  read(log: Log): AsyncIterable<Draft[]>;
  /**
   * What `read` does with each line, where lines stand alone. A large file is then read on several threads.
   * It sees only the sample's field names. It may add to a row's `output`, but must not depend on what that holds.
   */
  lineConverter?(log: Log): Promise<Convert | undefined>;
}

export async function* eachEntry(log: Log): AsyncGenerator<Entry> {
  for await (const batch of log.entries()) yield* batch;
}

/** A format in which each JSON value is one whole run. */
export function runFormat(
  name: string,
  version: number,
  isRun: (value: unknown) => boolean,
  readRun: (entry: Entry, log: Log) => Draft[],
): Format {
  return {
    name,
    version,
    detect: ({ values }) => values.some(isRun),
    async *read(log) {
      for await (const entry of eachEntry(log)) {
        if (isRun(entry.value)) yield readRun(entry, log);
        else log.corrupt(entry.source, `not a run in the ${name} format`);
      }
    },
  };
}
