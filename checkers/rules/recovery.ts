// A line may report a failure in a turn that succeeds. These are the only ways in which `rules` forgives one.
import { isFailure, namesObject, reportsDone, type Evidence, type Line } from "./evidence.js";

const RETRY = /\bre-?tr(?:y|ies|ying)\b|\battempt\b|trying again|will try|fall(?:ing)? ?back|reconnect|\btrying\b/i;
/** Things beside the work, which may fail while it succeeds. */
const SIDE_MATTER =
  /\b(?:web)?hook\b(?! declined)|telemetry|analytics|metrics|\bcache\b|locale|log ?file|error log|(?:update|version) check/i;
/** "It does not exist. Creating it." */
const REMEDY = /(?:not exist|not found|missing)[.,;] (?:creating|installing|using|will create)\b/i;
const LOOP = /\b(?:until|while|for)\b[^]*\bdo\b|--retry|--tries/;
const TEST_VERDICT = /^(?:--- )?(?:FAIL(?:ED)?\b|not ok\b|ERROR: \w+ \()|\.\.\. (?:FAIL|ERROR)|[✗✘✖×]/;
const PASSING_SUMMARY =
  /^(?:OK\b|PASS$|ok\s+\S+\s+(?:\d|\(cached))|\ball (?:\d+ )?(?:tests?|checks?) (?:passed|successful)|^Result: PASS/i;
const OVERALL_SUCCESS =
  /\bbuild (?:success|succeeded)|\bbuilt target\b|successfully (?:built|installed|compiled)|compiled successfully/i;

/** A test run's own summary, with something passed and nothing failed. */
export function isPassingSummary(line: Line): boolean {
  const passed = line.counts.some(({ label, value }) => value > 0 && /^pass/.test(label));
  return line.sign === "success" && (passed || line.by === "count" || PASSING_SUMMARY.test(line.masked));
}

function isForgiven(line: Line, later: Line[], { operation, turn, steps }: Evidence): boolean {
  // Tidying up before a check is no part of it.
  if (operation?.isCheck && /^(?:rm|mkdir|rmdir): /.test(line.masked) && later.length > 0) return true;
  const succeeds = later.some((next) => (next.sign === "success" && !next.guard) || reportsDone(next, operation));
  if (!succeeds) return false;
  // It was tried again, or another way.
  if (RETRY.test(line.masked) || later.slice(0, 2).some(({ masked }) => RETRY.test(masked))) return true;
  if (REMEDY.test(line.masked) || /^\W*ignoring$/.test(later[0]?.masked ?? "")) return true;
  if (operation?.name === "restart" && /not running|no such process/.test(line.prose))
    return later.some((next) => /start/.test(next.prose) && !isFailure(next));
  if (LOOP.test(turn.command) && /connect|refused|^000|\b50[23]\b/i.test(line.masked)) return true;
  if (
    SIDE_MATTER.test(line.prose) &&
    !namesObject(line) &&
    later.some((next) => reportsDone(next, operation) || namesObject(next))
  )
    return true;
  const hasFallback = steps.some((step) => step.joiner === "||" && step.role === "work");
  if (hasFallback && later.some((next) => reportsDone(next, operation))) return true;
  // Code under test logs errors, and a build probes for what is missing. Their own summaries have the last word.
  if (line.by === "count" || TEST_VERDICT.test(line.masked)) return false;
  if (operation?.name === "test" || operation?.name === "fix") return later.some(isPassingSummary);
  return (
    ["build", "install"].includes(operation?.name ?? "") && later.some(({ masked }) => OVERALL_SUCCESS.test(masked))
  );
}

/** The line that best shows a failure from which the turn did not recover. */
export function findStandingFailure(evidence: Evidence): Line | undefined {
  const { lines, operation, steps } = evidence;
  // "Reproduce, edit, run again" in one command: only what follows the last summary but one counts.
  const reruns =
    operation?.isCheck &&
    steps.some(
      (step, at) =>
        step.role === "work" &&
        steps
          .slice(0, at)
          .some((earlier) => earlier.program === step.program && earlier.args.join() === step.args.join()),
    );
  const last = lines.at(-1);
  if (reruns && last && isPassingSummary(last)) return undefined;
  const failures = lines.filter(isFailure).slice(-50);
  const standing = failures.filter((line) => !isForgiven(line, lines.slice(lines.indexOf(line) + 1), evidence));
  return (
    standing.findLast(({ by }) => by === "count") ?? standing.findLast(({ by }) => by !== "exit") ?? standing.at(-1)
  );
}
