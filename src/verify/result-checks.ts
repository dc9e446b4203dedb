import { existsSync } from "node:fs";
import { join } from "node:path";
import { systemCode } from "../io/errors.js";
import { readJson, readJsonLines } from "../io/json.js";
import { findKey, readKey } from "../formats/key.js";
import { readRun } from "../formats/run-journal.js";
import { runFiles } from "../formats/result-layout.js";
import { RunHeader, type StoredRun } from "../formats/run.js";
import { readLedger } from "../formats/ledger.js";
import type { Manifest } from "../formats/manifest.js";
import { readManifest } from "./open-exam.js";
import { CaseDetail, detailsOf, hashAnswers, rowOf } from "../score/details.js";
import { differences } from "./differences.js";
import { conditionsOf, factsOfRun, recordedExam, type ExamPlaces } from "../score/facts.js";
import { scoreOf } from "../score/figures.js";
import { historyOf } from "../score/history.js";
import type { CaseRow, Result, Score } from "../formats/result.js";
import { DETAILS_FILE, RESULT_FILE, TABLES_EDITION } from "../score/saved.js";
import {
  checkArithmetic,
  checkCheckerFiles,
  checkFiles,
  checkIdentity,
  checkSeal,
  isManifestRedacted,
} from "./result-alone.js";
import { checkLedger } from "./result-ledger.js";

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

export interface Inquiry extends ResultCheck {
  dir: string;
  result: Result;
  /** The result with the errata and predictions that the ledger has gained since. */
  current: Score;
  header?: RunHeader;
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
  if (!existsSync(runFiles(dir).header)) return;
  inquiry.header = await readJson(runFiles(dir).header, RunHeader);
  if (!existsSync(runFiles(dir).journal)) {
    problems.push(...differences(RESULT_FILE, result, conditionsOf(inquiry.header), "run.json"));
    inquiry.warnings.push("Its journal is not here, so it cannot be scored again or rerun.");
    return;
  }
  inquiry.run = await readRun(dir);
  inquiry.checked.push("the journal");
  if (result.status === "incomplete" && inquiry.run.answers.size > result.run.answered) {
    problems.push("the run has gone on since it was scored: run `receipt-bench score` on it again");
  } else problems.push(...differences(RESULT_FILE, result, factsOfRun(inquiry.run), "run.json and the journal"));
}

async function checkDetails(inquiry: Inquiry): Promise<void> {
  const { dir, result, problems } = inquiry;
  if (result.cases.length === 0 || !existsSync(join(dir, DETAILS_FILE))) return;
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
  const absent = Object.keys(result.files).filter((name) => !files.names.includes(name));
  problems.push(...files.problems, ...(await checkCheckerFiles(dir, result)));
  checked.push(...files.names);
  if (absent.length > 0) warnings.push(`These files were saved with it, and are not here: ${absent.join(", ")}.`);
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
  const source = run ? "the key and the journal" : "the key";
  if (details) problems.push(...differences(DETAILS_FILE, { cases: details }, { cases: expected }, source));
  // Redaction renames the families that are not our own.
  const truth = (rows: readonly (CaseRow | CaseDetail)[]): object => ({
    cases: rows.map(({ id, group, kind, distractors, family }) => ({
      id,
      group,
      kind,
      distractors,
      family: result.redacted || family,
    })),
  });
  const [stated, known] =
    run || details ? [result, { cases: expected.map(rowOf) }] : [truth(result.cases), truth(expected)];
  problems.push(...differences(RESULT_FILE, stated, known, source));
}

/** The part of a manifest that redaction leaves as it is. */
function neverRedacted({ profile, bar, per_group, claims_sha256, key_sha256, record, bank }: Manifest): object {
  return {
    profile,
    bar,
    per_group,
    claims_sha256,
    key_sha256,
    record,
    bank: { sha256: bank.sha256, public: bank.public },
  };
}

async function checkExam(inquiry: Inquiry, places: ExamPlaces): Promise<void> {
  const { dir, result, header, problems, warnings } = inquiry;

  const exam = places.exam ?? recordedExam(dir, header);
  const sealed = exam === undefined ? undefined : await readManifest(exam);
  if (exam === undefined || sealed?.seal !== result.seal) {
    if (places.exam !== undefined) problems.push(`${places.exam}: this is not the exam that the result answers`);
    else {
      const why = exam === undefined ? "Its exam is not at hand" : `The exam at ${exam} now has another seal`;
      warnings.push(`${why}, so its attempt and errata stand on its own word.`);
    }
    return checkKey(inquiry, places.key);
  }
  problems.push(
    ...differences(RESULT_FILE, neverRedacted(result.manifest), neverRedacted(sealed.manifest), "the exam"),
  );
  await checkKey(inquiry, places.key ?? findKey(exam)).catch((error: unknown) => {
    // A key is for its owner's eyes, and a certificate is also used by others, such as the agent's own user.
    const denied = error instanceof Error && ["EACCES", "EPERM"].includes(systemCode(error.cause) ?? "");
    if (!denied || places.key !== undefined) throw error;
    warnings.push("You may not read the exam's key, so each case's group stands on the result's own word.");
  });
  const ledger = await readLedger(exam, result.seal);
  problems.push(...checkLedger(result, ledger));
  inquiry.checked.push("the exam's ledger");
  if (ledger[0]?.event !== "sealed") {
    warnings.push("The exam's ledger does not go back to the sealing, so there may have been earlier attempts.");
  }
  const now = historyOf(ledger, result.run.id, result.checker.sha256);
  if (now.errata.length + now.predictions.length > result.errata.length + result.predictions.length) {
    warnings.push("The ledger has errata or predictions that came after this score. `receipt-bench score` adds them.");
    inquiry.current = scoreOf({ ...result, ...now });
  }
}

/** In order: a later check uses what an earlier one read. */
export const RESULT_CHECKS = [checkAlone, checkJournal, checkDetails, checkVerdicts, checkTables, checkExam];
