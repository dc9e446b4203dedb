import { rm } from "node:fs/promises";
import { join } from "node:path";
import { portablePath, realPath } from "../../io/files.js";
import { formatValues, toJson } from "../../io/json.js";
import { writeWhole } from "../../io/output.js";
import type { RecordReader } from "../../record/index.js";
import { reviewFigures } from "../review/figures.js";
import type { Review } from "../review/stored.js";
import { claimsCsv, claimsMarkdown, countsCsv, countsMarkdown } from "./documents.js";
import { readReview, reviewFile, type StoredAudit } from "./open.js";
import { claimsPage, countsPage } from "./pages.js";
import { AUDIT_FILES, type Audit, type AuditedClaim } from "./stored.js";

const PIECE = 2 ** 20;

/** Joins small texts into pieces that are worth a write each. */
async function* inPieces(texts: Iterable<string>): AsyncGenerator<string> {
  let piece = "";
  for (const text of texts) {
    if ((piece += text).length < PIECE) continue;
    yield piece;
    piece = "";
  }
  yield piece;
}

export function* jsonLines(rows: Iterable<unknown>): Generator<string> {
  for (const row of rows) yield `${JSON.stringify(row)}\n`;
}

/** Replaces a file that follows from the others. */
export function rewrite(path: string, text: string | Generator<string>): Promise<void> {
  return writeWhole(path, typeof text === "string" ? text : inPieces(text), { force: true });
}

/** Writes what a review's labels change: its figures, and the audit's pages. The page of claims needs the record. */
export async function writeFigures(
  out: string,
  stored: StoredAudit,
  record?: RecordReader,
): Promise<Review | undefined> {
  const { audit, claims, draw, labelled } = stored;
  const review = draw && labelled && reviewFigures(audit, claims, draw, labelled);
  if (review) await rewrite(reviewFile(out, "figures"), toJson(review));
  await rewrite(join(out, AUDIT_FILES.counts.markdown), countsMarkdown(audit, review));
  await rewrite(join(out, AUDIT_FILES.counts.html), await countsPage(audit, review));
  if (record || audit.redacted)
    await rewrite(join(out, AUDIT_FILES.claims.html), await claimsPage({ ...stored, review }, record));
  return review;
}

/** `audit.json` is written last, so a folder that holds it holds a finished audit. A review in the folder is kept. */
export async function writeAudit(
  out: string,
  audit: Audit,
  judged: AuditedClaim[],
  record: RecordReader,
): Promise<void> {
  const { counts, claims } = AUDIT_FILES;
  const place = { ...formatValues("record-place"), path: portablePath(realPath(out), realPath(record.path)) };
  await rm(join(out, counts.json), { force: true });
  await rewrite(join(out, AUDIT_FILES.record), toJson(place));
  await rewrite(join(out, claims.json), jsonLines(judged));
  await rewrite(join(out, claims.csv), claimsCsv(audit, judged));
  await rewrite(join(out, claims.markdown), claimsMarkdown(audit, judged));
  await rewrite(join(out, counts.csv), countsCsv(audit));
  await writeFigures(out, { audit, claims: judged, ...(await readReview(out)) }, record);
  await rewrite(join(out, counts.json), toJson(audit));
}
