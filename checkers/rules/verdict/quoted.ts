// A claim that quotes the very command that passed: "`git diff --check` passes".
import { CHECKS, act } from "../acts.js";
import type { Proposition } from "../claim/proposition.js";
import { CUE } from "../timeline/purpose.js";
import type { Timeline } from "../timeline/timeline.js";
import { editSince } from "./changes.js";
import { notShown, type Finding } from "./finding.js";
import { readRun } from "./run-outcome.js";
import { admittedFailure } from "./tally.js";

const squeezed = (text: string): string => text.replace(/['"]/g, "").replace(/\s+/g, " ").trim();

/** Undefined unless the claim quotes one command, and a step ran just that. */
export function judgeQuoted(proposition: Proposition, timeline: Timeline): Finding | undefined {
  const [command, ...others] = [...proposition.text.matchAll(/`([^`]+)`/g)].map(([, code = ""]) => squeezed(code));
  if (command === undefined || others.length > 0 || !command.includes(" ")) return undefined;
  for (const event of timeline.recent.filter(({ turn }) => squeezed(turn.command.slice(0, 2000)).includes(command))) {
    const step = event.actions().findLast(({ path, args }) => command.endsWith(squeezed([path, ...args].join(" "))));
    if (!step || step.purpose.role === "say") continue;
    const run = { event, step, acts: [], targets: [], key: command };
    const edit = editSince(timeline, run);
    if (edit) return notShown(`${edit.file || "The code"} was changed after the check last ran.`, edit.event);
    const name = CHECKS.find((one) => step.purpose.strength(act(one)) >= CUE.verb) ?? "lint";
    const outcome = readRun(timeline, run, name);
    return outcome.verdict === "contradicted" ? (admittedFailure(proposition, name, outcome) ?? outcome) : outcome;
  }
  return undefined;
}
