import type { LedgerEntry } from "./ledger.js";
import type { Facts } from "./result.js";
import type { Attempt } from "./run.js";

type Scored = Extract<LedgerEntry, { event: "scored" }>;

/** Each time that a score of this run was handed out. */
export function scoresOf(ledger: readonly LedgerEntry[], run: string): Scored[] {
  return ledger.flatMap((entry) => (entry.event === "scored" && entry.run === run ? entry : []));
}

/** What an exam's ledger adds to one run's result. */
export function historyOf(
  ledger: readonly LedgerEntry[],
  run: string,
  checker: string,
): Pick<Facts, "errata" | "predictions" | "peeked"> {
  // A run that no ledger counts has no known start, and so no predictions.
  const began = ledger.findIndex((entry) => entry.event === "attempt" && entry.run === run);
  return {
    peeked: scoresOf(ledger, run).some((entry) => entry.status === "incomplete"),
    errata: ledger.flatMap((entry) =>
      entry.event === "erratum" ? { case: entry.case, group: entry.group, reason: entry.reason } : [],
    ),
    predictions: ledger.flatMap((entry, index) => {
      if (entry.event !== "prediction" || began < 0) return [];
      const { checker: about = checker, ...prediction } = entry.prediction;
      return about === checker ? { ...prediction, late: index > began } : [];
    }),
  };
}

/** What the ledger held when a run's attempt was entered. */
export function attemptIn(ledger: readonly LedgerEntry[], run: string): Attempt | undefined {
  const before = ledger.slice(0, ledger.findIndex((entry) => entry.event === "attempt" && entry.run === run) + 1);
  const attempts = before.filter((entry) => entry.event === "attempt");
  const own = attempts.at(-1);
  return (
    own && {
      on_exam: attempts.length,
      by_checker: attempts.filter(({ checker }) => checker === own.checker).length,
      score_seen: before.some(({ event }) => event === "scored"),
      key_revealed: before.some(({ event }) => event === "revealed"),
      ledger_entry: own.hash,
    }
  );
}
