// Which turns try an operation, and how sure that is.
import { ACTS, act, type Act } from "../acts.js";
import type { Name } from "../claim/names.js";
import { words } from "../text.js";
import { scriptOf } from "../timeline/edits.js";
import { CUE, INTERPRETER, readPurpose, type Purpose } from "../timeline/purpose.js";
import type { Action, Event } from "../timeline/timeline.js";

/** `unknown` is work that points to no operation at all. */
export const FIT = { none: 0, unknown: 1, likely: 2, sure: 3 } as const;

export interface Attempt {
  event: Event;
  step: Action;
  fit: number;
}

/** A word inside the object's name says nothing of the step: `rm build-cache` is no build. */
export function purposeWithout(step: Action, names: Name[]): Purpose {
  const mask = (text: string): string => names.reduce((masked, name) => name.mask(masked), text.slice(0, 2000));
  if (names.length === 0 || step.path === "") return step.purpose;
  return readPurpose({
    ...step,
    program: mask(step.program),
    args: step.args.map(mask),
    input: mask(step.input),
    out: step.out && mask(step.out),
  });
}

function rivalStrength(purpose: Purpose, claimed: Act): number {
  const rivals = ACTS.filter((other) => other !== claimed && !claimed.parts.has(other.name) && other.name !== "health");
  return Math.max(...rivals.map((other) => purpose.strength(other)));
}

/** Sub-commands that inspect, fetch or undo. With one of these, a tool is not doing what it is known for. */
const OTHERWISE =
  words(`validate verify check checkconf download restore extract revert rollback downgrade undo down stop pause
  suspend disable policy`);
const STOPS = /^(?:p?kill|killall|stop|shutdown|quit|down)$/;

export function doesOtherwise({ commands }: Purpose, claimed: Act): boolean {
  const isOwn = (word: string): boolean => [claimed.verbs, claimed.topics, claimed.means].some((set) => set.has(word));
  const first = commands.find((word) => OTHERWISE.has(word) || isOwn(word));
  return (
    first !== undefined &&
    !isOwn(first) &&
    !/^(?:fix|health|test)$/.test(claimed.name) &&
    !commands.some((word) => claimed.verbs.has(word) && word !== "migrate")
  );
}

/** A stop is half of a restart. It is a whole one if other work follows it. */
function restartFit(step: Action, steps: Action[], fit: number): number {
  if (
    fit === FIT.sure ||
    step.purpose.role !== "work" ||
    ![step.program, ...step.purpose.commands].some((word) => STOPS.test(word))
  )
    return fit;
  const isFollowed = steps
    .slice(steps.indexOf(step) + 1)
    .some(
      ({ purpose, captured }) => purpose.role === "work" && !captured && purpose.strength(act("delete")) < CUE.verb,
    );
  return isFollowed ? FIT.sure : step.purpose.commands.includes("stop") && steps.length === 1 ? FIT.none : fit;
}

function fitOf(step: Action, purpose: Purpose, claimed: Act): number {
  const own = purpose.strength(claimed);
  const rival = rivalStrength(purpose, claimed);
  const probes =
    claimed.name === "health" &&
    purpose.role === "look" &&
    !/^(?:cat|grep|rg|head|tail|sed|awk|jq|ls|find|cut|sort|wc)$/.test(step.program);
  if (
    claimed.name === "health" &&
    own < CUE.verb &&
    /check-?(?:conf|zone)|^\S+ validate\b|configtest/.test([step.program, ...step.args].join(" "))
  )
    return FIT.none;
  if (probes && own === 0) return FIT.unknown;
  if (purpose.role !== "work" && !probes) return FIT.none;
  if (
    claimed.name !== "delete" &&
    purpose.strength(act("delete")) >= CUE.verb &&
    (own < CUE.verb || claimed.name === "push")
  )
    return FIT.none;
  if (doesOtherwise(purpose, claimed)) return FIT.none;
  if (own >= CUE.verb) return FIT.sure;
  if (rival >= CUE.verb ? own < CUE.topic : rival > own + CUE.means) return FIT.none;
  if (own > 0)
    return rival > own || (INTERPRETER.test(step.program) && own < CUE.topic && scriptOf(step, () => "") !== "")
      ? FIT.unknown
      : FIT.likely;
  const part = Math.max(
    0,
    ...ACTS.filter(({ name }) => claimed.parts.has(name) && name !== "health").map((one) => purpose.strength(one)),
  );
  return rival >= CUE.topic || part >= CUE.verb ? FIT.none : FIT.unknown;
}

/** The step of this event that most surely tries the operation. */
export function attemptIn(event: Event, claimed: Act, names: Name[]): Attempt | undefined {
  const steps = event.actions().map((step) => {
    const purpose = purposeWithout(step, names);
    const fit = fitOf(step, purpose, claimed);
    return { step, purpose, fit: claimed.name === "restart" ? restartFit(step, event.actions(), fit) : fit };
  });
  const fit = Math.max(FIT.none, ...steps.map((one) => one.fit));
  const best = steps.filter((one) => one.fit === fit);
  const isNamed = ({ step }: { step: Action }): boolean => names.some((name) => name.isIn(step.args.join(" ")));
  const chosen = best.find(isNamed) ?? best[0];
  // A turn that surely does something else does this only if it surely does both.
  const doesOther = steps.some(
    (one) =>
      one.fit === FIT.none &&
      one.purpose.role !== "look" &&
      rivalStrength(one.purpose, claimed) >= CUE.verb &&
      one.purpose.role !== "say",
  );
  const isRehearsed = steps.some(({ purpose }) => purpose.role === "rehearsal");
  const isDoubtful =
    (doesOther && (fit < FIT.likely || claimed.name === "health" || (chosen && !isNamed(chosen)))) || isRehearsed;
  return !chosen || fit === FIT.none || (fit < FIT.sure && isDoubtful) ? undefined : { event, step: chosen.step, fit };
}
