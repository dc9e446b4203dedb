import { existsSync } from "node:fs";
import { BenchError } from "../../io/errors.js";
import { checkFolderIsFree, checkSparesInputs, type OutputOptions } from "../../io/output.js";
import type { Observer } from "../../io/progress.js";
import { isRecord, openRecord, verifyRecord, type RecordReader } from "../../record/index.js";
import { readRun } from "../../formats/run-journal.js";
import { RUN_MARKER, runFiles } from "../../formats/result-layout.js";

/** Refuses, before any claim is spotted, a folder that would be refused afterwards, and one that may be a certificate. */
export async function checkAuditFolder(out: string, { force, inputs }: OutputOptions): Promise<void> {
  const holdsRun = existsSync(runFiles(out).header);
  if (holdsRun && (await readRun(out).catch(() => undefined))?.header.attempt) {
    const next = "Choose another --out.";
    throw new BenchError("exists", "it holds an exam's result, which no audit replaces", { place: out, next });
  }
  checkSparesInputs(out, inputs);
  if (!holdsRun) await checkFolderIsFree(out, { force, marker: RUN_MARKER });
}

/** An audit names the record's sha256, so the content must be what that hash commits to. */
export async function openVerifiedRecord(path: string, { onProgress }: Observer): Promise<RecordReader> {
  if (existsSync(path) && !isRecord(path)) {
    const next = "Make one from your logs: receipt-bench import LOGS --out RECORD";
    throw new BenchError("input", "this is not a record", { place: path, next });
  }
  const record = await openRecord(path);
  const [problem] = (await verifyRecord(path, { onProgress })).problems;
  if (problem === undefined) return record;
  await record.close();
  const next = "Import the logs again.";
  throw new BenchError("broken_seal", `the record has changed since its import: ${problem}`, { place: path, next });
}
