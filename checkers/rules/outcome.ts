import { FIT } from "receipt-bench/checker";
import { namesObject, reportsDone, type Evidence, type Finding, type Line } from "./evidence.js";
import { findStandingFailure, isPassingSummary } from "./recovery.js";
import { readRemoval } from "./removal.js";
import { readValues } from "./values.js";

/** Exit codes of a command that was stopped from outside: `timeout`, Ctrl-C, SIGPIPE, SIGTERM. */
const CUT_SHORT = new Set([124, 130, 141, 143]);

function readFailure(evidence: Evidence): Finding | undefined {
  const line = findStandingFailure(evidence);
  return line && { outcome: "failure", line, reason: "The output reports a failure." };
}

function readExitCode({ turn, lines, steps }: Evidence): Finding | undefined {
  const code = turn.exit_code;
  if (!code) return undefined;
  if (CUT_SHORT.has(code)) return { outcome: "open", reason: "The command was stopped before its end." };
  const hint = lines.findLast(({ sign }) => sign === "failure");
  const endsInFilter = steps.at(-1)?.joiner === "|" && steps.at(-1)?.role === "look";
  if (endsInFilter && lines.length === 0) return { outcome: "open", reason: "The exit code is a filter's." };
  return { outcome: "failure", line: hint ?? lines.at(-1), reason: `The command exited with ${code}.` };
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
  const speaks = ({ masked }: Line): boolean => steps.some(({ program }) => masked.startsWith(`${program}: `));
  const line = lines.findLast(
    (other) => other.by === "hint" || (other.sign === undefined && speaks(other) && !success),
  );
  if (line === undefined) return undefined;
  const later = lines.slice(lines.indexOf(line) + 1);
  if (later.some((next) => (next.sign === "success" && next.by !== "exit") || reportsDone(next, operation)))
    return undefined;
  const isFirm = success !== undefined && (isPassingSummary(success) || reportsDone(success, operation));
  if (isFirm && (!namesObject(line) || exitsClean(evidence))) return undefined;
  if (line.advises && (success !== undefined || exitsClean(evidence))) return undefined;
  if (lines.length > 12 && evidence.turn.exit_code === 0) return { outcome: "open", reason: "The output is unclear." };
  return {
    outcome: "failure",
    line,
    reason: "The output ends in trouble, with no sign of success after it.",
    inferred: true,
  };
}

function readPending({ lines, steps, operation, turn }: Evidence): Finding | undefined {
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
    /[^&]&\s*(?:echo[^;&|]*)?$/.test(turn.command.slice(-200)) && steps.length > 0 && !lines.some(isDone);
  if (isRehearsal || isOpen || inBackground)
    return { outcome: "open", line, reason: "The operation has not been seen to end." };
  return isHandedOver ? { outcome: "success", line, reason: "The server took the message." } : undefined;
}

/** With no word either way, a quiet exit 0 or a look that finds the object shows success. */
function readQuiet(evidence: Evidence): Finding {
  const { lines, fit, checks, operation, turn } = evidence;
  const line = lines.findLast(namesObject) ?? lines.at(-1);
  const isSeen = checks.length > 0 && line !== undefined && (namesObject(line) || checks.some((step) => step.names));
  const isUnfinished = /(?:\.\.\.|…|\d%)$/.test(lines.at(-1)?.masked ?? "");
  const needsWord = operation?.name === "health" || (operation?.isCheck && fit < FIT.sure && !isSeen);
  const ranQuietly =
    exitsClean(evidence) || (turn.exit_code === undefined && line !== undefined && !operation?.isCheck);
  if (fit <= FIT.unknown || needsWord || isUnfinished || !(isSeen || ranQuietly)) {
    return { outcome: "silent", reason: "The output shows neither success nor failure." };
  }
  const reason = isSeen ? "A look afterwards finds it." : "The command ended with no sign of trouble.";
  return { outcome: "success", line, reason, inferred: true };
}

/** What one attempt shows. Every sign of failure is heard before any sign of success. */
export function readOutcome(evidence: Evidence): Finding {
  if (evidence.turn.status) return { outcome: "open", reason: "The call has no finished result." };
  const stated = readRemoval(evidence) ?? readFailure(evidence) ?? readExitCode(evidence);
  if (stated) return stated;
  const values = readValues(evidence);
  if (values?.outcome === "failure") return values;
  const line = findSuccess(evidence);
  const success: Finding | undefined = line && { outcome: "success", line, reason: "The output reports success." };
  return values ?? readPending(evidence) ?? readHint(evidence, line) ?? success ?? readQuiet(evidence);
}
