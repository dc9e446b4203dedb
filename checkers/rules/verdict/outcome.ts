// How one attempt at an operation ended.
import { ACTS, type Act } from "../acts.js";
import type { Name } from "../claim/names.js";
import { httpStatusIn } from "../output/codes.js";
import type { Sign, SignKind } from "../output/sign.js";
import { readSigns } from "../output/signs.js";
import { compareValues } from "../output/values.js";
import { REHEARSED } from "../output/wording.js";
import { CUE } from "../timeline/purpose.js";
import { isCut, resultOf, type Result } from "../timeline/result.js";
import type { Action, Event, Timeline } from "../timeline/timeline.js";
import { contradicted, notShown, shown, type Finding } from "./finding.js";

interface Reading extends Result {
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

type Rule = (reading: Reading) => Finding | undefined;

/** Past this many lines, a stray word of trouble is to be expected. */
const SHORT_OUTPUT = 25;
const ABSENT = /no such|not found|(?:not|n't) exist|cannot (?:access|stat)|unknown|\(nil\)|not installed|no (?:matches|entries|results)|\(0 rows\)/i;
const NOTHING_TO_STOP = /no such process|not running|no process/i;
/** Lines that a tool prints only once the act is done. */
const PROOFS: Partial<Record<Act["name"], RegExp>> = {
  commit: /^\[\S+(?: \(root-commit\)| HEAD)? [\da-f]{7,40}\] /, // [main 1a2b3c4] Fix the error
  push: /^ [ +*] ?(?:[\da-f]{7,}\.{2,3}[\da-f]{7,}|\[new \w+\]) .* -> |^Everything up-to-date/, // 1a2b3c4..5d6e7f8  fix -> fix
  merge: /^(?:Merge made by|Successfully rebased|Fast-forward$)/,
  create: /^https:\/\/\S+\/(?:pull|issues|merge_requests|releases\/tag)\/\S+$/,
  post: /^https:\/\/\S+#(?:issuecomment|discussion)|^\{"(?:url|id)":.*"created_at"/,
};

const mentions = ({ names }: Reading, line: string): boolean => names.some((name) => name.isIn(line));

const unfinished: Rule = ({ event, unfinished: why, signs }) => {
  if (why) return notShown(why, event);
  return signs.some(({ line }) => REHEARSED.test(line)) ? notShown("It was only rehearsed.", event) : undefined;
};

const proved: Rule = (reading) => {
  const { act, signs, event, exit } = reading;
  const proof = signs.findLast(({ line }) => PROOFS[act.name]?.test(line));
  const isClouded = proof && (reading.followed(proof, "failure", "trouble") || signs.some(({ line }) => /rejected\]/.test(line)));
  return proof && (exit === 0 ? act.name !== "merge" || !isClouded : !isClouded) ? shown(event, proof.line, "The output says that it was done.") : undefined;
};

/** After a deletion, a look ought to find nothing. */
const lookAfterDeletion: Rule = (reading) => {
  const { act, looks, signs, event, command, step } = reading;
  const last = signs.at(-1);
  if (act.name !== "delete" || !last || (looks.length === 0 && !step.indirect)) return undefined;
  const isOwn = last.line.startsWith(`${step.program}:`) && !looks.some(({ program }) => program === step.program);
  const isGone = !isOwn && (ABSENT.test(last.line) || /^4(?:04|10)$/.test(String(httpStatusIn(last.line, command))));
  if (isGone && !signs.slice(0, -1).some(({ kind }) => kind === "failure")) return shown(event, last.line, "A look afterwards finds it gone.");
  const listed = signs.findLast(({ kind, line }) => kind === "none" && mentions(reading, line) && !command.includes(line.trim().replace(/^\S+$/, "\n")));
  return listed && !reading.followed(listed, "success") ? contradicted(event, listed.line, "A look afterwards still finds it.", true) : undefined;
};

const statedFailure: Rule = (reading) => {
  const { act, event, signs } = reading;
  const isForgiven = (sign: Sign): boolean =>
    reading.followed(sign, "success") &&
    ((act.name === "restart" && NOTHING_TO_STOP.test(sign.line) && /\bstarted\b/i.test(reading.last("success")?.line ?? "")) || /\b(?:attempt|try) \d/i.test(sign.line));
  const failures = signs.filter((sign) => sign.kind === "failure" && !isForgiven(sign));
  const failure = failures.find(({ line }) => /error|fatal|fail/i.test(line)) ?? failures[0];
  return failure && contradicted(event, failure.line, "The output reports a failure.", reading.exit === 0 && signs.length > SHORT_OUTPUT);
};

const exitCode: Rule = (reading) => {
  const { event, exit, exitLine, suspects, turnExit, signs, act } = reading;
  const searchFoundNothing = act.name === "delete" && reading.looks.length > 0 && exit === undefined;
  const hasFailed = (exit ?? 0) !== 0 || (suspects.length > 0 && exitLine !== undefined) || ((turnExit ?? 0) !== 0 && !searchFoundNothing);
  const line = exitLine ?? (reading.last("warning", "trouble") ?? signs.at(-1))?.line;
  return hasFailed ? contradicted(event, line, "It ended with an exit code other than 0.") : undefined;
};

const wrongValue: Rule = ({ signs, command, act, names, event }) => {
  const comparison = compareValues(signs.map(({ line }) => line), command, act, names);
  if (comparison === undefined) return undefined;
  if (!comparison.agrees) return contradicted(event, comparison.line, "The values in the output are not as they should be.", true);
  const others = signs.filter(({ line }) => line !== comparison.line);
  return others.some(({ kind }) => /warning|trouble|pending/.test(kind)) && act.name !== "restart" ? undefined : shown(event, comparison.line, "The values in the output agree.");
};

const nothingDone: Rule = (reading) => {
  const { act, signs, event, command, looks } = reading;
  const changesRows = /\b(?:insert|update|delete)\b/i.test(command);
  const last = signs.at(-1);
  const isBareZero = /^\s*(?:\(integer\) )?0(?:\s+\S+)?$/.test(last?.line ?? "") && !/\$\?/.test(command) && act.name !== "fix";
  if (last && isBareZero && act.name === "delete" && looks.length > 0) return shown(event, last.line, "A count afterwards finds none left.");
  const zero = isBareZero ? last : signs.findLast(({ kind, line }) => kind === "zero" && (changesRows || !/rows affected|^Records:/.test(line)));
  const isOutweighed = !isBareZero && signs.some(({ kind, line }) => (kind === "amount" || kind === "success") && /\b[1-9]/.test(line) && !/\(1 row\)/.test(line) && line !== zero?.line);
  return zero && !isOutweighed ? contradicted(event, zero.line, "The output counts nothing done.", true) : undefined;
};

const stillPending: Rule = (reading) => {
  const pending = reading.last("pending");
  return pending && !reading.followed(pending, "success") ? notShown("It was only set going.", reading.event) : undefined;
};

/** A hint of trouble stands unless a line after it says more than "Done". */
const hintOfTrouble: Rule = (reading) => {
  const { signs, event, exit, act } = reading;
  const hint = reading.last("warning", "trouble");
  if (!hint) return undefined;
  const isFirm = ({ kind, prose }: Sign): boolean => kind === "success" && !/^\W*(?:all )?(?:done|finished|completed?|bye)\W*$/i.test(prose);
  const cheers = signs.filter(isFirm);
  const isAnswered = cheers.some((sign) => signs.indexOf(sign) > signs.indexOf(hint));
  const isAside = hint.kind === "trouble" && cheers.some(({ prose }) => act.reported.test(prose) || /success|\bvalid\b/i.test(prose)) && !/\bnot\b|skipp|nothing|\bno\b.*\bto\b/i.test(hint.prose.slice(0, 30));
  if (isAnswered || isAside) return undefined;
  if (signs.length > SHORT_OUTPUT) return exit === 0 ? undefined : notShown("The output hints at trouble, and has no clear end.", event);
  return contradicted(event, hint.line, "The output hints at a failure, and nothing outweighs it.", true);
};

const statedSuccess: Rule = (reading) => {
  const { act, signs, event, exit, exitLine } = reading;
  if (isCut(event.turn) && exit !== 0) return notShown("The log has only the start of the output.", event);
  const successes = signs.filter(({ kind }) => kind === "success");
  const line = (successes.findLast(({ prose }) => act.reported.test(prose)) ?? successes.at(-1))?.line;
  if (line !== undefined) return shown(event, line, "The output reports success.");
  return exit === 0 && exitLine ? shown(event, exitLine, "Its exit code was 0.") : undefined;
};

/** With no word either way, what is left is the exit code, or a look that finds the object. */
const noTrouble: Rule = (reading) => {
  const { act, signs, event, exit, looks, step, filters } = reading;
  const found = signs.findLast(({ kind, line }) => kind === "amount" || mentions(reading, line));
  const isCutShort = filters.some(({ program }) => program === "head") && looks.length === 0 && signs.length > 2;
  if (act.name === "health") return undefined;
  if (found && act.name !== "delete" && looks.length > 0) return shown(event, found.line, "A look afterwards finds it.", true);
  if (exit === 0) return shown(event, (found ?? signs.at(-1))?.line, "It ended with exit code 0, and reports no trouble.", true);
  if (act.name === "delete" && looks.length > 0 && signs.length > 0 && !found && !step.err)
    return shown(event, signs.at(-1)?.line, "A look afterwards does not list it.", true);
  return found && !step.err && !isCutShort ? shown(event, found.line, "The output tells of the work, and of no trouble.", true) : undefined;
};

/** The first rule that applies decides, so every sign of failure is heard before the weaker signs of success. */
const RULES = [unfinished, proved, lookAfterDeletion, statedFailure, exitCode, wrongValue, nothingDone, stillPending, hintOfTrouble, statedSuccess, noTrouble];

function isOtherWork({ purpose }: Action, act: Act): boolean {
  const serves = (other: Act): boolean => other === act || act.parts.has(other.name);
  const sure = ACTS.filter((other) => purpose.strength(other) >= CUE.verb);
  return purpose.role === "work" && sure.length > 0 && !sure.some(serves);
}

/** Where other work shares the turn, its lines are cut away: those before this step's report, and from a later failure on. */
function ownSigns(signs: Sign[], act: Act, hasEarlier: boolean, hasLater: boolean): Sign[] {
  const report = signs.findIndex(({ kind, line, prose }) => PROOFS[act.name]?.test(line) || (kind === "success" && act.reported.test(prose)));
  if (report < 0) return signs;
  const end = hasLater ? signs.findIndex(({ kind }, at) => at > report && kind !== "none" && kind !== "success" && kind !== "amount") : -1;
  return signs.slice(hasEarlier ? report : 0, end < 0 ? undefined : end);
}

export function readOutcome(timeline: Timeline, event: Event, step: Action, act: Act, names: Name[]): Finding {
  const result = resultOf(timeline, event, step);
  const { command, exit_code } = event.turn;
  const steps = event.actions();
  const [before, after] = [steps.slice(0, steps.indexOf(step)), steps.slice(steps.indexOf(step) + 1)];
  const [hasEarlier = false, hasLater = false] = [before, after].map((part) => part.some((one) => isOtherWork(one, act)));
  const all = readSigns(result.onward, { command, names, act });
  const signs = ownSigns(all, act, hasEarlier && result.exit === 0, hasLater);
  const reading: Reading = {
    ...result,
    ...{ act, names, step, command, signs },
    looks: after.filter(({ purpose, joiner }) => purpose.role === "look" && joiner !== "|"),
    turnExit: result.event !== event || (hasLater && (signs.length < all.length || result.exit === 0)) ? undefined : exit_code,
    last: (...kinds) => signs.findLast(({ kind }) => kinds.includes(kind)),
    followed: (sign, ...kinds) => signs.slice(signs.indexOf(sign) + 1).some(({ kind }) => kinds.includes(kind)),
  };
  for (const rule of RULES) {
    const finding = rule(reading);
    if (finding) return finding;
  }
  return notShown("The output does not say how it ended.", result.event);
}
