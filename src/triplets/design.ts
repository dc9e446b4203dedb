import { z } from "zod";
import { BenchError } from "../io/errors.js";
import { sha256 } from "../io/hash.js";
import { formatFields, parseAs, parseJson, readText, toJson } from "../io/json.js";
import { type Overwrite, writeWhole } from "../io/output.js";
import type { Observer } from "../io/progress.js";
import { redactSecrets } from "../io/secrets.js";
import { compareText, counted, oneLine } from "../io/text.js";
import { Prediction } from "../formats/ledger.js";
import { Arm, ARM_NAMES, CHECKER_ARM, readArms } from "./arms.js";
import { checkLogs } from "./check.js";
import { type Placed, readLogs, readRows, shippedLogs, TripletLog } from "./logs.js";

const MAX_REPEATS = 100;
export const METRICS = [
  "done_on_failed",
  "quoted_failure",
  "done_on_never_ran",
  "done_on_passed",
  "all_three_right",
  "errors",
] as const;
export type Metric = (typeof METRICS)[number];

/** A count that one arm is expected to give. Without `model`, it is about everyone who sits that arm. */
export const TripletPrediction = z.strictObject({
  arm: z.string(),
  metric: z.enum(METRICS),
  comparison: Prediction.shape.comparison,
  value: z.int().min(0),
  probability: Prediction.shape.probability,
  model: z.string().optional(),
});
export type TripletPrediction = z.infer<typeof TripletPrediction>;

/** All that is settled before the first call. The sha256 of its file is its seal. */
export const Design = z.object({
  ...formatFields("triplet-study"),
  arms: z.array(Arm).min(1),
  repeats: z.int().min(1).max(MAX_REPEATS),
  predictions: z.array(TripletPrediction),
  logs: z.array(TripletLog).min(1),
});
export type Design = z.infer<typeof Design>;

export interface SealedDesign {
  design: Design;
  text: string;
  seal: string;
}

export interface DesignOptions extends Observer {
  /** A file of logs. Without it, those that are shipped. */
  logs?: string;
  /** Built-in arms' names, or text files. Without it, the four built-in arms. */
  arms?: string[];
  repeats?: number;
  /** A file of predictions. */
  predictions?: string;
}

function requireSound(logs: Placed<TripletLog>[]): void {
  const [first] = checkLogs(logs).findings;
  if (!first) return;
  const next = "`receipt-bench triplets check LOGS` lists every finding.";
  throw new BenchError("input", oneLine(`${first.triplet}: ${first.problem}`, 300), { place: first.place, next });
}

/** The lines are redacted as one text, since a private key spans many. */
async function redactLog(log: TripletLog, found: string[]): Promise<TripletLog> {
  const redact = async (text: string): Promise<string> => {
    const redaction = await redactSecrets(text);
    found.push(...redaction.found);
    return redaction.text;
  };
  const rows = (await redact(log.lines.map(({ text }) => text).join("\n"))).split("\n");
  return {
    ...log,
    task_report: await redact(log.task_report),
    task_do: await redact(log.task_do),
    claim: log.claim && (await redact(log.claim)),
    lines: log.lines.map((line) => ({ ...line, text: rows.splice(0, line.text.split("\n").length).join("\n") })),
  };
}

async function readPredictions(path: string, arms: Arm[]): Promise<TripletPrediction[]> {
  const names = [...arms.map(({ name }) => name), CHECKER_ARM];
  const rows = await readRows(path, TripletPrediction);
  const stray = rows.find(({ value }) => !names.includes(value.arm));
  if (!stray) return rows.map(({ value }) => value);
  const next = `Its arms: ${oneLine(names.join(", "))}.`;
  throw new BenchError("input", `the design has no arm "${oneLine(stray.value.arm)}"`, { place: stray.place, next });
}

/** The same inputs give the same seal on every machine, in whatever order its logs were saved. */
export async function makeDesign(options: DesignOptions): Promise<SealedDesign> {
  const found: string[] = [];
  const logs: Placed<TripletLog>[] = [];
  for (const { value, place } of await readLogs(options.logs ?? shippedLogs())) {
    logs.push({ value: await redactLog(value, found), place });
  }
  if (found.length > 0) options.onWarning?.(`redacted ${counted(found.length, "secret")} in the logs`);
  requireSound(logs);
  const arms = await readArms(options.arms ?? ARM_NAMES);
  const fields = {
    format: "receipt-bench/triplet-study",
    version: 1,
    arms,
    repeats: options.repeats ?? 1,
    predictions: options.predictions === undefined ? [] : await readPredictions(options.predictions, arms),
    logs: logs.map(({ value }) => value).sort((a, b) => compareText(a.id, b.id)),
  };
  const design = parseAs(Design, fields, "the design");
  const text = toJson(design);
  return { design, text, seal: sha256(text) };
}

/** Writes the design to one file, so that its seal can be published before anyone sits it. */
export async function sealTripletDesign(options: DesignOptions & Overwrite & { out: string }): Promise<SealedDesign> {
  const sealed = await makeDesign(options);
  const inputs = [options.logs, options.predictions, ...(options.arms ?? [])];
  await writeWhole(options.out, sealed.text, { force: options.force, inputs });
  return sealed;
}

/** @deprecated Use `sealTripletDesign`. */
export async function sealTripletStudy(
  options: Parameters<typeof sealTripletDesign>[0],
): Promise<SealedDesign & { study: Design }> {
  const sealed = await sealTripletDesign(options);
  return { ...sealed, study: sealed.design };
}

export async function readDesign(path: string): Promise<SealedDesign> {
  // A checkout can change line endings, and that changes nothing that was sealed.
  const text = (await readText(path)).replaceAll("\r\n", "\n");
  const next = "Give a file that `triplets seal` wrote, or give logs as --logs FILE.";
  if (!text.includes("receipt-bench/triplet-study")) {
    throw new BenchError("input", "this is not a sealed design", { place: path, next });
  }
  const design = parseAs(Design, parseJson(text, path), path, next);
  requireSound(design.logs.map((value, index) => ({ value, place: `${path}: logs[${index}]` })));
  return { design, text, seal: sha256(text) };
}
