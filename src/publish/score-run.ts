import { join } from "node:path";
import { BenchError } from "../io/errors.js";
import { readJson } from "../io/json.js";
import type { Observer } from "../io/progress.js";
import { oneLine } from "../io/text.js";
import { locateKey, readKey, type Key } from "../formats/key.js";
import { readRun } from "../formats/run-journal.js";
import { runFiles } from "../formats/result-layout.js";
import type { RunHeader, StoredRun } from "../formats/run.js";
import { examFiles } from "../formats/exam-layout.js";
import { appendToLedger, readLedger, type LedgerEntry } from "../formats/ledger.js";
import { GROUPS } from "../formats/manifest.js";
import { historyOf, scoresOf } from "../formats/history.js";
import { readManifest, type StoredManifest } from "../formats/read-manifest.js";
import { notAnAttempt, recordedExam, RESULT_FILE, type ExamPlaces } from "../formats/result-folder.js";
import { Result, type CaseRow, type Score } from "../formats/result.js";
import { detailsOf, factsOfRun, rowsOf, scoreOf } from "../score/index.js";
import { openExam } from "../verify/index.js";
import { saveResult } from "../report/index.js";

export interface ScoreOptions extends ExamPlaces, Observer {
  /** Score an incomplete run too. The ledger and the result then say so, and it can no longer be a certificate. */
  partial?: boolean;
  /** Check the exam first, but for its record, which no score reads. The manifest and the key are always checked. */
  checkExam?: boolean;
}

async function examOf(
  dir: string,
  header: RunHeader,
  options: ScoreOptions,
): Promise<StoredManifest & { exam: string }> {
  const exam = options.exam ?? recordedExam(dir, header);
  if (exam === undefined && header.exam === undefined) throw notAnAttempt(dir);
  const next = "Name the exam that this run answered with --exam.";
  if (exam === undefined) throw new BenchError("input", "its exam is not where the run found it", { place: dir, next });
  if (options.checkExam) await openExam(exam, { ...options, withoutRecord: true });
  const { seal, manifest, stored } = await readManifest(exam);
  if (seal !== header.seal) {
    throw new BenchError("broken_seal", `its seal is ${seal}, and the run answered ${header.seal}`, {
      place: exam,
      next,
    });
  }
  return { exam, seal, manifest, stored };
}

function checkAnswersFit({ answers }: StoredRun, key: Key, dir: string): void {
  const known = new Set(key.cases.map(({ id }) => id));
  const stray = [...answers.keys()].find((id) => !known.has(id));
  if (stray === undefined) return;
  throw new BenchError("broken_seal", `it answers "${oneLine(stray)}", which is no case of this exam`, {
    place: runFiles(dir).journal,
  });
}

function checkAgainstLedger(
  { attempt, run }: Pick<Score, "attempt" | "run">,
  ledger: LedgerEntry[],
  exam: string,
): void {
  const place = examFiles(exam).ledger;
  if (attempt && !ledger.some(({ hash }) => hash === attempt.ledger_entry)) {
    const next = "If the checker ran on another copy of the exam, bring that copy's ledger here.";
    throw new BenchError("broken_seal", "this ledger does not hold the run's attempt", { place, next });
  }
  const final = scoresOf(ledger, run.id).find(({ status }) => status !== "incomplete");
  if (final && final.answers_sha256 !== run.answers_sha256) {
    const next = "Restore the journal, or run the checker again as a new attempt.";
    throw new BenchError("broken_seal", `this run was scored at ${final.time} with other answers than it has now`, {
      place,
      next,
    });
  }
}

/** The rows that these very answers were given before. */
async function earlierRows(dir: string, { run }: Pick<Score, "run">): Promise<CaseRow[]> {
  const earlier = await readJson(join(dir, RESULT_FILE), Result).catch(() => undefined);
  return earlier?.run.answers_sha256 === run.answers_sha256 ? earlier.cases : [];
}

/** Logs each score once, before anyone sees it. A rerun of a revealed exam has nothing left to give away. */
async function logScore({ seal, run, status, attempt }: Score, ledger: LedgerEntry[], exam: string): Promise<void> {
  const logged = scoresOf(ledger, run.id).some(({ answers_sha256 }) => answers_sha256 === run.answers_sha256);
  if (logged || (!attempt && ledger.some(({ event }) => event === "revealed"))) return;
  await appendToLedger(exam, seal, { event: "scored", run: run.id, status, answers_sha256: run.answers_sha256 });
}

/**
 * Scores a run's folder, and writes `result.json` and the tables into it. Unless `partial` is set, an incomplete run
 * gets a result without cases, and the key is not opened.
 */
export async function scoreRun(dir: string, options: ScoreOptions = {}): Promise<Result> {
  const run = await readRun(dir);
  const { exam, manifest, stored } = await examOf(dir, run.header, options);
  const size = manifest.per_group * GROUPS.length;
  if (run.header.origin === "practice" && run.header.cases < size) {
    throw new BenchError("usage", "this is practice on some of the cases, which has no score", {
      place: dir,
      next: "`show DIR CASE` prints one. Practise without --limit and --case for a score.",
    });
  }
  const ledger = await readLedger(exam, run.header.seal);
  const own = factsOfRun(run);
  checkAgainstLedger(own, ledger, exam);

  const facts = { ...own, ...historyOf(ledger, own.run.id, own.checker.sha256), manifest, redacted: false };
  const complete = run.answers.size >= size;
  if (!complete && !options.partial) return saveResult(dir, scoreOf({ ...facts, cases: [] }), [], stored);

  const key = await readKey(locateKey(exam, options.key), manifest);
  checkAnswersFit(run, key, dir);
  const details = detailsOf(key, run.answers);
  const cases = rowsOf(details, { scoring: own.scoring, cases: await earlierRows(dir, own) });
  const score = scoreOf({ ...facts, peeked: facts.peeked || !complete, cases });
  await logScore(score, ledger, exam);
  return saveResult(dir, score, details, stored);
}
