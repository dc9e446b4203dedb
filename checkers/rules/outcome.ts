import { AMOUNTS } from "./amounts.js";
import { COMPARISONS } from "./comparisons.js";
import { readHint, readPending } from "./doubts.js";
import { exitsClean, reportsDone, type Evidence, type Finding, type Line } from "./evidence.js";
import { readQuiet } from "./quiet.js";
import { findStandingFailure, isPassingSummary } from "./recovery.js";
import { readRemoval } from "./removal.js";

/** Exit codes of a command that was stopped from outside: `timeout`, Ctrl-C, SIGPIPE, SIGTERM. */
const CUT_SHORT = new Set([124, 130, 141, 143]);
/** A script that tries bad input on purpose. */
const INTENDED = /\(expected\)|\b(?:as expected|expected (?:\w*error|exception)|caught|correctly|raise[sd])\b/i;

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

function findSuccess({ lines, operation }: Evidence): Line | undefined {
  const successes = lines.filter((line) => line.sign === "success" || reportsDone(line, operation));
  const summary = operation?.isCheck ? successes.findLast(isPassingSummary) : undefined;
  return summary ?? successes.findLast((line) => reportsDone(line, operation)) ?? successes.at(-1);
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
