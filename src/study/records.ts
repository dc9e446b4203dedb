import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { portablePath } from "../io/files.js";
import { sha256 } from "../io/hash.js";
import type { Observer } from "../io/progress.js";
import { counted } from "../io/text.js";
import { importRecord } from "../import/index.js";
import { readHeader, summaryOf, type RecordSummary } from "../record/index.js";
import type { RecordOrigin } from "./spec.js";

export interface SourceRecord {
  path: string;
  summary: RecordSummary;
}

/** Logs are imported once, so that a study stays on one record while their folder grows. New imports go to `into`. */
export async function recordFrom(
  origin: RecordOrigin,
  { out, into }: { out: string; into: string },
  { onProgress, onWarning }: Observer,
): Promise<SourceRecord> {
  if ("record" in origin) return { path: origin.record, summary: summaryOf(await readHeader(origin.record)) };
  const { logs, format, map, dateOrder, redactSecrets = false } = origin;
  const paths = logs.map((path) => portablePath(resolve(out), resolve(path)));
  const name = join("imported", sha256(JSON.stringify([paths, format, map, dateOrder, redactSecrets])).slice(0, 12));
  const path = existsSync(join(out, name)) ? join(out, name) : join(into, name);
  if (!existsSync(path)) {
    const options = { out: path, format, map, dateOrder, redactSecrets, onProgress, onWarning };
    const { skipped, skipped_list: list } = await importRecord(logs, options);
    const where = into === out ? `: see ${list}` : "";
    if (skipped > 0) onWarning?.(`the import skipped ${counted(skipped, "row or file", "rows or files")}${where}`);
  }
  return { path, summary: summaryOf(await readHeader(path)) };
}
