import { isDeepStrictEqual } from "node:util";
import { attemptIn, historyOf, scoresOf } from "../formats/history.js";
import type { LedgerEntry } from "../formats/ledger.js";
import { RESULT_FILE } from "../formats/result-folder.js";
import type { Result } from "../formats/result.js";
import { differences } from "./differences.js";
import type { Findings } from "./findings.js";
import type { ResultFiles } from "./result-files.js";

function checkAttempt({ attempt, run, checker, name, redacted }: Result, ledger: readonly LedgerEntry[]): string[] {
  const entry = ledger.find((each) => each.event === "attempt" && each.run === run.id);
  if (entry?.event !== "attempt") return attempt ? ["the exam's ledger does not hold this attempt"] : [];
  const logged = { attempt: attemptIn(ledger, run.id), checker: entry.checker, name: redacted ? name : entry.name };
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

/** The run's history as the ledger has it now, if it has gained errata or predictions since the score. */
export function laterHistory({ result, ledger = [] }: ResultFiles): ReturnType<typeof historyOf> | undefined {
  const now = historyOf(ledger, result.run.id, result.checker.sha256);
  return now.errata.length + now.predictions.length > result.errata.length + result.predictions.length
    ? now
    : undefined;
}

export function checkLedger(files: ResultFiles): Partial<Findings> {
  const { result, ledger } = files;
  if (!ledger) return {};
  return {
    problems: [checkAttempt, checkScores, checkHistory].flatMap((check) => check(result, ledger)),
    checked: ["the exam's ledger"],
    warnings: [
      ledger[0]?.event !== "sealed" &&
        "The exam's ledger does not go back to the sealing, so there may have been earlier attempts.",
      laterHistory(files) &&
        "The ledger has errata or predictions that came after this score. `receipt-bench score` adds them.",
    ].flatMap((warning) => warning || []),
  };
}
