import { existsSync } from "node:fs";
import { join } from "node:path";
import { BenchError } from "../io/errors.js";
import { readJson } from "../io/json.js";
import { runFiles } from "../formats/result-layout.js";
import { RunHeader } from "../formats/run.js";
import type { CaseDetail } from "../score/details.js";
import type { ExamPlaces } from "../score/facts.js";
import { isResult, notAnAttempt } from "../score/folder.js";
import { Result, type Score } from "../formats/result.js";
import { RESULT_FILE } from "../score/saved.js";
import { RESULT_CHECKS, type Inquiry, type ResultCheck } from "./result-checks.js";

export { isResult, type ResultCheck };

/** A file that cannot be read is one more problem, and the other checks go on. */
async function noting<T>(problems: string[], check: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await check();
  } catch (error) {
    if (!(error instanceof BenchError)) throw error;
    problems.push(error.message);
    return undefined;
  }
}

async function inquire(dir: string, places: ExamPlaces): Promise<Inquiry | (ResultCheck & { result: undefined })> {
  if (!existsSync(join(dir, RESULT_FILE))) {
    if (isResult(dir) && (await readJson(runFiles(dir).header, RunHeader)).exam === undefined) throw notAnAttempt(dir);
    const [problem, next] = isResult(dir)
      ? ["this run has not been scored", "Score it with `receipt-bench score`."]
      : [
          existsSync(dir) ? `this is not a result: it holds no ${RESULT_FILE}` : "no such folder",
          "Give the folder that `run --out` wrote.",
        ];
    throw new BenchError("input", problem, { place: dir, next });
  }
  const problems: string[] = [];
  const result = await noting(problems, () => readJson(join(dir, RESULT_FILE), Result));
  if (!result) return { result, problems, checked: [], warnings: [] };
  const inquiry: Inquiry = { dir, result, current: result, problems, checked: [], warnings: [] };
  for (const check of RESULT_CHECKS) {
    await noting(problems, () => check(inquiry, places));
  }
  return inquiry;
}

/** Recomputes a result from its cases, and holds it against whatever else is at hand: journal, tables, key, ledger. */
export async function verifyResult(dir: string, places: ExamPlaces = {}): Promise<ResultCheck> {
  const { result, problems, checked, warnings } = await inquire(dir, places);
  return { result, problems, checked, warnings };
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
  const found = await inquire(dir, places);
  if ("current" in found && found.problems.length === 0)
    return { path: dir, score: found.current, details: found.details };
  throw new BenchError("broken_seal", `this result does not verify (${found.problems[0]})`, {
    place: dir,
    next: "`receipt-bench verify` lists every problem.",
  });
}

/** As `openResult`, for uses that need every case answered. */
export async function openFinishedResult(dir: string): Promise<OpenResult> {
  const opened = await openResult(dir);
  if (opened.score.status !== "incomplete") return opened;
  throw new BenchError("incomplete", "this run is incomplete", {
    place: dir,
    next: "Repeat its `run` command to finish it.",
  });
}
