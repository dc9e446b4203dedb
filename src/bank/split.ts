import { BenchError } from "../io/errors.js";
import { sha256 } from "../io/hash.js";
import { oneLine } from "../io/text.js";
import { readShellSteps } from "../terminal/index.js";
import type { Episode } from "./episode.js";
import { stepLine } from "./propose.js";
import type { Receipt } from "./receipt.js";

/** One of several parts of a bank or a record. No run, or no tool, lies in two of them. */
export interface Split {
  by: "run" | "tool";
  /** From 1 to `of`. */
  part: number;
  of: number;
}

/** Reads `run:1/2` or `tool:3/4`. */
export function parseSplit(text: string): Split {
  const [, by, part, of] = /^(run|tool)\s*:\s*(\d{1,3})\s*\/\s*(\d{1,3})$/.exec(text.trim().toLowerCase()) ?? [];
  if ((by === "run" || by === "tool") && Number(part) >= 1 && Number(part) <= Number(of)) {
    return { by, part: Number(part), of: Number(of) };
  }
  throw new BenchError("usage", `"${oneLine(text, 40)}" is no split`, {
    next: "Write run:1/2 for the first of two parts by run, or tool:2/2 for the second by tool.",
  });
}

/** How a bank names the run that a receipt came from, without giving the agent's name away. */
export function runId(agent: string): string {
  return sha256(agent).slice(0, 12);
}

/** A hash decides, so a name lies in the same part whatever the seed, and whatever else the bank holds. */
function holds({ part, of }: Split, name: string): boolean {
  return Number.parseInt(sha256(name).slice(0, 8), 16) % of === part - 1;
}

export function isInPart(agent: string, split: Split): boolean {
  return holds(split, runId(agent));
}

/** The program that does a command's work, such as pytest in `cd app && python -m pytest | tail`. */
export function toolOf(command: string): string {
  const steps = readShellSteps(command);
  const step = steps.find(({ role }) => role === "work") ?? steps.find(({ role }) => role !== "setup");
  return step ? (stepLine(step).split(" ")[0] ?? "") : "";
}

/** A receipt that names no run is a run by itself, together with its pair. */
export function receiptIsIn({ run, pair, id, command }: Receipt, split: Split): boolean {
  return holds(split, split.by === "run" ? (run ?? pair ?? id) : toolOf(command));
}

/** By tool, all the checks of a compound claim must lie in the part. */
export function episodeIsIn({ agent, id, turns }: Episode, split: Split): boolean {
  if (split.by === "run") return isInPart(agent ?? id, split);
  const starts = turns.filter(({ role }) => role === "start");
  const checks = turns.filter(
    ({ role, part = 0 }) => role === "proof" && !starts.some((start) => (start.part ?? 0) === part),
  );
  return [...starts, ...checks].every(({ command }) => holds(split, toolOf(command)));
}
