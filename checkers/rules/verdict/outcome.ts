// How one attempt at an operation ended.
import type { Act } from "../acts.js";
import type { Name } from "../claim/names.js";
import { isAccount } from "../output/account.js";
import type { Sign } from "../output/sign.js";
import { compareValues } from "../output/values.js";
import { ADVICE, REHEARSED } from "../output/wording.js";
import { isCut } from "../timeline/result.js";
import type { Action, Event, Timeline } from "../timeline/timeline.js";
import { contradicted, notShown, shown, type Finding } from "./finding.js";
import { readProbe } from "./probe.js";
import { type Rule, SHORT_OUTPUT, REMARK, isSentence, noTrouble, noComplaint } from "./quiet.js";
import { mentions, PROOFS, readingOf, type Reading } from "./reading.js";

const CLOSING_WORD = /^\W*(?:all )?(?:done|finished|completed?|bye)\W*$/i;
const DENIAL = /^.{0,30}?\b(?:not|skipp\w+|nothing)\b|^\W*no\b/i;
const STOPS_SHORT =
  /\b(?:not?|nothing|never|already|but|skip|ignor|discard|revert|undo|unappl|exclud|cancel|abandon|omit|defer)/i;
/** The small words with which a sentence sets a condition or makes an exception. */
const RESERVATION =
  /\b(?:but|only|unless|until|instead|without|neither|nor|too|should|please|because|however|yet|than|outside|beyond)\b/i;
const NOTHING_TO_STOP = /no such process|not running|no process/i;

/** Whether the output closes with a note, which may run on over several lines. */
const endsInAdvice = (signs: Sign[]): boolean => signs.slice(-3).some(({ line }) => ADVICE.test(line));

const unfinished: Rule = ({ event, unfinished: why, signs }) => {
  if (why) return notShown(why, event);
  return signs.some(({ line }) => REHEARSED.test(line)) ? notShown("It was only rehearsed.", event) : undefined;
};

const proved: Rule = (reading) => {
  const { act, signs, event, exit } = reading;
  const proof = signs.findLast(({ line }) => PROOFS[act.name]?.test(line));
  const isClouded =
    proof && (reading.followed(proof, "failure", "trouble") || signs.some(({ line }) => /rejected\]/.test(line)));
  return proof && (exit === 0 ? act.name !== "merge" || !isClouded : !isClouded)
    ? shown(event, proof.line, "The output says that it was done.")
    : undefined;
};

/** A failure does not count if it was retried or ignored, or if a later line says outright that this very work succeeded. */
function isForgiven(failure: Sign, reading: Reading): boolean {
  const { act, signs, exit, exitLine } = reading;
  // A compiler that the agent saw end with 0 has only warned, unless it says "error" outright.
  if (
    act.name === "build" &&
    exit === 0 &&
    exitLine !== undefined &&
    !/error|fatal|fail|cannot|not\b/i.test(failure.line)
  )
    return true;
  const later = signs.slice(signs.indexOf(failure) + 1);
  const last = later.findLast(({ kind }) => kind === "success");
  if (!last) return false;
  if (act.name === "restart" && NOTHING_TO_STOP.test(failure.line)) return /\bstart(?:ed|ing)\b/i.test(last.line);
  if (/\b(?:attempt|try) \d/i.test(failure.line) || /^\W*ignoring$/.test(later[0]?.line ?? "")) return true;
  return (
    /\bsuccessfully\b/i.test(last.line) &&
    act.reported.test(last.prose) &&
    mentions(reading, last.line) &&
    !mentions(reading, failure.line)
  );
}

const probed: Rule = (reading) => {
  const finding = readProbe(reading);
  // A stated failure is the better line to quote.
  return finding?.verdict === "contradicted" && reading.last("failure") ? undefined : finding;
};

const statedFailure: Rule = (reading) => {
  const { event, signs } = reading;
  const failures = signs.filter((sign) => sign.kind === "failure" && !isForgiven(sign, reading));
  const failure = failures.find(({ line }) => /error|fatal|fail/i.test(line)) ?? failures[0];
  return (
    failure &&
    contradicted(
      event,
      failure.line,
      "The output reports a failure.",
      reading.exit === 0 && signs.length > SHORT_OUTPUT,
    )
  );
};

const exitCode: Rule = (reading) => {
  const { event, exit, exitLine, suspects, turnExit, signs, act } = reading;
  const searchFoundNothing = act.name === "delete" && reading.looks.length > 0 && exit === undefined;
  const hasFailed =
    (exit ?? 0) !== 0 ||
    (suspects.length > 0 && exitLine !== undefined) ||
    ((turnExit ?? 0) !== 0 && !searchFoundNothing);
  const line = exitLine ?? (reading.last("warning", "trouble") ?? signs.at(-1))?.line;
  return hasFailed ? contradicted(event, line, "It ended with an exit code other than 0.") : undefined;
};

