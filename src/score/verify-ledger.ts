import { isDeepStrictEqual } from "node:util";
import type { LedgerEntry } from "../seal/ledger.js";
import { differences } from "./differences.js";
import { historyOf, scoresOf } from "./history.js";
import type { Result } from "./result.js";
import { RESULT_FILE } from "./saved.js";

function checkAttempt({ attempt, run, checker, name, redacted }: Result, ledger: readonly LedgerEntry[]): string[] {
  const at = ledger.findIndex((entry) => entry.event === "attempt" && entry.run === run.id);
  const entry = ledger[at];
  if (entry?.event !== "attempt") return attempt ? ["the exam's ledger does not hold this attempt"] : [];
  // A run that resumes may own up to what happened after its start.
  const seen = (event: LedgerEntry["event"], stated = false): boolean =>
    ledger.slice(0, stated ? ledger.length : at).some((other) => other.event === event);
  const attempts = ledger.slice(0, at + 1).flatMap((other) => (other.event === "attempt" ? other : []));
  const expected = {
    on_exam: attempts.length,
    by_checker: attempts.filter((other) => other.checker === entry.checker).length,
    score_seen: seen("scored", attempt?.score_seen),
    key_revealed: seen("revealed", attempt?.key_revealed),
    ledger_entry: entry.hash,
  };
  const logged = { attempt: expected, checker: entry.checker, name: redacted ? name : entry.name };
  return differences(RESULT_FILE, { attempt, checker: checker.sha256, name }, logged, "the ledger");
}

function checkScores(result: Result, ledger: readonly LedgerEntry[]): string[] {
  if (result.cases.length === 0) return [];
  const scores = scoresOf(ledger, result.run.id);
  const own = scores.find(({ answers_sha256 }) => answers_sha256 === result.run.answers_sha256);
  if (!own) return result.attempt ? ["the exam's ledger holds no score of these answers"] : [];
  const earlier = scores.slice(0, scores.indexOf(own));
  if (earlier.some(({ status }) => status !== "incomplete"))
    return ["the exam's ledger holds an earlier score of this run, with other answers"];
  return differences(
    RESULT_FILE,
    result,
    { status: own.status, peeked: earlier.length > 0 || own.status === "incomplete" },
    "the ledger",
  );
}

/** The result must hold all that the ledger held when it was scored, and nothing that the ledger lacks. */
function checkHistory(result: Result, ledger: readonly LedgerEntry[]): string[] {
  const { run, checker, redacted } = result;
  const scored = ledger.findIndex(
    (entry) => entry.event === "scored" && entry.run === run.id && entry.answers_sha256 === run.answers_sha256,
  );
  const then = historyOf(ledger.slice(0, scored + 1), run.id, checker.sha256);
  const now = historyOf(ledger, run.id, checker.sha256);
  const comparable = (entries: object[]): object[] =>
    entries.map((entry) => (redacted ? { ...entry, reason: "", statement: "" } : entry));
  return (["errata", "predictions"] as const).flatMap((list) => {
    const logged = now[list].slice(0, Math.max(then[list].length, result[list].length));
    return isDeepStrictEqual(comparable(result[list]), comparable(logged))
      ? []
      : `${RESULT_FILE}: its ${list} are not the ledger's`;
  });
}

export function checkLedger(result: Result, ledger: readonly LedgerEntry[]): string[] {
  return [...checkAttempt(result, ledger), ...checkScores(result, ledger), ...checkHistory(result, ledger)];
}
