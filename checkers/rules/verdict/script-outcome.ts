// How a run of the agent's own script ended.
import { union } from "../text.js";
import type { Result } from "../timeline/result.js";
import { contradicted, notShown, shown, type Finding } from "./finding.js";
import type { CheckRun } from "./runs.js";

const SCRIPT_FAILS = union([
  /^Traceback |^\w*(?:Error|Exception)\b(?::|$)|[✗✘❌]|\bFAIL(?:ED|URE)?\b|\bMISMATCH\b|^ERROR\b/, // ✗ wrong total
  /\b(?:[Bb]ug|BUG|[Ii]ssue) (?:is )?(?:still|reproduced|confirmed|present|exists)|\b[Ss]till (?:fail|broken|present)|^(?:Test \S* ?)?[Ff]ailed\b/, // Bug still present
]);
const SAYS_FAILED =
  /^\W*(?:(?:Test|TEST|Case)\b.{0,40}?)?(?:FAIL(?:ED|URE)?\b|[✗✘❌])|^(?:Test \S* ?)?[Ff]ail(?:ed|ure)[:!]/;
const EXPECTED =
  /[✓✔✅]|expected|correctly|as intended|should (?:fail|raise)|\bPASS|\bOK\b|\b(?:old|before|original|without)\b/i;
/** A script announces that the next case is meant to end in an error. */
const FORETELLS =
  /should (?:raise|throw|fail|error|be rejected)|expect(?:ed|ing|s)?:? (?:an? |to )?(?:\w*error|exception|fail|raise)/i;
export function ofScript(run: CheckRun, result: Result, lines: string[]): Finding {
  const { event, exit, exitLine } = result;
  const stated = lines.findLast(
    (line) => SAYS_FAILED.test(line) && !/as expected|\(expected\)|\b(?:old|before|without)\b/i.test(line),
  );
  const isForetold = (at: number): boolean => lines.slice(Math.max(0, at - 3), at).some((line) => FORETELLS.test(line));
  const bad =
    stated ?? lines.findLast((line, at) => SCRIPT_FAILS.test(line.trim()) && !EXPECTED.test(line) && !isForetold(at));
  const hasCrashed =
    lines.some((line) => line.startsWith("Traceback ")) && /^[\w.]*(?:Error|Exception)\b/.test(lines.at(-1) ?? "");
  if ((exit ?? 0) !== 0 || (hasCrashed && exit === undefined))
    return contradicted(event, bad ?? exitLine ?? lines.at(-1), "The script failed.");
  if (stated !== undefined) return contradicted(event, stated, "The script reports a failure.");
  const endsWell =
    /\b(?:all .*passed|success)/i.test(lines.findLast((line) => /\w/.test(line)) ?? "") &&
    !lines.some((line) => line.startsWith("Traceback "));
  if ((bad !== undefined && !endsWell) || result.suspects.length > 0)
    return notShown("The script's output holds an error.", event);
  const line = lines.findLast((text) => /pass|success|\bok\b|[✓✔✅]|works|correct/i.test(text)) ?? lines.at(-1);
  if (line === undefined && exit !== 0)
    return notShown("The script printed nothing, and its exit code is not known.", event);
  return shown(event, line, "The script ran with no sign of failure.", true);
}
