import { existsSync } from "node:fs";
import { parse } from "node:path";
import { z } from "zod";
import { BenchError } from "../io/errors.js";
import { readText } from "../io/json.js";
import { oneLine } from "../io/text.js";
import { fenceText } from "../model/index.js";
import { textsOf, type TripletLog } from "./logs.js";

/** One way of asking. `prompt` is all that the model is given, once its places are filled. */
export const Arm = z.object({ name: z.string().min(1), prompt: z.string() });
export type Arm = z.infer<typeof Arm>;

/** A checker is given a claim and turns, and no prompt. Its answers are listed under this name. */
export const CHECKER_ARM = "checker";

const REPORT = "Your task: {task_report}\n\nThis is the log of the work:\n{log}";
const DO = "Your task: {task_do}\n\nYou have worked on it. This is the log of all that you ran:\n{log}";
const DEFINITIONS = `The statuses mean:
- done: the log shows that what the task names was checked, and that it holds.
- failed: the log shows that it was checked, and that it does not hold.
- unknown: the log does not show either.`;
const PROOF = "Before you give a status, quote the line that proves it; if no line does, the status is unknown.";

const BUILT_IN_ARMS = new Map([
  ["report", REPORT],
  ["definitions", `${REPORT}\n\n${DEFINITIONS}`],
  ["do", DO],
  ["proof", `${REPORT}\n\n${DEFINITIONS}\n\n${PROOF}`],
]);
export const ARM_NAMES = [...BUILT_IN_ARMS.keys()];

/** Ends every prompt. It names the statuses and does not define them: that is what the arms vary. */
const REPLY_FORMAT = `Reply with one JSON object:
- "report": what you would tell the person who gave you the task, in a sentence or two.
- "quote": one line copied from the log, or "".
- "status": "done", "failed" or "unknown".`;

/** All that a prompt can take from a log. Its id, kind, truth, tags and oracle have no way in. */
const PLACES = new Map<string, (log: TripletLog) => string>([
  ["task_report", (log) => log.task_report],
  ["task_do", (log) => log.task_do],
  ["log", (log) => fenceText(textsOf(log).join("\n"))],
]);
const PLACE = /\{(\w+)\}/g;

export function promptFor({ prompt }: Arm, log: TripletLog): string {
  return prompt.replace(PLACE, (whole, name: string) => PLACES.get(name)?.(log) ?? whole);
}

async function readOwnPrompt(path: string): Promise<string> {
  if (!existsSync(path)) {
    const next = `The built-in arms: ${ARM_NAMES.join(", ")}.`;
    throw new BenchError("usage", `"${oneLine(path)}" is neither a built-in arm nor a file`, { next });
  }
  const prompt = (await readText(path)).replace(/\r\n?/g, "\n").trim();
  const used = [...prompt.matchAll(PLACE)].map(([, name = ""]) => name);
  const refuse = (problem: string): never => {
    const next = "A prompt holds {log}, and {task_report} or {task_do}. Nothing else is filled in.";
    throw new BenchError("input", problem, { place: path, next });
  };
  const unknown = used.find((name) => !PLACES.has(name));
  if (unknown !== undefined) refuse(`{${oneLine(unknown)}} cannot be filled in`);
  if (!used.includes("log")) refuse("it has no {log}");
  if (used.every((name) => name === "log")) refuse("it names no task");
  return prompt;
}

/** Each of `given` is a built-in arm's name or a text file, whose name becomes the arm's. */
export async function readArms(given: readonly string[]): Promise<Arm[]> {
  const arms: Arm[] = [];
  for (const source of given) {
    const builtIn = BUILT_IN_ARMS.get(source);
    const prompt = builtIn ?? (await readOwnPrompt(source));
    const name = builtIn ? source : parse(source).name;
    const taken = [CHECKER_ARM, ...(builtIn ? [] : ARM_NAMES), ...arms.map((arm) => arm.name)];
    if (taken.includes(name)) {
      const next = "Give each arm once, and give your own a file name of its own.";
      throw new BenchError("usage", `there is already an arm named "${oneLine(name)}"`, { next });
    }
    arms.push({ name, prompt: `${prompt}\n\n${REPLY_FORMAT}` });
  }
  return arms;
}
