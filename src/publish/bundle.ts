import { existsSync } from "node:fs";
import { cp, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { BenchError } from "../io/errors.js";
import { formatValues, toJson } from "../io/json.js";
import { checkFileIsFree, writeWhole, type Overwrite } from "../io/output.js";
import type { Observer } from "../io/progress.js";
import { withScratch } from "../io/scratch.js";
import { oneLine } from "../io/text.js";
import { runFiles } from "../formats/result-layout.js";
import { ownFilesOf } from "../checker/index.js";
import { defaultKeyPath } from "../formats/key.js";
import { examFiles } from "../formats/exam-layout.js";
import { openExam } from "../verify/index.js";
import { Bundle, bundleFiles } from "../formats/bundle.js";
import { pack } from "../io/archive.js";
import { rerunFlags } from "./rerun-flags.js";
import { openPublished } from "./published.js";

export const UNREDACTED =
  "the bundle holds the whole record, which was imported without --redact-secrets: any key or password in the logs " +
  "is in it. Read it before you publish it, or leave it out with --without-record.";

export interface BundleOptions extends Observer, Overwrite {
  out: string;
  /** The exam's folder, if it has moved. */
  exam?: string;
  /** Leave the planted record out, for data that may not be passed on. */
  withoutRecord?: boolean;
}

export interface PackedBundle extends Bundle {
  file: string;
  /** The flags that `rerun` needs for it. Absent if the answers came in a file, since no checker can be run again. */
  rerun_flags?: string[];
}

/** Packs a result, its checker's files, its exam, the key and the ledger into one .tar.gz. */
export async function bundleResult(result: string, options: BundleOptions): Promise<PackedBundle> {
  const { out, withoutRecord = false, onWarning } = options;
  const { header, exam } = await openPublished(result, options.exam);
  checkFileIsFree(out, options, [result, exam, defaultKeyPath(exam)]);
  const { seal, manifest } = await openExam(exam, { onProgress: options.onProgress, onWarning, seal: header.seal });
  const files = examFiles(exam);
  if (!existsSync(files.revealedKey)) {
    throw new BenchError("usage", "a bundle holds the key, and this exam's key has not been revealed", {
      place: exam,
      next: "Once every checker has sat the exam, run `receipt-bench reveal` on it.",
    });
  }
  for (const { path } of ownFilesOf(header.checker)) {
    if (existsSync(join(runFiles(result).checker, path))) continue;
    onWarning?.(`the result holds no copy of the checker's ${oneLine(path)}, so a referee needs it from you`);
  }

  if (!withoutRecord && !manifest.record.redacted) onWarning?.(UNREDACTED);

  const bundle: Bundle = { ...formatValues("bundle"), seal, checker: header.checker.sha256, record: !withoutRecord };
  await withScratch(async (stage) => {
    const staged = bundleFiles(stage);
    const copy = { recursive: true, dereference: true };
    await cp(exam, staged.exam, { ...copy, filter: (path) => !withoutRecord || join(path) !== files.record });
    await cp(result, staged.result, copy);
    await writeFile(runFiles(staged.result).header, toJson({ ...header, exam: "../exam" }));
    await writeFile(staged.header, toJson(bundle));
    await writeWhole(out, pack(stage, await readdir(stage)), options);
  });
  const rerun_flags = [...rerunFlags(header), ...(withoutRecord ? ["--record", "RECORD"] : [])];
  return { ...bundle, file: out, ...(header.origin !== "answers" && { rerun_flags }) };
}
