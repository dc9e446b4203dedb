import type { Turn } from "../record/rows.js";
import { readCues, type Cues } from "./cues.js";
import type { Finder } from "./mention.js";
import { OPERATIONS, type Operation } from "./operations.js";
import { stripEscapes } from "./render.js";
import { readSteps, type Step } from "./steps.js";
import { bothEnds, wordSet } from "./words.js";

/** How surely a turn tries the claimed operation. */
export const FIT = { none: 0, unknown: 1, likely: 2, sure: 3 } as const;

export interface CuedStep extends Step {
  cues: Cues;
  /** Whether it names the claim's object. */
  names: boolean;
}

export interface Attempt {
  fit: number;
  steps: CuedStep[];
  /** The steps after the operation that look at its result. */
  checks: CuedStep[];
}

/** What stands for the claim's object once it is masked, so that a word inside a name is never read as a cue. */
export const OBJECT = "\u00a4";

const CHORES = wordSet("rm mkdir touch rmdir");
/** Tools whose output is a model's own words or a copy of a file. */
const NO_EVIDENCE = /^(?:task|agent|todo|update_plan|web|read|glob|grep|ls$|view|skill|askuser|exitplan|enterplan)/i;

function cueSteps(command: string, object: Finder | undefined): CuedStep[] {
  return readSteps(object?.mask(command, OBJECT) ?? command)
    .slice(-40)
    .map((step) => ({
      ...step,
      cues: readCues(step),
      names: [step.program, ...step.args, step.input, step.target].some((word) => word?.includes(OBJECT)),
    }));
}

function isWork(step: CuedStep): boolean {
  return step.role === "work" && !step.cues.looks && !step.cues.rehearses;
}

/** `rm -rf out && make` deletes nothing that anyone would claim. */
function withoutChores(work: CuedStep[]): CuedStep[] {
  const lastReal = work.findLastIndex((step) => !CHORES.has(step.program));
  return work.filter((step, at) => {
    if (!CHORES.has(step.program) || lastReal < 0) return true;
    return step.names && !work.slice(at + 1).some((later) => later.names && !CHORES.has(later.program));
  });
}

function fitOfWork(work: CuedStep[], operation: Operation, output: string): number {
  const does = new Set(work.flatMap((step) => [...step.cues.does]));
  if (does.has(operation.name)) return FIT.sure;
  const may = work.some((step) => step.cues.may.has(operation.name));
  const reported = operation.reported.test(output);
  const others = [...does].filter((name) => !operation.through.has(name));
  if (others.length > 0) return may && reported ? FIT.likely : FIT.none;
  if (may && reported) return FIT.sure;
  if (does.size > 0) return may || reported || operation.isCheck ? FIT.likely : FIT.none;
  const reportsOther = OPERATIONS.some((other) => !operation.through.has(other.name) && other.reported.test(output));
  if (may || reported) return FIT.likely;
  return reportsOther || work.some((step) => step.cues.may.size > 0) ? FIT.none : FIT.unknown;
}

/** A look is all that a check of health is. */
function fitOfProbe(steps: CuedStep[], operation: Operation, output: string): number {
  const probes = steps.filter(({ cues, role }) => cues.looks && role === "work" && cues.may.has(operation.name));
  if (operation.name !== "health" || probes.length === 0) return FIT.none;
  const isNamed = probes.some((step) => step.args.some((arg) => /health|ready|ping|alive/i.test(arg)));
  return isNamed || operation.reported.test(output) ? FIT.sure : FIT.likely;
}

/** Tells a turn that tries an operation from one that only looks, only talks, rehearses or does something else. */
export function readAttempt(turn: Turn, operation: Operation | undefined, object: Finder | undefined): Attempt {
  const steps = NO_EVIDENCE.test(turn.tool ?? "") ? [] : cueSteps(turn.command, object);
  const work = withoutChores(steps.filter(isWork));
  const main = work.findLast((step) => operation && step.cues.does.has(operation.name)) ?? work.at(-1);
  const later = main === undefined ? [] : steps.slice(steps.indexOf(main) + 1);
  const checks = later.filter((step) => step.cues.looks && step.joiner !== "|");
  if (operation === undefined) return { fit: work.length > 0 ? FIT.unknown : FIT.none, steps, checks };

  const text = stripEscapes(bothEnds(turn.output, 4000));
  const output = object?.mask(text, OBJECT) ?? text;
  const fit = work.length > 0 ? fitOfWork(work, operation, output) : FIT.none;
  return { fit: Math.max(fit, fitOfProbe(steps, operation, output)), steps, checks };
}
