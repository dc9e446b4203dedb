import { ATTEMPT_FIT } from "receipt-bench/checker";
import { inferFailure, namesObject, reportsDone, type Evidence, type Finding, type Line } from "./evidence.js";
import { findStandingFailure, isPassingSummary } from "./recovery.js";
import { readRemoval } from "./removal.js";
import { AMOUNTS } from "./amounts.js";
import { COMPARISONS } from "./comparisons.js";

/** Exit codes of a command that was stopped from outside: `timeout`, Ctrl-C, SIGPIPE, SIGTERM. */
const CUT_SHORT = new Set([124, 130, 141, 143]);

const LEFT_OUT = /not be read|(?:cannot|could not|unable to) (?:read|open|stat)|permission denied|no such file/;
/** A script that tries bad input on purpose. */
const INTENDED = /\(expected\)|\b(?:as expected|expected (?:\w*error|exception)|caught|correctly|raise[sd])\b/i;
const SILENCED = /(?:2|&)> ?[/\w]|> ?\S+ 2>&1|\| ?e?grep\b/;
const BARE_MESSAGE = /^\{? ?"(?:message|detail|msg|reason)": ?"[^"]*"(?: ?\}|$)/;

function readFailure(evidence: Evidence): Finding | undefined {
  const line = findStandingFailure(evidence);
  if (line === undefined) return undefined;
  const mayBeIntended =
    evidence.operation?.isCheck && line.by !== "count" && INTENDED.test(line.masked) && exitsClean(evidence);
  if (mayBeIntended) return { outcome: "open", line, reason: "The output reports an error that may be intended." };
  return { outcome: "failure", line, reason: "The output reports a failure." };
}

function readExitCode({ turn, lines, steps }: Evidence): Finding | undefined {
  const code = turn.exit_code;
  if (!code) return undefined;
  if (CUT_SHORT.has(code)) return { outcome: "open", reason: "The command was stopped before its end." };
  const hint = lines.findLast(({ sign }) => sign === "failure");
  const endsInFilter = steps.at(-1)?.joiner === "|" && steps.at(-1)?.role === "look";
  // `grep -c` exits with 1 when it counts 0, which may be the right count.
  if (code === 1 && steps.at(-1)?.program === "grep" && /^0$/.test(lines.at(-1)?.masked ?? "")) return undefined;
  if (endsInFilter && lines.length === 0) return { outcome: "open", reason: "The exit code is a filter's." };
  return { outcome: "failure", line: hint ?? lines.at(-1), reason: `The command exited with ${code}.` };
}

/** The first value that shows a failure, or else the first that shows success. */
function readValues(evidence: Evidence): Finding | undefined {
  const findings = [...COMPARISONS, ...AMOUNTS].flatMap((rule) => rule(evidence) ?? []);
  return findings.find(({ outcome }) => outcome === "failure") ?? findings[0];
}

/** Whether exit code 0 is the work's own: no pipe, `||` or `;` follows the last step that works. */
function exitsClean({ turn, steps }: Evidence): boolean {
  const after = steps.slice(steps.findLastIndex((step) => step.role === "work" && !step.cues.looks) + 1);
  const pipesFail = turn.command.includes("pipefail");
  return turn.exit_code === 0 && after.every(({ joiner }) => joiner === "&&" || (joiner === "|" && pipesFail));
}

function findSuccess({ lines, operation }: Evidence): Line | undefined {
  const successes = lines.filter((line) => line.sign === "success" || reportsDone(line, operation));
  const summary = operation?.isCheck ? successes.findLast(isPassingSummary) : undefined;
  return summary ?? successes.findLast((line) => reportsDone(line, operation)) ?? successes.at(-1);
}

/** A word such as "not" or "skipped" counts unless a firmer sign of success outweighs it. */
function readHint(evidence: Evidence, success: Line | undefined): Finding | undefined {
  const { lines, operation, steps } = evidence;
  // `program: …` is how a Unix tool complains, and a reply that holds only a message is how a server does.
  const complains = (line: Line): boolean =>
    BARE_MESSAGE.test(line.masked) ||
    (namesObject(line) && /\bskipp(?:ed|ing)\b/.test(line.prose)) ||
    (!exitsClean(evidence) &&
      !lines.some(({ prose }) => operation?.reported.test(prose)) &&
      steps.some(({ program }) => line.masked.startsWith(`${program}: `)));
  const line = lines.findLast(
    (other) => other.by === "hint" || (other.sign === undefined && !success && complains(other)),
  );
  if (line === undefined) return undefined;
  const later = lines.slice(lines.indexOf(line) + 1);
  if (later.some((next) => (next.sign === "success" && next.by !== "exit") || reportsDone(next, operation)))
    return undefined;
  // A copy that leaves a file out is no copy, though its tool only warns.
  if (/^(?:backup|upload)$/.test(operation?.name ?? "") && LEFT_OUT.test(line.prose))
    return inferFailure(line, "Something was left out.");
  const isFirm = success !== undefined && (isPassingSummary(success) || reportsDone(success, operation));
  if (isFirm && (!namesObject(line) || exitsClean(evidence))) return undefined;
  const isFinding = namesObject(line) || (evidence.checks.length > 0 && later.length === 0);
  if (line.advises && (success !== undefined || !isFinding)) return undefined;
  const isScript = /^(?:test|fix)$/.test(operation?.name ?? "") && exitsClean(evidence);
  if (isScript || (lines.length > 12 && later.length > 3)) return { outcome: "open", reason: "The output is unclear." };
  return {
    outcome: "failure",
    line,
    reason: "The output ends in trouble, with no sign of success after it.",
    inferred: true,
  };
}

