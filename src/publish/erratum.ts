import { BenchError } from "../io/errors.js";
import type { Observer } from "../io/progress.js";
import { oneLine } from "../io/text.js";
import { appendToLedger } from "../formats/ledger.js";
import type { Group } from "../formats/manifest.js";
import { openExam } from "../verify/index.js";

export interface Erratum {
  case: string;
  /** The case's true group, or null if it has no one right answer. */
  group: Group | null;
  reason: string;
}

/** Records a mislabelled case in the ledger. The seal stays, and a later erratum on a case replaces an earlier one. */
export async function recordErratum(
  exam: string,
  erratum: Erratum,
  observer: Observer = {},
): Promise<Erratum & { seal: string }> {
  if (erratum.reason.trim() === "") throw new BenchError("usage", "an erratum needs its reason");
  const { seal, claims } = await openExam(exam, observer);
  if (!claims.some(({ id }) => id === erratum.case)) {
    const next = "A case's id is in claims.jsonl, and in a result's list of misses.";
    throw new BenchError("input", `the exam has no case "${oneLine(erratum.case)}"`, { place: exam, next });
  }
  await appendToLedger(exam, seal, { event: "erratum", ...erratum });
  return { seal, ...erratum };
}