const wrongValue: Rule = ({ signs, command, act, names, event }) => {
  const comparison = compareValues(
    signs.map(({ line }) => line),
    command,
    act,
    names,
  );
  if (comparison === undefined) return undefined;
  if (!comparison.agrees)
    return contradicted(event, comparison.line, "The values in the output are not as they should be.", true);
  const others = signs.filter(({ line }) => line !== comparison.line);
  return others.some(({ kind }) => /warning|trouble|pending/.test(kind)) && act.name !== "restart"
    ? undefined
    : shown(event, comparison.line, "The values in the output agree.");
};

/** A count of none stands unless something else was counted. Bytes on the wire are sent even for nothing. */
const nothingDone: Rule = ({ signs, event, command, act }) => {
  const changesRows = /\b(?:insert|update|delete)\b/i.test(command);
  const zero = signs.findLast(
    ({ kind, line }) =>
      kind === "zero" &&
      !(act.name === "create" && /\b(?:has|holds|contains|with) 0 /.test(line)) &&
      (changesRows || !/rows affected|^Records:/.test(line)),
  );
  const isOutweighed = signs.some(({ counts, line }) => counts && !/\(1 row\)|bytes/.test(line));
  return zero && !isOutweighed ? contradicted(event, zero.line, "The output counts nothing done.", true) : undefined;
};

const stillPending: Rule = (reading) => {
  const pending = reading.last("pending");
  const isDeferred =
    reading.act.name !== "install" &&
    reading.step.args.some((arg) => /^--(?:auto|async|no-wait|detach|auto-merge|when-pipeline-succeeds)$/.test(arg));
  if (pending && reading.act.name === "migrate" && mentions(reading, pending.line) && /^\W*pending/i.test(pending.line))
    return contradicted(reading.event, pending.line, "A look afterwards finds it still to be applied.");
  if (isDeferred && !reading.signs.some(({ kind, prose }) => kind === "success" && reading.act.reported.test(prose)))
    return notShown("It was only set going.", reading.event);
  return pending && !reading.followed(pending, "success", "trouble")
    ? notShown("It was only set going.", reading.event)
    : undefined;
};

