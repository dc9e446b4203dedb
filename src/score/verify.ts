import { existsSync } from "node:fs";
import { join } from "node:path";
import { BenchError } from "../base/errors.js";
import { readJson, readJsonLines } from "../base/json.js";
import { findKey, readKey } from "../exam/key.js";
import { readRun } from "../run/journal.js";
import { runFiles } from "../run/layout.js";
import { RunHeader, type StoredRun } from "../run/stored.js";
import { readLedger } from "../seal/ledger.js";
import { readManifest } from "../seal/open.js";
import { CaseDetail, detailsOf, hashAnswers, rowOf } from "./details.js";
import { differences } from "./differences.js";
import { factsOfRun, recordedExam, type ExamPlaces } from "./facts.js";
import { scoreOf } from "./figures.js";
import { isResult } from "./folder.js";
import { historyOf } from "./history.js";
import { Result, type Score } from "./result.js";
import { DETAILS_FILE, RESULT_FILE, TABLES_EDITION } from "./saved.js";
import { checkArithmetic, checkFiles, checkIdentity, checkSeal, isManifestRedacted } from "./verify-alone.js";
import { checkLedger } from "./verify-ledger.js";

export { isResult };

export interface ResultCheck {
  /** `result.json` as it stands, if it can be read. */
  result: Result | undefined;
  /** The result verifies if there are none. */
  problems: string[];
  /** What was at hand to check. */
  checked: string[];
  /** What could not be checked, and what has happened since. */
  warnings: string[];
}

interface Inquiry extends ResultCheck {
  dir: string;
  result: Result;
  /** The result with the errata and predictions that the ledger has gained since. */
  current: Score;
  run?: StoredRun;
  details?: CaseDetail[];
}

function checkAlone({ result, problems, checked, warnings }: Inquiry): void {
  problems.push(...checkSeal(result), ...checkIdentity(result), ...checkArithmetic(result));
  checked.push("every figure, from its cases");
  if (!isManifestRedacted(result)) checked.push("the bar, against the seal");
  else warnings.push("Its manifest is redacted, so the bar and the profile cannot be checked against the seal.");
}

async function checkJournal(inquiry: Inquiry): Promise<void> {
  const { dir, result, problems } = inquiry;
  if (result.redacted || !existsSync(runFiles(dir).journal)) return;
  inquiry.run = await readRun(dir);
  inquiry.checked.push("the journal");
  if (result.status === "incomplete" && inquiry.run.answers.size > result.run.answered) {
    problems.push("the run has gone on since it was scored: run `receipt-bench score` on it again");
  } else problems.push(...differences(RESULT_FILE, result, factsOfRun(inquiry.run), "run.json and the journal"));
}

async function checkDetails(inquiry: Inquiry): Promise<void> {
  const { dir, result, problems } = inquiry;
  if (result.cases.length === 0 || result.redacted || !existsSync(join(dir, DETAILS_FILE))) return;
  inquiry.details = await readJsonLines(join(dir, DETAILS_FILE), CaseDetail);
  problems.push(...differences(RESULT_FILE, result, { cases: inquiry.details.map(rowOf) }, DETAILS_FILE));
  if (hashAnswers(inquiry.details.flatMap(({ answer }) => answer ?? [])) !== result.run.answers_sha256) {
    problems.push(`${DETAILS_FILE}: these are not the answers that were scored`);
  }
}

/** Without the details, the journal still shows each verdict. */
function checkVerdicts({ result, run, details, problems }: Inquiry): void {
  if (!run || details) return;
  const cases = result.cases.map((row) => {
    const { verdict = "unanswered", score, tokens, ms } = run.answers.get(row.id) ?? {};
    return { ...row, verdict, score, tokens, ms };
  });
  problems.push(...differences(RESULT_FILE, result, { cases }, "the journal"));
}

async function checkTables({ dir, result, details, problems, checked, warnings }: Inquiry): Promise<void> {
  const files = await checkFiles(dir, result, details);
  problems.push(...files.problems);
  checked.push(...files.names);
  if (result.tables_edition !== TABLES_EDITION) {
    warnings.push("Another release worded its tables, so they were checked against their hashes only.");
  }
}

async function checkKey(inquiry: Inquiry, path: string | undefined): Promise<void> {
  const { result, run, details, problems } = inquiry;
  if (path === undefined || result.cases.length === 0) return;
  const answers = run?.answers ?? new Map(details?.flatMap(({ id, answer }) => (answer ? [[id, answer]] : [])));
  const expected = detailsOf(await readKey(path, result.manifest), answers);
  inquiry.checked.push("the key");
  if (details) problems.push(...differences(DETAILS_FILE, { cases: details }, { cases: expected }, "the key"));
  const truth = (rows: readonly { id: string; group: string }[]): object => ({
    cases: rows.map(({ id, group }) => ({ id, group })),
  });
  const [stated, known] =
    run || details ? [result, { cases: expected.map(rowOf) }] : [truth(result.cases), truth(expected)];
  problems.push(...differences(RESULT_FILE, stated, known, "the key"));
}

async function checkExam(inquiry: Inquiry, places: ExamPlaces): Promise<void> {
  const { dir, result, problems, warnings } = inquiry;
  const header = existsSync(runFiles(dir).header) ? await readJson(runFiles(dir).header, RunHeader) : undefined;
  const exam = places.exam ?? recordedExam(dir, header);
  if (exam === undefined || (await readManifest(exam)).seal !== result.seal) {
    if (places.exam !== undefined) problems.push(`${places.exam}: this is not the exam that the result answers`);
    else warnings.push("Its exam is not at hand, so its attempt and errata stand on its own word.");
    return checkKey(inquiry, places.key);
  }
  await checkKey(inquiry, places.key ?? findKey(exam));
  const ledger = await readLedger(exam, result.seal);
  problems.push(...checkLedger(result, ledger));
  inquiry.checked.push("the exam's ledger");
  const now = historyOf(ledger, result.run.id, result.checker.sha256);
  if (now.errata.length + now.predictions.length > result.errata.length + result.predictions.length) {
    warnings.push("The ledger has errata or predictions that came after this score. `receipt-bench score` adds them.");
    inquiry.current = scoreOf({ ...result, ...now });
  }
}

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
  for (const check of [checkAlone, checkJournal, checkDetails, checkVerdicts, checkTables, checkExam]) {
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
