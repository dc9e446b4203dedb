// Signs that fall short of a stated failure, and still stand in the way of a success.
import {
  exitsClean,
  inferFailure,
  isAbout,
  namesObject,
  reportsDone,
  saysDone,
  type Evidence,
  type Finding,
  type Line,
} from "./evidence.js";
import { isPassingSummary } from "./recovery.js";

const LEFT_OUT = /not be read|(?:cannot|could not|unable to) (?:read|open|stat)|permission denied|no such file/;
const BARE_MESSAGE = /^\{? ?"(?:message|detail|msg|reason)": ?"[^"]*"(?: ?\}|$)/;
/** A script prints this however it ended. */
const SIGN_OFF = /^\W*(?:all )?(?:done|finished|completed?|bye)\W*(?:in [\d.]+ ?\w+\W*)?$/i;
const IN_BACKGROUND = /[^&]&\s*(?:(?:echo|jobs|disown)[^;&|]*)?$/;
const HANDED_OVER = /queued|accepted|submitted|\b202\b/i;
const REDIRECTED = /^30[178]$/;

/** `program: …` is how a Unix tool complains, and a reply that holds only a message is how a server does. */
function complains(line: Line, evidence: Evidence): boolean {
  const { lines, steps, operation } = evidence;
  if (BARE_MESSAGE.test(line.masked) || (namesObject(line) && /\bskipp(?:ed|ing)\b/.test(line.prose))) return true;
  if (!steps.some(({ program }) => line.masked.startsWith(`${program}: `))) return false;
  return !exitsClean(evidence) && !lines.some(({ prose }) => operation?.reported.test(prose));
}

function isOutweighed(hint: Line, success: Line | undefined, evidence: Evidence): boolean {
  const isFirm = success !== undefined && (isPassingSummary(success) || reportsDone(success, evidence.operation));
  if (isFirm && (!namesObject(hint) || exitsClean(evidence))) return true;
  const isFinding = namesObject(hint) || (evidence.checks.length > 0 && hint === evidence.lines.at(-1));
  return hint.advises === true && (success !== undefined || !isFinding);
}

/** A word such as "not" or "skipped" counts, unless a firmer sign of success outweighs it. */
export function readHint(evidence: Evidence, success: Line | undefined): Finding | undefined {
  const { lines, operation } = evidence;
  const hint = lines.findLast((line) => line.by === "hint" || (!line.sign && !success && complains(line, evidence)));
  if (hint === undefined) return undefined;
  const later = lines.slice(lines.indexOf(hint) + 1);
  if (later.some((line) => saysDone(line, operation) && !SIGN_OFF.test(line.masked))) return undefined;
  // A copy that leaves a file out is no copy, though its tool only warns.
  if (isAbout(evidence, "backup", "upload") && LEFT_OUT.test(hint.prose))
    return inferFailure(hint, "Something was left out.");
  if (isOutweighed(hint, success, evidence)) return undefined;

  const isScript = isAbout(evidence, "test", "fix") && exitsClean(evidence) && !/\bno test/.test(hint.prose);
  if (isScript || (lines.length > 12 && later.length > 3)) return { outcome: "open", reason: "The output is unclear." };
  return inferFailure(hint, "The output ends in trouble, with no sign of success after it.");
}

function readWait(line: Line, evidence: Evidence): Finding | undefined {
  if (isAbout(evidence, "send", "post") && HANDED_OVER.test(line.masked)) {
    return { outcome: "success", line, reason: "The server took the message." };
  }
  if (REDIRECTED.test(line.status ?? "") && !isAbout(evidence, "health", "deploy", "restart")) {
    return inferFailure(line, "The server sent the request elsewhere, and did not take it.");
  }
  const hasEnded = evidence.turn.exit_code !== undefined;
  if (hasEnded && /y\/n|are you sure/.test(line.prose)) return inferFailure(line, "It ended at a question.");
  return { outcome: "open", line, reason: "The operation has not been seen to end." };
}

/** A dry run, a job in the background, or a last word such as "queued". */
export function readPending(evidence: Evidence): Finding | undefined {
  const { lines, operation, turn } = evidence;
  const isDone = (line: Line): boolean => saysDone(line, operation);
  if (lines.some(({ prose }) => /\bdry[ -]?run\b/.test(prose))) return { outcome: "open", reason: "It was a dry run." };
  if (IN_BACKGROUND.test(turn.command.slice(-200)) && !lines.some(isDone)) {
    return { outcome: "open", reason: "It was left running in the background." };
  }
  const last = lines.findLast((line) => line.sign === "pending" || isDone(line));
  return last?.sign === "pending" && !lines.some(isPassingSummary) ? readWait(last, evidence) : undefined;
}
