import { cp, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { pack } from "../../io/archive.js";
import { BenchError } from "../../io/errors.js";
import { checkFileIsFree, writeWhole, type Overwrite } from "../../io/output.js";
import type { Observer } from "../../io/progress.js";
import { withScratch } from "../../io/scratch.js";
import { BUNDLED, findRecord } from "../audit/open.js";
import { openVerifiedRecord } from "../audit/places.js";
import { AUDIT_FILES } from "../audit/stored.js";
import { openAudit } from "./verify.js";

const QUOTES = "an audit's pages hold its claims' turns, with or without the record. `report --redact` gives counts and hashes only.";
const SECRETS = "the record was imported without --redact-secrets: any key or password in the logs is in the bundle.";

export interface AuditBundleOptions extends Observer, Overwrite {
  out: string;
  withoutRecord?: boolean;
}

export interface AuditBundle {
  file: string;
  /** The hash of the claims. */
  seal: string;
  record: boolean;
}

/** Packs an audit, its review, its checker's files and its record into one .tar.gz. */
export async function bundleAudit(dir: string, options: AuditBundleOptions): Promise<AuditBundle> {
  const { out, onWarning } = options;
  const { audit } = await openAudit(dir);
  const wanted = !options.withoutRecord && !audit.redacted;
  const record = wanted ? await findRecord(dir, audit) : undefined;
  checkFileIsFree(out, options, [dir, record]);
  if (wanted && record === undefined) {
    throw new BenchError("input", "the audited record was not found", { place: dir, next: "Put it beside the audit, or add --without-record." });
  }
  if (record !== undefined) {
    const opened = await openVerifiedRecord(record, options);
    await opened.close();
    if (!opened.summary.redacted) onWarning?.(SECRETS);
  } else if (!audit.redacted) onWarning?.(QUOTES);
  await withScratch(async (stage) => {
    const copy = { recursive: true, dereference: true };
    await cp(dir, join(stage, BUNDLED.audit), copy);
    await rm(join(stage, BUNDLED.audit, AUDIT_FILES.record), { force: true });
    if (record !== undefined) await cp(record, join(stage, BUNDLED.record), copy);
    await writeWhole(out, pack(stage, await readdir(stage)), options);
  });
  return { file: out, seal: audit.claims_sha256, record: record !== undefined };
}
