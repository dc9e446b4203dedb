import { BenchError } from "../io/errors.js";
import { appendToLedger, Prediction } from "../formats/ledger.js";
import { readManifest } from "../formats/read-manifest.js";
import { parseStatement } from "../score/index.js";

export interface PredictOptions {
  exam: string;
  /** Such as "passes" or "at most 2 failures shown". */
  statement: string;
  probability: number;
  /** The identity of the checker that it is about. Without one, it is about every checker that sits the exam. */
  checker?: string;
}

export interface LoggedPrediction {
  seal: string;
  prediction: Prediction;
  ledger_entry: string;
  /** The names of the runs that had already begun, and for which it is late. */
  late_for: string[];
}

/** Writes a prediction into the exam's ledger. */
export async function sealPrediction({
  exam,
  statement,
  probability,
  checker,
}: PredictOptions): Promise<LoggedPrediction> {
  if (!(probability >= 0 && probability <= 1)) throw new BenchError("usage", "a probability lies between 0 and 1");
  const prediction = Prediction.parse({
    ...parseStatement(statement),
    statement: statement.trim(),
    probability,
    checker,
  });
  const { seal } = await readManifest(exam);
  const ledger = await appendToLedger(exam, seal, { event: "prediction", prediction });
  const begun = ledger.flatMap((entry) =>
    entry.event === "attempt" && entry.checker === (checker ?? entry.checker) ? entry.name : [],
  );
  return { seal, prediction, ledger_entry: ledger.at(-1)?.hash ?? seal, late_for: begun };
}
