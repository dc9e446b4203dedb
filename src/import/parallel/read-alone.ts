import { Packer, type Batch, type SideRow } from "../../record/index.js";
import { startHash, type Input } from "../files.js";
import type { ReadLogOptions, Skip } from "../format.js";
import { openLog } from "../log.js";
import { formatOf } from "../read.js";
import { Seen, type SeenState } from "../seen.js";

/** A file that gives more rows than this is left to the main thread, which streams them. */
const MOST_BYTES = 2 ** 24;

export type PlainOptions = Pick<ReadLogOptions, "format" | "map" | "dateOrder" | "strict">;

/** All that reading a file gave, had it been the only one. */
export interface ReadAlone {
  format: string;
  lack: string | undefined;
  start: string;
  batch: Batch;
  seen: SeenState;
  skips: Skip[];
  unknown: string[];
  warnings: string[];
  sideRows: SideRow[];
}

/** Gives `undefined` for a file that is too large. */
export async function readAlone({ paths, named }: Input, given: PlainOptions): Promise<ReadAlone | undefined> {
  const told: Pick<ReadAlone, "skips" | "unknown" | "warnings" | "sideRows"> = {
    skips: [],
    unknown: [],
    warnings: [],
    sideRows: [],
  };
  const options: ReadLogOptions = {
    ...given,
    onSkip: (skip) => told.skips.push(skip),
    onUnknown: (name) => told.unknown.push(name),
    onWarning: (text) => told.warnings.push(text),
    onSideRow: (row) => told.sideRows.push(row),
  };
  const log = await openLog(paths, options, new Seen());
  const format = formatOf(log, named);
  if (log.hasLines && format.lineConverter) return undefined;
  const packer = new Packer(2 ** 16);
  for await (const drafts of format.read(log)) {
    for (const draft of drafts) packer.add(draft);
    if (packer.size > MOST_BYTES) return undefined;
  }
  const [lack, start] = [format.lacks?.(log.sample), startHash(log.sample)];
  return { ...told, format: format.name, lack, start, batch: packer.take(), seen: log.seen.state };
}
