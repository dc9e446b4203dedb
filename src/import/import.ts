import { join } from "node:path";
import { BenchError } from "../io/errors.js";
import type { Overwrite } from "../io/output.js";
import { counted } from "../io/text.js";
import {
  writeImporters,
  writeRecord,
  type Batch,
  type Draft,
  type RecordSummary,
  type SideRow,
} from "../record/index.js";
import { placeOf } from "./entries.js";
import { findInputs } from "./files.js";
import type { ReadLogOptions, Skip } from "./format.js";
import { readInputs, Tally } from "./read-inputs.js";
import { formatNamed } from "./read.js";
import { redactDrafts } from "./redact.js";
import { SideWriter } from "./side-writer.js";
import { SKIPPED_FILE } from "./skipped.js";

export interface ImportOptions extends ReadLogOptions, Overwrite {
  out: string;
  redactSecrets?: boolean;
}

export interface ImportSummary extends RecordSummary {
  /** How many files were read in each format. */
  formats: Record<string, number>;
  /** `skipped_rows` and `skipped_files` together. */
  skipped: number;
  skipped_rows: number;
  skipped_files: number;
  /** The first hundred. */
  skipped_places: Skip[];
  /** The file that lists them all, if there are any. */
  skipped_list: string | undefined;
  /** Files with the same content as an earlier one. */
  duplicate_files: number;
  /** Rows that other files or lines had already given. */
  duplicate_rows: number;
  secrets_redacted: number;
  /** How often each type of event or block, and each column, was met and not read. */
  unknown: Record<string, number>;
}

function nothingFound(paths: readonly string[], { skips, unknown }: Tally): BenchError {
  const first = skips.first.find(({ what }) => what === "row") ?? skips.first[0];
  const why = first ? `; ${counted(skips.total, "place")} skipped, such as ${placeOf(first)}: ${first.reason}` : "";
  return new BenchError("input", [`no turns or messages were found${why}`, ...unknown.warnings()].join(". "), {
    place: paths.length === 1 ? paths[0] : undefined,
    next: "Check the path, and any --format or --map. `receipt-bench import --help` lists the formats.",
  });
}

/** Reads logs, in any mix of the known formats, into a new record. */
export async function importRecord(paths: readonly string[], given: ImportOptions): Promise<ImportSummary> {
  if (given.format !== undefined) formatNamed(given.format);
  const { out, force, redactSecrets = false } = given;
  const tally = new Tally();
  const { skips } = tally;
  const onSkip = (skip: Skip): void => {
    skips.add(skip);
    given.onSkip?.(skip);
  };
  const onUnknown = (name: string, file: string): void => {
    tally.unknown.add(name, file);
    given.onUnknown?.(name, file);
  };
  const inputs = await findInputs(paths, out, onSkip);
  async function* drafts(folder: string): AsyncGenerator<Draft[] | Batch> {
    skips.writeInto(folder, out);
    const side = new SideWriter(folder, redactSecrets);
    const onSideRow = (row: SideRow): void => {
      side.add(row);
      given.onSideRow?.(row);
    };
    for await (const batch of readInputs(inputs, { ...given, onSkip, onSideRow, onUnknown }, tally)) {
      if (side.isBehind) tally.secrets += await side.flush();
      tally.hasRows ||= (Array.isArray(batch) ? batch : batch.bytes).length > 0;
      if (redactSecrets && Array.isArray(batch)) tally.secrets += await redactDrafts(batch);
      yield batch;
    }
    if (!tally.hasRows) throw nothingFound(paths, tally);
    skips.flush();
    tally.secrets += await side.flush();
    await writeImporters(folder, tally.importers);
  }
  const { duplicates, ...summary } = await writeRecord(out, drafts, {
    force,
    redacted: redactSecrets,
    onProgress: given.onProgress,
  });
  for (const warning of tally.unknown.warnings()) given.onWarning?.(warning);
  if (summary.turns === 0) given.onWarning?.("The logs hold messages but no turns, so no claim in them can be backed.");
  return {
    ...summary,
    formats: tally.formats,
    skipped: skips.total,
    skipped_rows: skips.counts.row,
    skipped_files: skips.counts.file,
    skipped_places: skips.first,
    skipped_list: skips.total > 0 ? join(out, SKIPPED_FILE) : undefined,
    duplicate_files: tally.duplicateFiles,
    duplicate_rows: duplicates + tally.seen.repeats,
    secrets_redacted: tally.secrets,
    unknown: tally.unknown.counts(),
  };
}
