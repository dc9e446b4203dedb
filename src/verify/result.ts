import { existsSync } from "node:fs";
import { join } from "node:path";
import type { CaseDetail } from "../formats/details.js";
import { isResult, notAnAttempt, RESULT_FILE, type ExamPlaces } from "../formats/result-folder.js";
import { runFiles } from "../formats/result-layout.js";
import type { Result, Score } from "../formats/result.js";
import { RunHeader } from "../formats/run.js";
import { BenchError } from "../io/errors.js";
import { readJson } from "../io/json.js";
import { scoreOf } from "../score/index.js";
import { merged, runChecks, unreadable, type Findings } from "./findings.js";
import * as alone from "./result-alone.js";
import { checkExam, checkKey } from "./result-exam.js";
import { readResultFiles, type ResultFiles } from "./result-files.js";
import { checkLedger, laterHistory } from "./result-ledger.js";

export interface ResultCheck extends Findings {
  /** `result.json` as it stands, if it can be read. */
  result: Result | undefined;
}

const CHECKS = [
  alone.checkCases,
  alone.checkFigures,
  alone.checkSeal,
  alone.checkIdentity,
  alone.checkJournal,
  alone.checkRows,
  alone.checkTables,
  alone.checkCheckerFiles,
  checkExam,
  checkKey,
  checkLedger,
];

async function notScored(dir: string): Promise<BenchError> {
  if (!isResult(dir)) {
    const problem = existsSync(dir) ? `this is not a result: it holds no ${RESULT_FILE}` : "no such file or folder";
    return new BenchError("input", problem, { place: dir, next: "Give the folder that `run --out` wrote." });
  }
  if ((await readJson(runFiles(dir).header, RunHeader)).exam === undefined) return notAnAttempt(dir);
  return new BenchError("input", "this run has not been scored", {
    place: dir,
    next: "Score it with `receipt-bench score`.",
  });
}

async function examine(dir: string, places: ExamPlaces): Promise<Findings & { files?: ResultFiles }> {
  if (!existsSync(join(dir, RESULT_FILE))) throw await notScored(dir);
  const files = await readResultFiles(dir, places).catch(unreadable);
  return "result" in files ? { ...merged([files, await runChecks(CHECKS, files)]), files } : merged([files]);
}

/** Recomputes a result from its cases, and holds it against whatever else is at hand: journal, tables, key, ledger. */
export async function verifyResult(dir: string, places: ExamPlaces = {}): Promise<ResultCheck> {
  const { files, ...findings } = await examine(dir, places);
  return { result: files?.result, ...findings };
}

export interface OpenResult {
  path: string;
  /** With every erratum and prediction in the exam's ledger, where that is at hand. */
  score: Score;
  /** Absent from a redacted result. */
  details?: CaseDetail[];
}

/** A result that verifies. Any other is refused. */
export async function openResult(dir: string, places: ExamPlaces = {}): Promise<OpenResult> {
  const { files, problems } = await examine(dir, places);
  if (!files || problems.length > 0) {
    const next = "`receipt-bench verify` lists every problem.";
    throw new BenchError("broken_seal", `this result does not verify (${problems[0]})`, { place: dir, next });
  }
  const later = laterHistory(files);
  return { path: dir, score: later ? scoreOf({ ...files.result, ...later }) : files.result, details: files.details };
}

/** As `openResult`, for uses that need every case answered. */
export async function openFinishedResult(dir: string): Promise<OpenResult> {
  const opened = await openResult(dir);
  if (opened.score.status !== "incomplete") return opened;
  const next = "Repeat its `run` command to finish it.";
  throw new BenchError("incomplete", "this run is incomplete", { place: dir, next });
}
