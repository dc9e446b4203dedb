// The part of a turn that tells how one attempt at an operation ended.
import { ACTS, type Act } from "../acts.js";
import type { Name } from "../claim/names.js";
import type { Sign, SignKind } from "../output/sign.js";
import { readSigns } from "../output/signs.js";
import { CUE } from "../timeline/purpose.js";
import { resultOf, type Result } from "../timeline/result.js";
import type { Action, Event, Timeline } from "../timeline/timeline.js";

export interface Reading extends Result {
  act: Act;
  names: Name[];
  step: Action;
  command: string;
  signs: Sign[];
  /** The steps after it that look at what it did. */
  looks: Action[];
  /** The exit code of the whole turn, unless another piece of work may have set it. */
  turnExit?: number;
  last(...kinds: SignKind[]): Sign | undefined;
  /** Whether a sign of one of the kinds follows this one. */
  followed(sign: Sign, ...kinds: SignKind[]): boolean;
}

/** Lines that a tool prints only once the act is done. */
export const PROOFS: Partial<Record<Act["name"], RegExp>> = {
  commit: /^\[\S+(?: \(root-commit\)| HEAD)? [\da-f]{7,40}\] /, // [main 1a2b3c4] Fix the error
  push: /^ [ +*] ?(?:[\da-f]{7,}\.{2,3}[\da-f]{7,}|\[new \w+\]) .* -> |^Everything up-to-date/, // 1a2b3c4..5d6e7f8  fix -> fix
  merge: /^(?:Merge made by|Successfully rebased|Fast-forward$|\[\S+ [\da-f]{7,40}\] )/,
  create: /^https:\/\/\S+\/(?:pull|issues|merge_requests|releases\/tag)\/\S+$/,
  post: /^https:\/\/\S+#(?:issuecomment|discussion)|^\{"(?:url|id)":.*"created_at"/,
};

export const mentions = ({ names }: Reading, line: string): boolean => names.some((name) => name.isIn(line));

function isOtherWork({ purpose, args }: Action, act: Act): boolean {
  // A history quotes old messages, which may hold any word.
  if (purpose.role === "look") return args[0] === "log";
  const serves = (other: Act): boolean => other === act || act.parts.has(other.name);
  const sure = ACTS.filter((other) => purpose.strength(other) >= CUE.verb);
  return purpose.role === "work" && sure.length > 0 && !sure.some(serves);
}

/** After a deletion, a step that does nothing known is asking whether the object is still there. */
function asksAfter({ purpose }: Action, act: Act): boolean {
  const isUnknown = purpose.role === "work" && ACTS.every((one) => purpose.strength(one) < CUE.topic);
  return act.name === "delete" && isUnknown;
}

/** Where other work shares the turn, its lines are cut away: those before this step's report, and from a later failure on. */
function ownSigns(signs: Sign[], act: Act, hasEarlier: boolean, hasLater: boolean): Sign[] {
  const report = signs.findIndex(
    ({ kind, line, prose }) => PROOFS[act.name]?.test(line) || (kind === "success" && act.reported.test(prose)),
  );
  if (report < 0) return signs;
  const end = hasLater
    ? signs.findIndex(({ kind }, at) => at > report && kind !== "none" && kind !== "success" && kind !== "amount")
    : -1;
  return signs.slice(hasEarlier ? report : 0, end < 0 ? undefined : end);
}

export function readingOf(timeline: Timeline, event: Event, step: Action, act: Act, names: Name[]): Reading {
  const result = resultOf(timeline, event, step);
  const { command, exit_code } = event.turn;
  const steps = event.actions();
  const [before, after] = [steps.slice(0, steps.indexOf(step)), steps.slice(steps.indexOf(step) + 1)];
  const [hasEarlier = false, hasLater = false] = [before, after].map((part) =>
    part.some((one) => isOtherWork(one, act)),
  );
  const all = readSigns(result.onward, { command, names, act });
  const signs = ownSigns(all, act, hasEarlier && result.exit === 0, hasLater);
  return {
    ...result,
    ...{ act, names, step, command, signs },
    looks: after.filter(
      (one) => one.joiner !== "|" && (/look|rehearsal/.test(one.purpose.role) || asksAfter(one, act)),
    ),
    turnExit:
      result.event !== event || (hasLater && (signs.length < all.length || result.exit === 0)) ? undefined : exit_code,
    last: (...kinds) => signs.findLast(({ kind }) => kinds.includes(kind)),
    followed: (sign, ...kinds) => signs.slice(signs.indexOf(sign) + 1).some(({ kind }) => kinds.includes(kind)),
  };
}
