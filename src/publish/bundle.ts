import { existsSync } from "node:fs";
import { cp, mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { BenchError } from "../io/errors.js";
import { formatFields, Sha256, toJson } from "../io/json.js";
import { checkFileIsFree, writeWhole, type Overwrite } from "../io/output.js";
import type { Observer } from "../io/progress.js";
import { withScratch } from "../io/scratch.js";
import { oneLine } from "../io/text.js";
import { runFiles } from "../formats/result-layout.js";
import { ownFilesOf } from "../checker/restore.js";
import { examFiles } from "../formats/exam-layout.js";
import { openExam } from "../verify/open-exam.js";
import { pack } from "./archive.js";
import { openPublished } from "./published.js";

/** `bundle.json`. Beside it lie `exam/` and `result/`. */
export const Bundle = z.object({ ...formatFields("bundle"), seal: Sha256, checker: Sha256, record: z.boolean() });
export type Bundle = z.infer<typeof Bundle>;

export interface BundleOptions extends Observer, Overwrite {
  out: string;
  /** The exam's folder, if it has moved. */
  exam?: string;
  /** Leave the planted record out, for data that may not be passed on. */
  withoutRecord?: boolean;
}

/** Packs a result, its checker's files, its exam, the key and the ledger into one .tar.gz. */
export async function bundleResult(result: string, options: BundleOptions): Promise<Bundle & { file: string }> {
  const { out, withoutRecord = false, onWarning } = options;
  checkFileIsFree(out, options);
  const { header, exam } = await openPublished(result, options.exam);
  const { seal } = await openExam(exam, { onProgress: options.onProgress, onWarning, seal: header.seal });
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

  const bundle: Bundle = {
    format: "receipt-bench/bundle",
    version: 1,
    seal,
    checker: header.checker.sha256,
    record: !withoutRecord,
  };
  await withScratch(async (stage) => {
    const copy = { recursive: true, dereference: true };
    await mkdir(join(stage, "exam"));
    await cp(exam, join(stage, "exam"), { ...copy, filter: (path) => !withoutRecord || join(path) !== files.record });
    await cp(result, join(stage, "result"), copy);
    await writeFile(runFiles(join(stage, "result")).header, toJson({ ...header, exam: "../exam" }));
    await writeFile(join(stage, "bundle.json"), toJson(bundle));
    await writeWhole(out, pack(stage, ["bundle.json", "exam", "result"]), options);
  });
  return { ...bundle, file: out };
}
