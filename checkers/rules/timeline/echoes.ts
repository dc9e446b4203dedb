// What the agent's own echoes say, and the values that the shell filled into them.
import type { Action } from "./timeline.js";

export interface Echo {
  step: Action;
  /** As the output has it. */
  line: string;
  /** The agent's fixed words. */
  label: string;
  /** The expansions as written, and what each gave. */
  source: string;
  values: string[];
  isExitCode: boolean;
}

export const EXPANSION = /\$\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)|\$\{[^}]*\}|\$[\w?!]+|`[^`]*`|%[sd]/g;
/** A figure for the next look to be held against: "expected: 40". */
const SETS_TARGET = /\b(?:expect\w*|want\w*|should|before)\b.*\d/i;
const MAX_HOLES = 4;
const MAX_LINE = 200;

export function saidBy({ program, args, input }: Action): string[] {
  const text = program === "cat" ? input : args.filter((arg) => !/^-[neE]+$/.test(arg)).join(" ");
  return text.split(/\n|\\n/).flatMap((line) => line.trim() || []);
}

function filled(step: Action, lines: string[]): Echo | undefined {
  const template = (step.program === "printf" ? (saidBy(step)[0] ?? "") : saidBy(step).join(" ")).slice(0, 1000);
  const holes = template.match(EXPANSION) ?? [];
  const fixed = template.split(EXPANSION);
  const label = fixed.join(" ");
  if (holes.length === 0 ? !SETS_TARGET.test(label) : holes.length > MAX_HOLES || label.trim() === "") return undefined;
  const pattern = new RegExp(`^${fixed.map((part) => part.replace(/[^\w\s]/g, "\\$&")).join("(.*?)")}$`);
  const line = lines.findLast((one) => one.length < MAX_LINE && pattern.test(one.trim()));
  const values = (pattern.exec(line?.trim() ?? "") ?? []).slice(1).map((value) => value.trim());
  const source = step.args.join(" ");
  return line === undefined
    ? undefined
    : { step, line, label, source, values, isExitCode: /\$\?|PIPESTATUS/i.test(source) };
}

/** The echoes with something filled in, or with a figure to meet, that were printed among the lines. */
export function filledEchoes(steps: Action[], lines: string[]): Echo[] {
  return steps
    .filter(({ purpose, piped, captured, out }) => purpose.role === "say" && !piped && !captured && !out)
    .flatMap((step) => filled(step, lines.slice(-40)) ?? []);
}
