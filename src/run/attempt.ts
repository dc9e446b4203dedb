import { existsSync } from "node:fs";
import { examFiles } from "../formats/exam-layout.js";
import { attemptIn } from "../formats/history.js";
import { appendToLedger, readLedger, type LedgerEntry } from "../formats/ledger.js";
import type { Attempt, RunHeader } from "../formats/run.js";
import { BenchError, required } from "../io/errors.js";

/** The identities in the first release's attempts and predictions. Later entries name their release. */
export function checkersIn(ledger: readonly LedgerEntry[]): Set<string> {
  const named = (entry: LedgerEntry): string | undefined =>
    entry.event === "attempt" ? entry.checker : entry.event === "prediction" ? entry.prediction.checker : undefined;
  return new Set(ledger.flatMap((entry) => (entry.bench_version === undefined && named(entry)) || []));
}

/** Whether the key is out. One that was put in the exam by hand is entered in the ledger now. */
export async function settleRevealed(exam: string, seal: string, ledger: readonly LedgerEntry[]): Promise<boolean> {
  if (ledger.some(({ event }) => event === "revealed")) return true;
  if (!existsSync(examFiles(exam).revealedKey)) return false;
  await appendToLedger(exam, seal, { event: "revealed" });
  return true;
}

/** Enters a new run's attempt in the ledger. A resumed run keeps its attempt, if that still tells the truth. */
export async function admit(exam: string, { id, seal, name, checker, attempt }: RunHeader): Promise<Attempt> {
  const ledger = await readLedger(exam, seal);
  const revealed = await settleRevealed(exam, seal, ledger);
  if (!attempt) {
    const entered = await appendToLedger(exam, seal, { event: "attempt", run: id, checker: checker.sha256, name });
    return required(attemptIn(entered, id), "attempt");
  }
  if (attemptIn(ledger, id)?.ledger_entry !== attempt.ledger_entry) {
    throw new BenchError("broken_seal", "the ledger does not hold this run's attempt", {
      place: examFiles(exam).ledger,
      next: "Resume with the copy of the exam that the run began on, or start a new attempt with --force.",
    });
  }
  if (revealed && !attempt.key_revealed) {
    const next = "Start a new attempt, with --force or another --out.";
    throw new BenchError("usage", "the key was revealed after this run began, so it cannot go on", {
      place: exam,
      next,
    });
  }
  return attempt;
}
