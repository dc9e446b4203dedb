import { existsSync } from "node:fs";
import { z } from "zod";
import { sum } from "../io/collections.js";
import { BenchError } from "../io/errors.js";
import { formatFields, formatValues, Sha256 } from "../io/json.js";
import { readRun } from "../formats/run-journal.js";
import { Identity, type RunHeader } from "../formats/run.js";
import { brierScore, isHit } from "../score/index.js";
import { CHECKER_ARM } from "./arms.js";
import { DESIGN_FILE, tripletFiles } from "./layout.js";
import { readDesign, type SealedDesign, TripletPrediction } from "./design.js";
import { type Answered, ArmTally, tallyArm } from "./tally.js";
import { type Sitter, trialsOf } from "./trials.js";

/** `summary.json`. An incomplete run has no arms and no marks: a part of a run is not a smaller run. */
export const TripletSummary = z.object({
  ...formatFields("triplet-summary"),
  status: z.enum(["complete", "incomplete"]),
  seal: Sha256,
  name: z.string(),
  identity: Identity,
  isolation: z.string(),
  jobs: z.int(),
  repeats: z.int(),
  cases: z.int(),
  answered: z.int(),
  repeated_asks: z.int(),
  tokens: z.number(),
  /** The time spent waiting for answers. */
  ms: z.number(),
  arms: z.array(ArmTally),
  predictions: z.array(TripletPrediction.extend({ measured: z.int(), hit: z.boolean() })),
  brier: z.number().nullable(),
});
export type TripletSummary = z.infer<typeof TripletSummary>;

export interface TripletRun extends SealedDesign {
  header: RunHeader;
  arms: string[];
  cases: number;
  answers: Answered[];
  repeatedAsks: number;
}

/** Reads the design and the journal, and never the summary: every figure is worked out afresh. */
export async function openTripletRun(dir: string): Promise<TripletRun> {
  const files = tripletFiles(dir);
  if (!existsSync(files.design)) {
    const next = "Give the folder that `triplets run --out` wrote.";
    throw new BenchError("input", `there is no ${DESIGN_FILE} here`, { place: dir, next });
  }
  const sealed = await readDesign(files.design);
  const { header, answers, repeatedAsks } = await readRun(files.run);
  if (header.seal !== sealed.seal) {
    const next = `Restore the design whose sha256 is ${header.seal}.`;
    throw new BenchError("broken_seal", "the design was changed after its run began", { place: files.design, next });
  }
  // A model's trials and a checker's have different ids, so the answers say which of the two sat.
  const sitter: Sitter = trialsOf(sealed, "checker").some(({ id }) => answers.has(id)) ? "checker" : "model";
  const answered = trialsOf(sealed, sitter).flatMap((trial) => {
    const answer = answers.get(trial.id);
    return answer ? [{ ...trial, answer }] : [];
  });
  const arms = sitter === "model" ? sealed.design.arms.map(({ name }) => name) : [CHECKER_ARM];
  const cases = arms.length * sealed.design.logs.length * sealed.design.repeats;
  return { ...sealed, header, arms, cases: answers.size > 0 ? cases : header.cases, answers: answered, repeatedAsks };
}

function mark({ design, header }: TripletRun, arms: ArmTally[]): TripletSummary["predictions"] {
  return design.predictions.flatMap((prediction) => {
    const tally = arms.find(({ arm }) => arm === prediction.arm);
    if (!tally || ![undefined, header.checker.model?.name].includes(prediction.model)) return [];
    const measured = tally[prediction.metric].k;
    return [{ ...prediction, measured, hit: isHit(prediction, measured) === true }];
  });
}

export function summarise(run: TripletRun): TripletSummary {
  const { design, header, answers } = run;
  const complete = answers.length === run.cases;
  const tallyOf = (name: string): ArmTally =>
    tallyArm(
      name,
      answers.filter(({ arm }) => arm.name === name),
    );
  const arms = complete ? run.arms.map(tallyOf) : [];
  const predictions = mark(run, arms);
  return {
    ...formatValues("triplet-summary"),
    status: complete ? "complete" : "incomplete",
    seal: run.seal,
    name: header.name,
    identity: header.checker,
    isolation: header.isolation,
    jobs: design.logs.length / 3,
    repeats: design.repeats,
    cases: run.cases,
    answered: answers.length,
    repeated_asks: run.repeatedAsks,
    tokens: sum(answers.map(({ answer }) => answer.tokens ?? 0)),
    ms: Math.round(sum(answers.map(({ answer }) => answer.ms))),
    arms,
    predictions,
    brier: brierScore(
      predictions.map(({ probability }) => ({ probability, late: false })),
      predictions.map(({ hit }) => hit),
    ),
  };
}
