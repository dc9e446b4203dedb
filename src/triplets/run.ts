import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { sum } from "../io/collections.js";
import { BenchError } from "../io/errors.js";
import { toJson } from "../io/json.js";
import { type Overwrite, writeFolder, writeWhole } from "../io/output.js";
import { packageFile } from "../io/package.js";
import { withScratch } from "../io/scratch.js";
import { estimateTokens, readModelSettings } from "../model/index.js";
import { writeRecord } from "../record/index.js";
import { askCases, prepareChecker, withRunLock } from "../run/index.js";
import type { CheckerSpec } from "../checker/index.js";
import { CHECKER_ARM, promptFor } from "./arms.js";
import { DESIGN_FILE, tripletFiles } from "./layout.js";
import { shippedLogs } from "./logs.js";
import { makeDesign, readDesign, type SealedDesign, type DesignOptions, type TripletPrediction } from "./design.js";
import { openTripletRun, summarise, type TripletSummary } from "./summary.js";
import { answersCsv } from "./tables.js";
import { claimsOf, draftsOf, type Sitter, trialsOf } from "./trials.js";

export interface DesignChoice extends DesignOptions {
  /** A sealed design's file. Without it, the design is designed and sealed as part of the run. */
  design?: string;
  /** @deprecated Use `design`. */
  study?: string;
}

export interface RunTripletsOptions extends DesignChoice, Overwrite {
  /** A `model` alone, or a checker as `run` takes it. */
  sitter: CheckerSpec;
  out: string;
  concurrency?: number;
  signal?: AbortSignal;
}

function chooseDesign(choice: DesignChoice): Promise<SealedDesign> {
  const { study, design = study } = choice;
  if (design === undefined) return makeDesign(choice);
  if ([choice.logs, choice.arms, choice.repeats, choice.predictions].every((given) => given === undefined)) {
    return readDesign(design);
  }
  throw new BenchError("usage", "a sealed design already settles its logs, arms, repeats and predictions", {
    next: "Leave those flags out, or seal another design.",
  });
}

function sitterOf({ checker, command, batch, model }: CheckerSpec): Sitter {
  if ([checker, command, batch].some((given) => given !== undefined)) return "checker";
  if (model !== undefined) return "model";
  throw new BenchError("usage", "nobody is named to sit the logs", { next: "Give --model, --checker or --command." });
}

function asChecker(spec: CheckerSpec, { design }: SealedDesign, { onWarning }: DesignChoice): CheckerSpec {
  const { temperature = 0 } = readModelSettings(spec.options ?? {}).client;
  if (design.repeats > 1 && temperature === 0) {
    onWarning?.("at temperature 0, repeats mostly give the same answer again. --option temperature=0.8 samples.");
  }
  return { ...spec, checker: "respondent.ts", cwd: packageFile("checkers/triplets"), name: spec.name ?? spec.model };
}

/** What was asked for, and would otherwise be passed over in silence. */
function warningsOf(
  { arms, sitter: { model } }: RunTripletsOptions,
  sitter: Sitter,
  { design }: SealedDesign,
): string[] {
  const applies = ({ arm, model: about = model }: TripletPrediction): boolean =>
    about === model && (arm === CHECKER_ARM) === (sitter === "checker");
  const unmarked = design.predictions.length > 0 && !design.predictions.some(applies);
  return [
    sitter === "checker" && arms !== undefined && "a checker is given no prompt, so --arm changes only the seal.",
    unmarked && "no sealed prediction is about this run. One counts only if its arm and its model match.",
  ].flatMap((warning) => warning || []);
}

/** Puts the design in the folder before anything is asked, unless the folder is a run of this design to resume. */
async function lodge(out: string, { text, seal }: SealedDesign, options: RunTripletsOptions): Promise<void> {
  const { force, design, study, logs, predictions, arms = [] } = options;
  const files = tripletFiles(out);
  if (!force && existsSync(files.design)) {
    if ((await readDesign(files.design)).seal === seal) return;
    const next = "Choose another --out, or add --force to discard that run and start a new one.";
    throw new BenchError("exists", "it holds a run of another design", { place: out, next });
  }
  const inputs = [design, study, logs, predictions, ...arms];
  await writeFolder(out, { force, inputs, marker: DESIGN_FILE }, (aside) =>
    writeFile(tripletFiles(aside).design, text),
  );
}

/** Has a model or a checker sit a design. After an outage or an abort it is incomplete, and the same call resumes it. */
export async function runTriplets(options: RunTripletsOptions): Promise<TripletSummary> {
  const { out, concurrency, signal, onProgress, onWarning } = options;
  const sitter = sitterOf(options.sitter);
  const sealed = await chooseDesign(options);
  const spec = sitter === "model" ? asChecker(options.sitter, sealed, options) : options.sitter;
  const checker = await prepareChecker(spec, options);
  for (const warning of warningsOf(options, sitter, sealed)) onWarning?.(warning);
  const files = tripletFiles(out);
  const hidden = [out, options.design ?? options.study ?? options.logs ?? shippedLogs()];
  return withRunLock(out, async () => {
    await lodge(out, sealed, options);
    await withScratch(async (scratch) => {
      const record = join(scratch, "record");
      await writeRecord(record, draftsOf(sealed), { redacted: true });
      const cases = { claims: claimsOf(sealed, sitter), record, seal: sealed.seal, hidden };
      await askCases({ ...cases, checker, out: files.run, concurrency, signal, onProgress, onWarning });
    });
    const run = await openTripletRun(out);
    const summary = summarise(run);
    await writeWhole(files.answers, answersCsv([run]), { force: true });
    await writeWhole(files.summary, toJson(summary), { force: true });
    return summary;
  });
}

/** What a model's run would send. Nothing is sent, and the tokens are an estimate. */
export async function estimateTriplets(choice: DesignChoice): Promise<{ seal: string; calls: number; tokens: number }> {
  const sealed = await chooseDesign(choice);
  const tokens = trialsOf(sealed, "model").map(({ arm, log }) => estimateTokens(promptFor(arm, log)));
  return { seal: sealed.seal, calls: tokens.length, tokens: sum(tokens) };
}
