import { existsSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { required } from "../io/errors.js";
import { realPath } from "../io/files.js";
import { readJson } from "../io/json.js";
import { withLock } from "../io/lock.js";
import { checkFolderIsFree, checkSparesInputs, writeFolder, type Overwrite } from "../io/output.js";
import { Result } from "../formats/result.js";
import { recordFolder, resultFolder, STUDY_BUNDLE, STUDY_MARKER, type StoredStudy } from "../formats/study.js";
import { openRecord, plantRecord } from "../record/index.js";
import { RESULT_FILE } from "../formats/result-folder.js";
import { scoreRun } from "../publish/index.js";
import { writeBundle } from "./bundle.js";
import { certificatesOf, type StudyCertificate } from "./certificates.js";
import { readyCheckers } from "./checkers.js";
import type { StudySpec } from "./spec.js";
import { readyExams, stopIfAborted, type ReadyExam } from "./exams.js";
import { emptyStudy, isStudyFolder, plannedRuns, readStudy, writeStudy } from "./folder.js";
import { openStudyFolder, type OpenStudy } from "./open.js";
import { sealPlan } from "./plan.js";
import { writeStudyReport, type StudyReport } from "./report.js";
import { answerAll, progressOf, type RunSetting } from "./runs.js";

export interface StudyOptions extends RunSetting, Overwrite {}

export interface FinishedStudy extends StudyReport {
  /** Each result's folder. */
  results: string[];
  /** How many runs this call began or resumed. */
  ran: number;
  certificates: StudyCertificate[];
  bundle: string;
  /** The folder that may be published, if the study is redacted. It holds the bundle. */
  redacted?: string;
}

const UNREDACTED =
  "the bundle will hold the record's turns, with any key or password in them. Before you publish it, read them, or redact secrets at import.";

function inputsOf({ file, exams, checkers }: StudySpec): (string | undefined)[] {
  return [
    file,
    ...exams.flatMap(({ from, build, exclude = [] }) => [
      ...("record" in from ? [from.record] : from.logs),
      build.bank,
      ...exclude.flatMap((other) => ("key" in other ? other.key : [])),
    ]),
    ...checkers.map(({ spec }) => spec.checker && join(spec.cwd ?? ".", spec.checker)),
  ].filter((path) => path !== undefined && existsSync(path));
}

/** The study that `out` holds, or an empty one if it holds none or is to be replaced. */
export async function studySoFar(spec: StudySpec, { out, force }: StudyOptions): Promise<StoredStudy> {
  checkSparesInputs(out, inputsOf(spec));
  if (!force && isStudyFolder(out)) return readStudy(out);
  await checkFolderIsFree(out, { force, marker: STUDY_MARKER });
  return emptyStudy();
}

/** For the bundle: each record's turns once, without its messages or the paths of its logs. */
async function keepTurns(out: string, exams: readonly ReadyExam[]): Promise<void> {
  for (const { source, planned } of exams) {
    if (existsSync(recordFolder(out, planned.record))) continue;
    const record = await openRecord(source.path);
    await plantRecord(record, [], recordFolder(out, planned.record)).finally(() => record.close());
  }
}

/** `score` on an unfinished run leaves a result that says so, and that one is scored again. */
async function isScored(folder: string): Promise<boolean> {
  const file = join(folder, RESULT_FILE);
  return existsSync(file) && (await readJson(file, Result.pick({ status: true }))).status !== "incomplete";
}

/** Scores every run that has all its answers, those of a checker that has since left the study too. */
async function scoreAll(study: StoredStudy, { out, onProgress, onWarning }: StudyOptions): Promise<void> {
  const runs = plannedRuns(study);
  for (const [at, { exam, checker }] of runs.entries()) {
    const folder = resultFolder(out, exam, required(study.names[checker], "checker's name"));
    if ((await progressOf(folder)).finished && !(await isScored(folder))) await scoreRun(folder, { onWarning });
    onProgress?.({ stage: "Scoring", done: at + 1, total: runs.length, unit: "results" });
  }
}

async function publish(
  study: OpenStudy,
  spec: StudySpec,
  { out, onProgress }: StudyOptions,
): Promise<Omit<FinishedStudy, "ran" | "certificates">> {
  const report = await writeStudyReport(study, { out: join(out, "report"), force: true, onProgress });
  const [results, redacted, bundle] = [
    study.results.map(({ path }) => path),
    join(out, "redacted"),
    join(out, STUDY_BUNDLE),
  ];
  // The other form, from an earlier call, would now be out of date.
  await rm(spec.redact ? bundle : redacted, { recursive: true, force: true });
  if (!spec.redact) return writeBundle(study, bundle).then(() => ({ ...report, results, bundle }));
  await writeStudyReport(study, { out: redacted, force: true, redact: true, onProgress });
  return { ...report, results, redacted, bundle: join(redacted, STUDY_BUNDLE) };
}

/** The whole of a study: build, plan, answer, score, publish. The same call resumes it, or adds what is new. */
export async function runStudy(spec: StudySpec, options: StudyOptions): Promise<FinishedStudy> {
  const { out, force, signal, onStep } = options;
  const folder = realPath(out);
  await mkdir(dirname(folder), { recursive: true });
  return withLock(join(dirname(folder), `.${basename(folder)}.lock`), async () => {
    const earlier = await studySoFar(spec, options);
    const checkers = await readyCheckers(spec, earlier, options);
    if (force || !isStudyFolder(out)) {
      await writeFolder(out, { force, marker: STUDY_MARKER }, (aside) => writeStudy(aside, earlier));
    }
    const exams = await readyExams(spec, earlier, { ...options, into: out });
    await keepTurns(out, exams);
    if (!spec.redact && exams.some(({ source }) => !source.summary.redacted)) options.onWarning?.(UNREDACTED);
    const { study, seal } = await sealPlan(out, earlier, exams, checkers);
    onStep?.(`Plan sealed: ${seal}`);
    const ran = await answerAll(exams, checkers, options);
    stopIfAborted(signal);
    await scoreAll(study, options);
    const opened = await openStudyFolder(out, options);
    const certificates = await certificatesOf(opened.results, exams, checkers);
    return { ...(await publish(opened, spec, options)), ran, certificates };
  });
}
