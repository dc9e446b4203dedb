import { existsSync } from "node:fs";
import { join } from "node:path";
import { BenchError, required } from "../io/errors.js";
import type { Observer } from "../io/progress.js";
import { oneLine } from "../io/text.js";
import { findKey } from "../formats/key.js";
import { readLedger, type LedgerEntry } from "../formats/ledger.js";
import type { Score } from "../formats/result.js";
import { examFolder, examId, planSeal, resultFolder, STUDY_MARKER, type StoredStudy } from "../formats/study.js";
import { namedByIdentity } from "../report/index.js";
import type { CaseDetail } from "../formats/details.js";
import { RESULT_FILE } from "../formats/result-folder.js";
import { runFiles } from "../formats/result-layout.js";
import { openResult } from "../verify/index.js";
import { plannedExams, plannedRuns, readStudy, type PlannedRun } from "./folder.js";

export interface StudyResult extends PlannedRun {
  path: string;
  /** Under the name that its checker has throughout the study. */
  score: Score;
  details?: CaseDetail[];
}

/** A study whose plans and results verify. */
export interface OpenStudy {
  dir: string;
  stored: StoredStudy;
  /** The seal of its latest plan, which covers the earlier ones. */
  seal: string;
  results: StudyResult[];
  /** Runs that an earlier plan asked for, and that have no result. */
  withdrawn: PlannedRun[];
  /** No seal covers a checker's name in tables. These say where it is not the name under which it sat. */
  renamed: string[];
}

function broken(problem: string, place: string): BenchError {
  return new BenchError("broken_seal", problem, { place });
}

/** Each exam's ledger, by its id. It must name exactly the plans that name the exam. */
async function readLedgers(dir: string, study: StoredStudy): Promise<Map<string, LedgerEntry[]>> {
  const ledgers = new Map<string, LedgerEntry[]>();
  for (const exam of study.redacted ? [] : plannedExams(study)) {
    if (!findKey(examFolder(dir, exam))) throw broken("its key is missing", examFolder(dir, exam));
    const ledger = await readLedger(examFolder(dir, exam), exam.seal);
    const logged = ledger.flatMap((entry) => (entry.event === "planned" ? entry.plan : []));
    const stated = study.plans.filter(({ exams }) => exams.some((other) => examId(other) === examId(exam)));
    if (logged.join() !== stated.map(planSeal).join()) {
      throw broken(`its plans are not those in the ledger of ${examId(exam)}`, join(dir, STUDY_MARKER));
    }
    ledgers.set(examId(exam), ledger);
  }
  return ledgers;
}

async function openRun(dir: string, run: PlannedRun, path: string, ledger?: LedgerEntry[]): Promise<StudyResult> {
  const { score, details } = await openResult(path, ledger && { exam: examFolder(dir, run.exam) });
  if (score.seal !== run.exam.seal || score.checker.sha256 !== run.checker || !score.attempt) {
    throw broken("this is not the planned checker's attempt at the planned exam", path);
  }
  // A result alone verifies with whatever is at hand. A study's must have all that its form promises.
  if (score.redacted !== (ledger === undefined)) throw broken("only one of it and its study is redacted", path);
  const { header, journal } = runFiles(path);
  const missing = ledger && [header, journal].find((file) => !existsSync(file));
  if (missing) throw broken("it is missing", missing);
  const planned = ledger?.findIndex((entry) => entry.event === "planned" && entry.plan === planSeal(run.plan));
  const began = ledger?.findIndex(({ hash }) => hash === score.attempt?.ledger_entry);
  if ((began ?? 0) < (planned ?? 0)) throw broken("it began before its plan was sealed", path);
  return { ...run, path, score, details };
}

/** Opens a finished study's folder, and verifies every result against its plan, its key and its exam's ledger. */
export async function openStudyFolder(dir: string, { onProgress }: Observer = {}): Promise<OpenStudy> {
  const stored = await readStudy(dir);
  const latest = stored.plans.at(-1);
  const unfinished = (problem: string): BenchError =>
    new BenchError("incomplete", problem, { place: dir, next: "Repeat the `study` command to finish it." });
  if (!latest) throw unfinished("this study has no plan yet");
  const ledgers = await readLedgers(dir, stored);
  const runs = plannedRuns(stored);
  const [results, withdrawn]: [StudyResult[], PlannedRun[]] = [[], []];
  for (const [at, run] of runs.entries()) {
    const name = required(stored.names[run.checker], "checker's name");
    const [path, ledger] = [resultFolder(dir, run.exam, name), ledgers.get(examId(run.exam))];
    const result = existsSync(join(path, RESULT_FILE)) ? await openRun(dir, run, path, ledger) : undefined;
    if (result && result.score.status !== "incomplete") results.push(result);
    else if (latest.checkers.includes(run.checker) && latest.exams.some(({ seal }) => seal === run.exam.seal)) {
      throw unfinished(`${name.folder} has no result on ${examId(run.exam)}`);
    } else {
      const own = ledger?.flatMap((entry) =>
        entry.event === "attempt" && entry.checker === run.checker ? entry.run : [],
      );
      if (
        ledger?.some((entry) => entry.event === "scored" && entry.status !== "incomplete" && own?.includes(entry.run))
      ) {
        throw broken("this result was scored, and has been removed", path);
      }
      withdrawn.push(run);
    }
    onProgress?.({ stage: "Verifying", done: at + 1, total: runs.length, unit: "results" });
  }
  const nameOf = ({ checker, score }: StudyResult): string => {
    const { given, name } = required(stored.names[checker], "checker's name");
    return given ? name : (results.find((first) => first.checker === checker)?.score ?? score).name;
  };
  const scores = namedByIdentity(results.map((result) => ({ ...result.score, name: nameOf(result) })));
  const named = results.map((result, at) => ({ ...result, score: required(scores[at], "named score") }));
  const renamed = results
    .filter((result) => nameOf(result) !== result.score.name && stored.names[result.checker]?.given)
    .map((result) => `The checker named "${oneLine(nameOf(result))}" sat as "${oneLine(result.score.name)}".`);
  return { dir, stored, seal: planSeal(latest), results: named, withdrawn, renamed: [...new Set(renamed)] };
}
