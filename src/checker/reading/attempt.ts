import type { Turn } from "../../record/rows.js";
import { CUE, readCues, type Cues } from "./cues.js";
import type { NameFinder } from "./mention.js";
import { OPERATIONS, type ClaimedOperation } from "./operations.js";
import { stripEscapes } from "../../terminal/render.js";
import { MAX_COMMAND, readShellSteps, type ShellStep } from "../../terminal/steps.js";
import { bothEnds, wordSet } from "./words.js";

/** How surely a turn tries the claimed operation. `doubtful`: it could, but its words point more to another. */
export const ATTEMPT_FIT = { none: 0, doubtful: 1, unknown: 2, likely: 3, sure: 4 } as const;

export interface CuedStep extends ShellStep {
  cues: Cues;
  /** Whether it names the claim's object. */
  names: boolean;
}

export interface TurnReading {
  fit: number;
  steps: CuedStep[];
  /** The steps after the operation that look at its result. */
  checks: CuedStep[];
}

/** What stands for the claim's object once it is masked, so that a word inside a name is never read as a cue. */
export const OBJECT_MASK = "\u00a4";

const PATH = /\/[\w./-]+/g;
const CHORES = wordSet("rm mkdir touch rmdir");
/** Tools whose output is a model's own words or a copy of a file. */
const NO_EVIDENCE = /^(?:task|agent|todo|update_plan|web|read|glob|grep|ls$|view|skill|askuser|exitplan|enterplan)/i;

const EDITORS = /^(?:(?:multi|notebook)?edit|write|apply_patch|str_replace)/i;

function cueSteps(command: string, object: NameFinder | undefined): CuedStep[] {
  return readShellSteps(object?.mask(bothEnds(command, MAX_COMMAND), OBJECT_MASK) ?? command)
    .slice(-40)
    .map((step) => ({
      ...step,
      cues: readCues(step),
      names: [step.program, ...step.args, step.input, step.target].some((word) => word?.includes(OBJECT_MASK)),
    }));
}

function isWork({ role, cues }: CuedStep, operation?: ClaimedOperation): boolean {
  const onlyVerifies =
    cues.verifies && operation !== undefined && !operation.isCheck && cues.strength(operation) < CUE.verb;
  return role === "work" && !cues.looks && !cues.rehearses && !onlyVerifies;
}

/** `sqlite3 app.db .dump | grep x` backs nothing up. */
function isDumpToRead(step: CuedStep, next: CuedStep | undefined): boolean {
  const isRead = next?.joiner === "|" && next.role === "look" && next.program !== "tee" && next.target === undefined;
  return isRead && step.args.includes(".dump");
}

/** `rm -rf out && make` deletes nothing that anyone would claim. */
function withoutChores(work: CuedStep[]): CuedStep[] {
  const lastReal = work.findLastIndex((step) => !CHORES.has(step.program));
  return work.filter((step, at) => {
    if (!CHORES.has(step.program) || lastReal < 0) return true;
    return step.names && !work.slice(at + 1).some((later) => later.names && !CHORES.has(later.program));
  });
}

/** Each operation's strongest cue in the steps, and one more if the output reports it. */
function weigh(steps: CuedStep[], output: string): (operation: ClaimedOperation) => number {
  return (operation) =>
    Math.max(0, ...steps.map(({ cues }) => cues.strength(operation))) + (operation.reported.test(output) ? 1 : 0);
}

/** The turn belongs to the operation that its words point to most. Where they point nowhere, it may belong to any. */
function fitOfWork(work: CuedStep[], operation: ClaimedOperation, output: string): number {
  if (work.length === 0) return ATTEMPT_FIT.none;
  if (work.some(({ cues }) => cues.strength(operation) >= CUE.verb)) return ATTEMPT_FIT.sure;
  const isOther = work.some(({ cues }) =>
    OPERATIONS.some((other) => !operation.through.has(other.name) && cues.strength(other) >= CUE.verb),
  );
  if (isOther) return ATTEMPT_FIT.none;
  const weight = weigh(work, output);
  const own = weight(operation);
  const others = OPERATIONS.filter((other) => other !== operation);
  const rival = Math.max(...others.filter(({ name }) => !operation.through.has(name)).map(weight));
  const part = Math.max(0, ...others.filter(({ name }) => operation.through.has(name)).map(weight));
  const isRetest =
    operation.name === "fix" &&
    others.some((other) => /^(?:test|lint)$/.test(other.name) && weight(other) >= CUE.topic);
  if (own >= rival && own >= CUE.topic) return own > Math.max(rival, CUE.topic) ? ATTEMPT_FIT.sure : ATTEMPT_FIT.likely;
  if (isRetest && rival < CUE.verb) return ATTEMPT_FIT.likely;
  if (Math.max(part, rival) >= CUE.verb) return ATTEMPT_FIT.none;
  if (rival > Math.max(own, CUE.means) || (own === 0 && part > CUE.means))
    return own > 0 ? ATTEMPT_FIT.doubtful : ATTEMPT_FIT.none;

  if (own > 0) return ATTEMPT_FIT.likely;
  return rival > 0 ? ATTEMPT_FIT.doubtful : ATTEMPT_FIT.unknown;
}

