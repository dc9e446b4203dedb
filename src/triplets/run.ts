import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { sum } from "../io/collections.js";
import { BenchError } from "../io/errors.js";
import { toJson } from "../io/json.js";
import { type Overwrite, writeFolder, writeWhole } from "../io/output.js";
import { packageFile } from "../io/package.js";
import { withScratch } from "../io/scratch.js";
import { estimateTokens } from "../model/prompt.js";
import { readModelSettings } from "../model/settings.js";
import { writeRecord } from "../record/write.js";
import { askCases } from "../run/ask.js";
import { withRunLock } from "../run/folder.js";
import { prepareChecker } from "../run/prepare.js";
import type { CheckerSpec } from "../checker/spec.js";
import { CHECKER_ARM, promptFor } from "./arms.js";
import { STUDY_FILE, tripletFiles } from "./layout.js";
import { shippedLogs } from "./logs.js";
import { designStudy, readStudy, type SealedStudy, type StudyDesign, type TripletPrediction } from "./study.js";
import { openTripletRun, summarise, type TripletSummary } from "./summary.js";
import { answersCsv } from "./tables.js";
import { claimsOf, draftsOf, type Sitter, trialsOf } from "./trials.js";

export interface StudyChoice extends StudyDesign {
  /** A sealed study's file. Without it, the study is designed and sealed as part of the run. */
  study?: string;
}

export interface RunTripletsOptions extends StudyChoice, Overwrite {
  /** A `model` alone, or a checker as `run` takes it. */
  sitter: CheckerSpec;
  out: string;
  concurrency?: number;
  signal?: AbortSignal;
}

function chooseStudy(choice: StudyChoice): Promise<SealedStudy> {
  if (choice.study === undefined) return designStudy(choice);
  if ([choice.logs, choice.arms, choice.repeats, choice.predictions].every((given) => given === undefined)) {
    return readStudy(choice.study);
  }
  throw new BenchError("usage", "a sealed study already settles its logs, arms, repeats and predictions", {
    next: "Leave those flags out, or seal another study.",
  });
}

function sitterOf({ checker, command, batch, model }: CheckerSpec): Sitter {
  if ([checker, command, batch].some((given) => given !== undefined)) return "checker";
  if (model !== undefined) return "model";
  throw new BenchError("usage", "nobody is named to sit the logs", { next: "Give --model, --checker or --command." });
}

function asChecker(spec: CheckerSpec, { study }: SealedStudy, { onWarning }: StudyChoice): CheckerSpec {
  const { temperature = 0 } = readModelSettings(spec.options ?? {}).client;
  if (study.repeats > 1 && temperature === 0) {
    onWarning?.("at temperature 0, repeats mostly give the same answer again. --option temperature=0.8 samples.");
  }
  return { ...spec, checker: "respondent.ts", cwd: packageFile("checkers/triplets"), name: spec.name ?? spec.model };
}

/** What was asked for, and would otherwise be passed over in silence. */
function warningsOf({ arms, sitter: { model } }: RunTripletsOptions, sitter: Sitter, { study }: SealedStudy): string[] {
  const applies = ({ arm, model: about = model }: TripletPrediction): boolean =>
    about === model && (arm === CHECKER_ARM) === (sitter === "checker");
  const unmarked = study.predictions.length > 0 && !study.predictions.some(applies);
  return [
    sitter === "checker" && arms !== undefined && "a checker is given no prompt, so --arm changes only the seal.",
    unmarked && "no sealed prediction is about this run. One counts only if its arm and its model match.",
  ].flatMap((warning) => warning || []);
}

/** Puts the study in the folder before anything is asked, unless the folder is a run of this study to resume. */
async function lodge(out: string, { text, seal }: SealedStudy, { force }: Overwrite): Promise<void> {
  const files = tripletFiles(out);
  if (!force && existsSync(files.study)) {
    if ((await readStudy(files.study)).seal === seal) return;
    const next = "Choose another --out, or add --force to discard that run and start a new one.";
    throw new BenchError("exists", "it holds a run of another study", { place: out, next });
  }
  await writeFolder(out, { force, marker: STUDY_FILE }, (aside) => writeFile(tripletFiles(aside).study, text));
}

/** Has a model or a checker sit a study. After an outage or an abort it is incomplete, and the same call resumes it. */
export async function runTriplets(options: RunTripletsOptions): Promise<TripletSummary> {
  const { out, concurrency, signal, onProgress, onWarning } = options;
  const sitter = sitterOf(options.sitter);
  const sealed = await chooseStudy(options);
  const spec = sitter === "model" ? asChecker(options.sitter, sealed, options) : options.sitter;
  const checker = await prepareChecker(spec, options);
  for (const warning of warningsOf(options, sitter, sealed)) onWarning?.(warning);
  const files = tripletFiles(out);
  const hidden = [out, options.study ?? options.logs ?? shippedLogs()];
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
export async function estimateTriplets(choice: StudyChoice): Promise<{ seal: string; calls: number; tokens: number }> {
  const sealed = await chooseStudy(choice);
  const tokens = trialsOf(sealed, "model").map(({ arm, log }) => estimateTokens(promptFor(arm, log)));
  return { seal: sealed.seal, calls: tokens.length, tokens: sum(tokens) };
}
