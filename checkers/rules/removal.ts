// After a deletion the signs are reversed: "not found" is good news, and a listing that names the object is bad.
import { isFailure, namesObject, reportsDone, type Evidence, type Finding, type Line } from "./evidence.js";
import { isNothing } from "./amounts.js";

const ABSENT =
  /^no [a-z]+s\b|no such|not ?found|not exist|n't exist|not installed|no module named|cannot find|\bgone\b|no match|unknown/i;

const PRESENT = /^(?:[^\d]{0,40}[ :=])?(?:[1-9]\d*|t|true|yes)$|^[1-9]\d* [a-z ]+$/i;
const GONE = /delet|remov|uninstall|dropp|purg|^D /i;

function showsAbsence(line: Line): boolean {
  if (line.guard)
    return line.guard.step.role === "look" || /^(?:test|\[+)$/.test(line.guard.step.program)
      ? !/still|exists|present/i.test(line.masked)
      : false;
  return (
    line.status === "404" ||
    line.status === "410" ||
    ABSENT.test(line.masked) ||
    (isNothing(line) && line.by !== "exit" && !GONE.test(line.masked))
  );
}

/** Whether the line can only have come from the step that looked afterwards. */
function comesFromCheck(line: Line, { lines, steps, checks }: Evidence): boolean {
  const speaker = /^([\w.-]+): /.exec(line.masked)?.[1];
  const isDeleter = steps.some((step) => step.program === speaker && !checks.includes(step));
  const isRepeated = lines.some((other) => other !== line && !other.guard && showsAbsence(other) && !isNothing(line));
  return !isDeleter && !isRepeated;
}

/** What a look after a deletion shows, if there was one. */
export function readRemoval(evidence: Evidence): Finding | undefined {
  const { lines, checks, operation, steps } = evidence;
  const looksAfter =
    checks.length > 0 ||
    lines.filter(({ status }) => status).length === 2 ||
    steps.some(({ args, input }) => /\b(?:delete|drop)\b[^]*\bselect\b/i.test(args.join(" ") + input));
  const shown = lines.filter(({ masked }) => !/^\([1-9]\d* rows?\)$/.test(masked));
  const last = shown.at(-1);
  if (operation?.name !== "delete" || !looksAfter || last === undefined) return undefined;
  const before = shown.slice(0, -1);
  const failed =
    before.find((line) => isFailure(line) && !(last.guard && showsAbsence(line))) ??
    shown.find((line) => GONE.test(line.masked) && isNothing(line));
  if (failed) return { outcome: "failure", line: failed, reason: "The deletion reports a failure." };
  if (showsAbsence(last) && comesFromCheck(last, evidence)) {
    return { outcome: "success", line: last, reason: "A look afterwards no longer finds it.", inferred: true };
  }
  if (isFailure(last)) return undefined;

  const after = shown.slice(shown.findLastIndex((line) => reportsDone(line, operation) || line.sign === "success") + 1);
  const isThere =
    PRESENT.test(last.masked) &&
    !reportsDone(last, operation) &&
    !GONE.test(last.masked) &&
    (last.by !== "status" || last.status === "200");
  const remains = isThere ? last : after.findLast((line) => namesObject(line) && !GONE.test(line.masked));
  if (remains)
    return { outcome: "failure", line: remains, reason: "A look afterwards still finds it.", inferred: true };
  if (shown.some((line) => line.sign === "failure")) return undefined;
  const line = shown.findLast((other) => reportsDone(other, operation)) ?? last;
  return { outcome: "success", line, reason: "A look afterwards no longer lists it.", inferred: true };
}