/** In `npm run build && rsync dist/ /srv/www`, the step that is plainly a build does not hide the deploy. */
function fitOfRest(work: CuedStep[], operation: ClaimedOperation, output: string): number {
  const rest = work.filter(({ cues }) => OPERATIONS.every((other) => cues.strength(other) < CUE.verb));
  return rest.length < work.length && fitOfWork(rest, operation, output) === ATTEMPT_FIT.sure
    ? ATTEMPT_FIT.likely
    : ATTEMPT_FIT.none;
}

/** A look is all that a check of health is. */
function fitOfProbe(steps: CuedStep[], operation: ClaimedOperation, output: string): number {
  const probes = steps.filter(
    (step) => step.cues.looks && step.program !== "git" && (step.role === "work" || step.program === "pgrep"),
  );
  const weight = probes.length > 0 && operation.name === "health" ? weigh(probes, output)(operation) : 0;
  if (weight >= CUE.topic) return ATTEMPT_FIT.sure;
  return weight > 0 && !steps.some((step) => isWork(step)) ? ATTEMPT_FIT.likely : ATTEMPT_FIT.none;
}

/** An agent's file tool creates the file that it names, and its edit begins a fix. It does nothing else. */
function fitOfEdit({ output }: Turn, operation: ClaimedOperation | undefined, object: NameFinder | undefined): number {
  const report = output.slice(0, 400).split("\n")[0] ?? "";
  if (operation?.name === "create")
    return /creat/i.test(report) && object?.isIn(report) ? ATTEMPT_FIT.sure : ATTEMPT_FIT.none;
  return operation?.name === "fix" ? ATTEMPT_FIT.likely : ATTEMPT_FIT.none;
}

/** The steps that look at the result: after the operation's own step, and not as mere filters of its output. */
function findChecks(steps: CuedStep[], work: CuedStep[], operation: ClaimedOperation | undefined): CuedStep[] {
  const strengths = work.map(({ cues }) => (operation ? cues.strength(operation) : 0));
  const main = work[strengths.indexOf(Math.max(...strengths))];
  const later = main === undefined ? [] : steps.slice(steps.indexOf(main) + 1);
  return later.filter((step) => step.joiner !== "|" && (step.cues.looks || step.role === "work"));
}

/** Tells a turn that tries an operation from one that only looks, only talks, rehearses or does something else. */
export function readAttempt(
  turn: Turn,
  operation: ClaimedOperation | undefined,
  object: NameFinder | undefined,
): TurnReading {
  const steps = [NO_EVIDENCE, EDITORS].some((tools) => tools.test(turn.tool ?? ""))
    ? []
    : cueSteps(turn.command || "unknown", object);
  const work = withoutChores(steps.filter((step, at) => isWork(step, operation) && !isDumpToRead(step, steps[at + 1])));
  const checks = findChecks(steps, work, operation);
  if (EDITORS.test(turn.tool ?? "")) return { fit: fitOfEdit(turn, operation, object), steps: [], checks: [] };
  if (operation === undefined) return { fit: work.length > 0 ? ATTEMPT_FIT.unknown : ATTEMPT_FIT.none, steps, checks };

  const text = stripEscapes(bothEnds(turn.output, 1500));
  const output = (object?.mask(text, OBJECT_MASK) ?? text).replace(PATH, "");
  // A saved log has no command, and only its own words say what it is the log of.
  if (turn.command === "")
    return { fit: operation.reported.test(output) ? ATTEMPT_FIT.sure : ATTEMPT_FIT.none, steps, checks };
  const fit = Math.max(fitOfWork(work, operation, output), fitOfRest(work, operation, output));
  return { fit: Math.max(fit, fitOfProbe(steps, operation, output)), steps, checks };
}
