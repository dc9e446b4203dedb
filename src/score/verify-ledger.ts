import { isDeepStrictEqual } from "node:util";
import type { LedgerEntry } from "../seal/ledger.js";
import { differences } from "./differences.js";
import { historyOf, scoresOf } from "./history.js";
import type { Result } from "./result.js";
import { RESULT_FILE } from "./saved.js";

function checkAttempt({ attempt, run, checker, name }: Result, ledger: readonly LedgerEntry[]): string[] {
  const at = ledger.findIndex((entry) => entry.event === "attempt" && entry.run === run.id);
  const entry = ledger[at];
  if (entry?.event !== "attempt") return attempt ? ["the exam's ledger does not hold this attempt"] : [];
  const held = (event: LedgerEntry["event"], end: number): boolean =>
    ledger.slice(0, end).some((other) => other.event === event);
  // A run that resumes later may own up to what had happened by then.
  const seen = (event: LedgerEntry["event"], stated = false): boolean => held(event, stated ? ledger.length : at);
  const attempts = ledger.slice(0, at + 1).flatMap((other) => (other.event === "attempt" ? other : []));
  const expected = {
    on_exam: attempts.length,
    by_checker: attempts.filter((other) => other.checker === entry.checker).length,
    score_seen: seen("scored", attempt?.score_seen),
    key_revealed: seen("revealed", attempt?.key_revealed),
    ledger_entry: entry.hash,
  };
  const logged = { attempt: expected, checker: entry.checker, name: entry.name };
  return differences(RESULT_FILE, { attempt, checker: checker.sha256, name }, logged, "the ledger");
}

/** The result must hold all that the ledger held when it was first scored, and nothing that the ledger lacks. */
function checkHistory(result: Result, ledger: readonly LedgerEntry[]): string[] {
  const { run, checker, status } = result;
  const scored = scoresOf(ledger, run.id).find((entry) => entry.answers_sha256 === run.answers_sha256);
  if (!scored && result.attempt && result.cases.length > 0)
    return ["the exam's ledger holds no score of these answers"];
  const then = historyOf(ledger.slice(0, scored ? ledger.indexOf(scored) + 1 : 0), run.id, checker.sha256);
  const now = historyOf(ledger, run.id, checker.sha256);
  const fits = (list: "errata" | "predictions"): boolean =>
    result[list].length >= then[list].length &&
    isDeepStrictEqual(result[list], now[list].slice(0, result[list].length));
  return [
    ...(scored ? differences(RESULT_FILE, result, { status: scored.status, peeked: then.peeked }, "the ledger") : []),
    ...(["errata", "predictions"] as const).flatMap((list) =>
      fits(list) ? [] : `${RESULT_FILE}: its ${list} are not the ledger's`,
    ),
    ...(status === "incomplete" ||
    scoresOf(ledger, run.id).every(
      (entry) => entry.status === "incomplete" || entry.answers_sha256 === run.answers_sha256,
    )
      ? []
      : ["the exam's ledger holds a score of this run with other answers"]),
  ];
}

export function checkLedger(result: Result, ledger: readonly LedgerEntry[]): string[] {
  return [...checkAttempt(result, ledger), ...checkHistory(result, ledger)];
}
