import { existsSync, readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { BenchError } from "../../io/errors.js";
import { readJournal } from "../../io/journal.js";
import { readJson } from "../../io/json.js";
import type { Observer } from "../../io/progress.js";
import { runFiles } from "../../formats/result-layout.js";
import { isRecord, readHeader, summaryOf, type RecordReader } from "../../record/index.js";
import { withUnpacked } from "../../verify/index.js";
import { Draw, Labelled, Review, REVIEW_FILES, REVIEW_FOLDER } from "../review/stored.js";
import { openVerifiedRecord } from "./places.js";
import { Audit, AUDIT_FILES, AuditedClaim, RecordPlace } from "./stored.js";

/** What an audit's review has stored so far. */
export interface StoredReview {
  draw?: Draw;
  labelled?: Labelled;
  review?: Review;
}

/** A finished audit's folder, as read back. */
export interface StoredAudit extends StoredReview {
  audit: Audit;
  claims: AuditedClaim[];
}

/** The folders in an audit's bundle. */
export const BUNDLED = { audit: "audit", record: "record" };

const holdsAudit = (folder: string): boolean => existsSync(join(folder, AUDIT_FILES.counts.json));

/** The audit in a folder that is one, or that is its unpacked bundle. */
export function auditIn(folder: string): string | undefined {
  const isBundle = (): boolean => readdirSync(folder).every((name) => name in BUNDLED || name.startsWith("."));
  if (holdsAudit(folder)) return folder;
  return holdsAudit(join(folder, BUNDLED.audit)) && isBundle() ? join(folder, BUNDLED.audit) : undefined;
}

/** Whether there is a finished audit at `path`, as a folder or in a bundle. */
export async function isAudit(path: string): Promise<boolean> {
  return withUnpacked(path, async (folder) => auditIn(folder) !== undefined);
}

/** Lends `work` an audit's folder, given that folder or its bundle. */
export function withAuditFolder<Value>(path: string, work: (dir: string) => Promise<Value>): Promise<Value> {
  return withUnpacked(path, (folder) => work(auditIn(folder) ?? folder));
}

export const reviewFile = (dir: string, name: keyof typeof REVIEW_FILES): string =>
  join(dir, REVIEW_FOLDER, REVIEW_FILES[name]);

export async function storedReview(dir: string): Promise<Review | undefined> {
  return existsSync(reviewFile(dir, "figures")) ? readJson(reviewFile(dir, "figures"), Review) : undefined;
}

export async function readReview(dir: string): Promise<StoredReview> {
  const [draw, labelled] = [reviewFile(dir, "draw"), reviewFile(dir, "labelled")];
  return {
    draw: existsSync(draw) ? await readJson(draw, Draw) : undefined,
    labelled: existsSync(labelled) ? await readJson(labelled, Labelled) : undefined,
    review: await storedReview(dir),
  };
}

export function readAuditCounts(dir: string): Promise<Audit> {
  return readJson(join(dir, AUDIT_FILES.counts.json), Audit);
}

/** Reads an audit without checking it. `openAudit` does both. */
export async function readAudit(dir: string): Promise<StoredAudit> {
  if (!holdsAudit(dir)) {
    const what = existsSync(runFiles(dir).header)
      ? "this is not a finished audit"
      : `this is not an audit: it holds no ${AUDIT_FILES.counts.json}`;
    throw new BenchError("input", existsSync(dir) ? what : "no such folder", {
      place: dir,
      next: "Give the folder that `audit --out` wrote.",
    });
  }
  const audit = await readAuditCounts(dir);
  const claims: AuditedClaim[] = [];
  for await (const { value } of readJournal(join(dir, AUDIT_FILES.claims.json), AuditedClaim)) claims.push(value);
  return { audit, claims, ...(await readReview(dir)) };
}

/** The audited record: where it was, or else beside the audit. It is known by its hash. */
export async function findRecord(dir: string, { record_sha256 }: Audit): Promise<string | undefined> {
  const place = join(dir, AUDIT_FILES.record);
  const noted = existsSync(place) ? [resolve(dir, (await readJson(place, RecordPlace)).path)] : [];
  const parent = dirname(resolve(dir));
  for (const path of [...noted, ...readdirSync(parent).map((name) => join(parent, name))].filter(isRecord)) {
    const header = await readHeader(path).catch(() => undefined);
    if (header && summaryOf(header).sha256 === record_sha256) return path;
  }
  return undefined;
}

/** `record` says where the record is, if it has moved. */
export async function openAuditedRecord(
  dir: string,
  audit: Audit,
  options: Observer & { record?: string },
): Promise<RecordReader> {
  if (audit.redacted)
    throw new BenchError("usage", "this audit is redacted, so it has no claims to read", { place: dir });
  const path = options.record ?? (await findRecord(dir, audit));
  const next = `Give --record the record whose sha256 is ${audit.record_sha256}.`;
  if (path === undefined) throw new BenchError("input", "the audited record was not found", { place: dir, next });
  const record = await openVerifiedRecord(path, options);
  if (record.summary.sha256 === audit.record_sha256) return record;
  await record.close();
  throw new BenchError("input", "this is not the record that was audited", { place: path, next });
}