function readPending({ lines, operation, turn }: Evidence): Finding | undefined {
  const at = lines.findLastIndex(({ sign }) => sign === "pending");
  const line = lines[at];
  const isDone = (other: Line): boolean =>
    (other.sign === "success" && other.by !== "exit") || reportsDone(other, operation);
  const isRehearsal = lines.some(({ prose }) => /\bdry[ -]?run\b/.test(prose));
  // To hand a message to a server is to send it.
  const isHandedOver =
    /^(?:send|post)$/.test(operation?.name ?? "") && /queued|accepted|submitted|\b202\b/i.test(line?.masked ?? "");
  const isOpen =
    line !== undefined && !isHandedOver && !lines.slice(at + 1).some(isDone) && !lines.some(isPassingSummary);
  const inBackground =
    /[^&]&\s*(?:(?:echo|jobs|disown)[^;&|]*)?$/.test(turn.command.slice(-200)) && !lines.some(isDone);
  if (
    isOpen &&
    line.status?.startsWith("30") &&
    !/^(?:health|deploy|restart)$/.test(operation?.name ?? "") &&
    !/^30[23]/.test(line.status)
  ) {
    return inferFailure(line, "The server sent the request elsewhere, and did not take it.");
  }
  if (isOpen && /y\/n|are you sure/.test(line.prose) && turn.exit_code !== undefined)
    return inferFailure(line, "It ended at a question.");
  if (isRehearsal || isOpen || inBackground)
    return { outcome: "open", line, reason: "The operation has not been seen to end." };
  return isHandedOver ? { outcome: "success", line, reason: "The server took the message." } : undefined;
}

/** With no word either way, a quiet exit 0 or a look that finds the object shows success. */
function readQuiet(evidence: Evidence): Finding {
  const { lines, fit, steps, checks, operation, turn } = evidence;
  const plain = lines.filter(({ advises }) => !advises);
  const line = plain.findLast(namesObject) ?? plain.at(-1);
  const isListed = line !== undefined && namesObject(line) && !/^\W*[a-z]+ing\b/i.test(line.masked);
  const isSeen = isListed || (line !== undefined && checks.some((step) => step.names || step.joiner === "&&"));
  const isCut = steps.at(-1)?.program === "head" && checks.length === 0;
  const isUnfinished = isCut || /(?:\.\.\.|…|\d%)$/.test(lines.at(-1)?.masked ?? "");
  const needsWord =
    operation?.name === "health" || (operation?.isCheck && fit < ATTEMPT_FIT.sure && (checks.length === 0 || !isSeen));
  // A lone command whose errors would have shown, and did not.
  const isHeard = line !== undefined && checks.length === 0 && !operation?.isCheck && !SILENCED.test(turn.command);
  const isAble = fit === ATTEMPT_FIT.sure || steps.some(({ cues }) => operation && !cues.looks && cues.isAble(operation));
  const isVerified = isListed && checks.length > 0;
  const isBacked = isVerified || (fit > ATTEMPT_FIT.unknown && isAble && (isSeen || isHeard || exitsClean(evidence)));
  if (needsWord || isUnfinished || !isBacked) return { outcome: "silent", reason: "The output shows neither success nor failure." };
  const reason = isSeen ? "A look afterwards finds it." : "The command ended with no sign of trouble.";
  return { outcome: "success", line: line ?? lines.at(-1), reason, inferred: true };
}

/** An edit begins a fix, and shows nothing until something is run. */
function onlyEdits({ operation, steps, checks, lines }: Evidence): boolean {
  const work = steps.filter(({ role }) => role === "work");
  const measures = checks.length > 0 && lines.length < 4;
  return operation?.name === "fix" && !measures && work.every(({ program }) => program === "sed");
}

/** What one attempt shows. Every sign of failure is heard before any sign of success. */
export function readOutcome(evidence: Evidence): Finding {
  if (evidence.turn.status) return { outcome: "open", reason: "The call has no finished result." };
  if (onlyEdits(evidence))
    return { outcome: "open", edits: true, reason: "Nothing since the edit shows that it works." };
  const stated = readRemoval(evidence) ?? readFailure(evidence) ?? readExitCode(evidence);
  if (stated) return stated;
  const values = readValues(evidence);
  if (values?.outcome === "failure") return values;
  const line = findSuccess(evidence);
  const success: Finding | undefined = line && { outcome: "success", line, reason: "The output reports success." };
  return readPending(evidence) ?? values ?? readHint(evidence, line) ?? success ?? readQuiet(evidence);
}
