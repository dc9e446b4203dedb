import { renderOutput } from "../checker/reading/index.js";
import { readShellSteps, type ShellStep } from "../terminal/index.js";
import { namesOf } from "./names.js";
import type { Operation, Subject } from "./operations/operation.js";
import { turnText } from "./read.js";

/** What starts another program, and is no part of the operation. */
const LAUNCHERS = [
  /^(?:uv|poetry|pipenv|pdm|hatch) run (?:--\S+ )*/, // uv run pytest
  /^(?:bundle|pnpm|npm|yarn) exec /, // bundle exec rspec
  /^python[\d.]* (?:-[uBb]+ |-W ?\S+ )*(?:-m |(?:\S*\/)?(?=bin\/test\b)|(?:\S*\/)?(?=[\w-]+\.py\b))/, // python tests/runtests.py
  /^(?:node|ruby|bash|sh) (?:\S*\/)?(?=[\w-]+\.(?:js|rb|sh)\b)/, // node scripts/repro.js
];
const GIT_OPTIONS = /^git (?:-[Cc] \S+ |--no-pager )+/;
/** Stands for a space inside one word, so that words can be joined for matching and split again. */
const INNER_SPACE = "\u2423";
const LONGEST_LINE = 1000;

/** A step as one line, from the program that does the work. */
export function stepLine({ program, args }: ShellStep): string {
  const words = [program, ...args].map((word) => word.slice(0, LONGEST_LINE / 4).replace(/\s/g, INNER_SPACE));
  const line = words.join(" ").slice(0, LONGEST_LINE);
  return LAUNCHERS.reduce((rest, launcher) => rest.replace(launcher, ""), line).replace(GIT_OPTIONS, "git ");
}

/** A step of a command that does an operation of the table. */
export interface Match {
  operation: Operation;
  steps: ShellStep[];
  at: number;
  line: string;
  found: RegExpExecArray;
}

/** The command's last such step. An earlier one is seldom what the turn is about. */
export function matchOperation(command: string, operations: readonly Operation[]): Match | undefined {
  const steps = readShellSteps(command);
  const matches = steps.flatMap((step, at) => {
    if (step.role === "say" || step.role === "setup") return [];
    const line = stepLine(step);
    for (const operation of operations) {
      const found = operation.command.exec(line);
      if (found) return [{ operation, steps, at, line, found }];
    }
    return [];
  });
  // Tidying up after a test run does not make the turn a deletion.
  return matches.findLast(({ operation }) => operation.family !== "delete") ?? matches.at(-1);
}

function subjectOf({ operation, steps, at, line, found }: Match, output: string): Subject | undefined {
  if (!operation.find) return found.groups?.object === undefined ? undefined : { text: found.groups.object };
  if (line.length >= LONGEST_LINE) return undefined;
  const args = line.slice(found[0].length).split(" ").slice(1);
  const folder = steps.slice(0, at).findLast(({ program }) => program === "cd")?.args[0];
  return operation.find({ args, folder, lines: renderOutput(output) });
}

export interface Proposal {
  subject: Subject;
  objects: string[];
}

/** The object of a matched operation, if it has exactly one, with a name that can be replaced without harm. */
export function proposeNames(match: Match, turn: { command: string; output: string }): Proposal | undefined {
  const subject = subjectOf(match, turn.output);
  const objects = subject ? namesOf(subject, turnText(turn)) : [];
  if (!subject || objects.length === 0) return undefined;
  const renamesTheTool = match.operation.find !== undefined && objects.some((name) => match.found[0].includes(name));
  return renamesTheTool ? undefined : { subject, objects };
}