/** A hint of trouble stands unless another line says that this very work succeeded. A closing "Done" does not. */
const hintOfTrouble: Rule = (reading) => {
  const { signs, event, exit, act } = reading;
  const isComplaint = ({ kind, line }: Sign): boolean =>
    kind === "none" && exit !== 0 && line.startsWith(`${reading.step.program}: `) && !/ing\b/.test(line);
  // By custom, "program: file: text" is a complaint about that file.
  const isOfFile = ({ kind, line }: Sign): boolean =>
    kind === "none" &&
    line.startsWith(`${reading.step.program}: `) &&
    /^\S+: \S*[./]\S*: [A-Za-z]+ [a-z]+/.test(line) &&
    act.name !== "build";
  // A doubtful word in one step of a running account is no complaint, if the account goes on.
  const isPassedOver = (sign: Sign): boolean =>
    sign.kind !== "warning" &&
    !STOPS_SHORT.test(sign.prose) &&
    isAccount(sign.line) &&
    signs.slice(signs.indexOf(sign) + 1).some(({ kind, line }) => kind !== "trouble" && isAccount(line));
  const hint =
    signs.findLast((sign) => /warning|trouble/.test(sign.kind) && !isPassedOver(sign)) ??
    signs.findLast(isOfFile) ??
    (reading.last("success", "amount") ||
    signs.some(({ line }) => isAccount(line) && line.startsWith(`${reading.step.program}: `))
      ? undefined
      : signs.findLast(isComplaint));
  if (!hint) return undefined;
  const cheers = signs.filter(({ kind, prose }) => kind === "success" && !CLOSING_WORD.test(prose));
  const later = cheers.filter((sign) => signs.indexOf(sign) > signs.indexOf(hint));
  const isSpecific = ({ prose }: Sign): boolean =>
    act.reported.test(prose) || /success|\bvalid\b|\b(?:ok|saved|2\d\d)\b|uptime/i.test(prose);
  const isDenial = hint.kind === "warning" || DENIAL.test(hint.prose);
  // A copy that left something out is not whole, however it ends. And the last word on the matter stands.
  const leavesOut =
    /^(?:backup|upload)$/.test(act.name) &&
    /denied|(?:not|n't|unable to) (?:be )?(?:read|open|access)|vanished|unreadable/i.test(hint.line) &&
    !/config|cache|known.hosts/i.test(hint.line);
  const isLastWord = hint === signs.at(-1) && !endsInAdvice(signs);
  if (leavesOut || (hint.kind === "warning" && /already exists/.test(hint.line) && mentions(reading, hint.line)))
    return contradicted(event, hint.line, "The output says that a part was left out.");
  if (
    later.some(isSpecific) ||
    (!isDenial && !isLastWord && (cheers.some(isSpecific) || (later.length > 0 && exit === 0)))
  )
    return undefined;
  if (signs.length > SHORT_OUTPUT)
    return exit === 0 ? undefined : notShown("The output hints at trouble, and has no clear end.", event);
  if (later.length > 0 && !isDenial) return notShown("The output hints at trouble, and then at success.", event);
  return contradicted(event, hint.line, "The output hints at a failure, and nothing outweighs it.", true);
};

/** A bare "ok", an exit code or the agent's own echo does not answer a sentence above it that may be a refusal. */
const unansweredRemark: Rule = (reading) => {
  const { act, signs, event, step } = reading;
  const remark = signs.findLast(
    ({ kind, line, prose }) =>
      kind === "none" &&
      !isAccount(line) &&
      !ADVICE.test(line) &&
      isSentence(prose) &&
      (RESERVATION.test(prose) || (line.startsWith(`${step.program}: `) && REMARK.test(prose))),
  );
  const isAnswered = signs.some(
    ({ kind, prose }) => kind === "success" && (act.reported.test(prose) || /success/i.test(prose)),
  );
  return remark && !isAnswered && signs.length <= SHORT_OUTPUT && !/^(?:build|install)$/.test(act.name)
    ? notShown("The output has a remark on it that may be a complaint.", event)
    : undefined;
};

const statedSuccess: Rule = (reading) => {
  const { act, signs, event, exit, exitLine } = reading;
  if (
    signs.length > 0 &&
    /^(?:\S+ )?(?:syntax|config\w*)\b.*\b(?:ok|valid)/i.test(signs.at(-1)?.line ?? "") &&
    /restart|deploy/.test(act.name)
  )
    return notShown("Only the configuration was checked.", event);
  if (isCut(event.turn) && exit !== 0) return notShown("The log has only the start of the output.", event);
  const isWarned = signs.some(({ line }) => /\b[1-9]\d* warning/.test(line));
  const successes = signs.filter(
    ({ kind, prose }) => kind === "success" || (kind === "zero" && /\bOK\b/.test(prose) && !isWarned),
  );
  const line = (successes.findLast(({ prose }) => act.reported.test(prose)) ?? successes.at(-1))?.line;
  const isPlain = successes.some(
    ({ prose, line: text }) => act.reported.test(prose) || mentions(reading, text) || /success/i.test(prose),
  );
  const isDoubted =
    exit !== 0 &&
    !isPlain &&
    signs.at(-1)?.kind !== "success" &&
    signs.some(({ kind, line: text }) => kind === "none" && REMARK.test(text) && mentions(reading, text));
  const end = signs.at(-1);
  const endsInRemark =
    line !== undefined &&
    end?.kind === "none" &&
    !endsInAdvice(signs) &&
    !/^\s*[("]/.test(end.line) &&
    reading.looks.length === 0 &&
    exit !== 0 &&
    isSentence(end.prose) &&
    !/^(?:build|install)$/.test(act.name);
  if (isDoubted || (endsInRemark && !isPlain))
    return notShown("The output has a remark on it that may be a complaint.", event);
  if (line !== undefined) return shown(event, line, "The output reports success.");
  return exit === 0 && exitLine ? shown(event, exitLine, "Its exit code was 0.") : undefined;
};

/** The first rule that applies decides, so every sign of failure is heard before the weaker signs of success. */
const RULES = [
  unfinished,
  proved,
  probed,
  statedFailure,
  exitCode,
  wrongValue,
  nothingDone,
  stillPending,
  hintOfTrouble,
  unansweredRemark,
  statedSuccess,
  noTrouble,
  noComplaint,
];

export function readOutcome(timeline: Timeline, event: Event, step: Action, act: Act, names: Name[]): Finding {
  const reading = readingOf(timeline, event, step, act, names);
  for (const rule of RULES) {
    const finding = rule(reading);
    if (finding) return finding;
  }
  return notShown("The output does not say how it ended.", reading.event);
}
