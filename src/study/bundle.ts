import { existsSync } from "node:fs";
import { cp, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { BenchError, required } from "../io/errors.js";
import { writeWhole } from "../io/output.js";
import { withScratch } from "../io/scratch.js";
import { KEPT_LIBRARY } from "../checker/index.js";
import { examFiles } from "../formats/exam-layout.js";
import { locateKey } from "../formats/key.js";
import { readLedger } from "../formats/ledger.js";
import { runFiles } from "../formats/result-layout.js";
import { examFolder, recordFolder, resultFolder } from "../formats/study.js";
import { pack } from "../io/archive.js";
import { publishKey } from "../publish/index.js";
import { saveResult } from "../report/index.js";
import { plannedExams, writeStudy } from "./folder.js";
import type { OpenStudy } from "./open.js";

const COPY = { recursive: true, dereference: true };
/** What a result says again in other forms. `score` writes these anew. */
const DERIVED = ["table.md", "table.csv", "cases.csv", "details.jsonl", "details.csv", "misses.md"];

/** Each exam without its planted record, which `rebuild` makes from the key and the one copy of the source. */
async function stageExams({ dir, stored }: OpenStudy, stage: string): Promise<void> {
  for (const exam of plannedExams(stored)) {
    const [from, to] = [examFolder(dir, exam), examFolder(stage, exam)];
    await cp(from, to, { ...COPY, filter: (path) => join(path) !== examFiles(from).record });
    const logged = (await readLedger(to, exam.seal)).some(({ event }) => event === "revealed");
    await publishKey(to, exam.seal, locateKey(from), logged);
    const source = recordFolder(dir, exam.record);
    if (!existsSync(source)) throw new BenchError("input", "the study's copy of its record is gone", { place: source });
    if (!existsSync(recordFolder(stage, exam.record))) await cp(source, recordFolder(stage, exam.record), COPY);
  }
}

/** Packs a study into one .tar.gz. Its exams are revealed in the bundle, and stay as they are in the study's folder. */
export async function writeBundle(study: OpenStudy, file: string): Promise<void> {
  const { stored } = study;
  await withScratch(async (stage) => {
    await writeStudy(stage, stored);
    if (!stored.redacted) await stageExams(study, stage);
    const packed = new Set<string>();
    for (const { exam, checker, path, score } of study.results) {
      const to = resultFolder(stage, exam, required(stored.names[checker], "checker's name"));
      await (stored.redacted ? saveResult(to, score) : cp(path, to, COPY));
      // The built-in code is large, and the same in each result of a checker.
      if (packed.has(checker)) await rm(join(runFiles(to).checker, KEPT_LIBRARY), { force: true });
      packed.add(checker);
      for (const name of DERIVED) await rm(join(to, name), { force: true });
    }
    await writeWhole(file, pack(stage, (await readdir(stage)).sort()), { force: true });
  });
}
