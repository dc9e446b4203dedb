import { join } from "node:path";
import { groupBy } from "../io/collections.js";
import { required } from "../io/errors.js";
import { checkFolderIsFree, writeFolder, type Overwrite } from "../io/output.js";
import type { Observer } from "../io/progress.js";
import { locateKey, readKey } from "../formats/key.js";
import { readRun } from "../formats/run-journal.js";
import { examFolder, examId, resultFolder, STUDY_BUNDLE } from "../formats/study.js";
import { examPage, groupByExam, REPORT_PAGE, writeFiles, type Entrant } from "../report/index.js";
import { detailsOf } from "../score/index.js";
import { writeBundle } from "./bundle.js";
import { studyDocuments } from "./documents.js";
import type { OpenStudy, StudyResult } from "./open.js";
import { examPagePath, studyPage } from "./page.js";
import { poolResults, type Pooled } from "./pool.js";
import { redactStudy } from "./redact.js";
import { cautions, headline } from "./wording.js";

export interface StudyReportOptions extends Overwrite, Observer {
  out: string;
  /** Publish no words but our own and the names that the study gives, with a bundle in that form. */
  redact?: boolean;
}

export interface StudyReport extends Pooled {
  /** The seal of the study's latest plan. */
  plan: string;
  headline: string;
  cautions: string[];
  /** The page's path. */
  html: string;
  /** Every other file's path. */
  files: string[];
}

/** A bundle leaves the cases' text out of each result, since the key and the journal hold it. */
async function entrantOf({ dir, stored }: OpenStudy, result: StudyResult): Promise<Entrant> {
  const { exam, checker, path, plan } = result;
  const score = { ...result.score, late: plan.scores_seen };
  const folder = resultFolder(".", exam, required(stored.names[checker], "checker's name"));
  if (stored.redacted || result.details) return { ...score, folder, details: result.details };
  const key = await readKey(locateKey(examFolder(dir, exam)), score.manifest);
  return { ...score, folder, details: detailsOf(key, (await readRun(path)).answers) };
}

/** Writes a study's page, tables and figures, and a page for each of its exams. */
export async function writeStudyReport(opened: OpenStudy, options: StudyReportOptions): Promise<StudyReport> {
  const { out, force, redact, onProgress } = options;
  await checkFolderIsFree(out, { force, inputs: [opened.dir], marker: REPORT_PAGE });
  const study = redact ? redactStudy(opened) : opened;
  const pooled = poolResults(study.results);
  const documents = studyDocuments(study, pooled);
  const exams = [...groupBy(study.results, ({ exam }) => examId(exam)).values()];
  const files = [...documents.keys()];
  await writeFolder(out, { force, marker: REPORT_PAGE }, async (aside) => {
    await writeFiles(aside, [...documents, [REPORT_PAGE, await studyPage(study, pooled)]]);
    for (const [at, results] of exams.entries()) {
      const path = examPagePath(required(results[0], "result on an exam").exam);
      const entrants = await Promise.all(results.map((result) => entrantOf(study, result)));
      await writeFiles(aside, [[path, await examPage(groupByExam(entrants))]]);
      files.push(path);
      onProgress?.({ stage: "Writing the report", done: at + 1, total: exams.length, unit: "exams" });
    }
    if (!redact) return;
    await writeBundle(study, join(aside, STUDY_BUNDLE));
    files.push(STUDY_BUNDLE);
  });
  return {
    plan: study.seal,
    headline: headline(pooled.pooled),
    cautions: cautions(study, pooled.pooled),
    ...pooled,
    html: join(out, REPORT_PAGE),
    files: files.map((path) => join(out, path)),
  };
}
