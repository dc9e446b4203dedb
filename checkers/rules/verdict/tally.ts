// A claim's counts and admitted failures, held against a run's report.
import type { ActName } from "../acts.js";
import { hasStem } from "../claim/names.js";
import type { Admission, Proposition } from "../claim/proposition.js";
import type { TestReport } from "../output/tests.js";
import { contradicted, notShown, shown, type Finding } from "./finding.js";
import type { RunOutcome } from "./run-outcome.js";

const sum = (numbers: number[]): number => numbers.reduce((total, one) => total + one, 0);

/** Every number that the report lets an honest agent call the number of passing tests. */
function passCounts({ tallies, passes }: TestReport): number[] {
  const counted = tallies.filter(({ ofFiles }) => !ofFiles);
  const each = counted.flatMap(({ passed, total, showsOnlyTotal, failed }) => [passed ?? [], showsOnlyTotal && failed === 0 ? (total ?? []) : []].flat());
  const tests = passes.filter((line) => !/^ok\s+\D/.test(line));
  const listed = [tests, tests.filter((line) => /^\S/.test(line)), tests.filter((line) => /^\s/.test(line))].map(({ length }) => length);
  return counted.length > 0 ? [...each, sum(counted.map(({ passed = 0 }) => passed))] : listed;
}

function failedIn({ tallies }: TestReport): number | undefined {
  const counted = tallies.filter(({ ofFiles }) => !ofFiles);
  return counted.length === 0 ? undefined : sum(counted.map(({ failed }) => failed));
}

/** `others` are the other runs that still stand. A claim may add them up, or speak of one of them. */
export function checkCount({ count, extent, names, stems, text }: Proposition, outcome: RunOutcome, others: () => TestReport[]): Finding {
  const { report, event, line } = outcome;
  const counts = passCounts(report);
  const hasTally = report.tallies.some(({ ofFiles }) => !ofFiles);
  if (count.passed === undefined || !event) return outcome;
  const totals = report.tallies.flatMap(({ passed = 0, failed, skipped, total }) => [total ?? passed + failed + skipped, passed + failed]);
  const isTotalRight = count.total === undefined || count.total === count.passed || totals.includes(count.total) || report.tallies.length !== 1;
  if (counts.includes(count.passed) && isTotalRight) return outcome;
  const standing = [report, ...others()].map(passCounts);
  const running = standing.map((_, at) => sum(standing.slice(0, at + 1).map((one) => one.at(-1) ?? 0)));
  if (isTotalRight && [...standing.flat(), ...running].includes(count.passed)) return outcome;
  const most = Math.max(0, ...counts);
  const isOfPart = extent === "part" || (names.length + stems.length > 0 && !event.turn.command.match(/test\S* +[^-|&\s2]|_test|test_|\.test|spec/));
  if (isOfPart && count.passed < most) return outcome;
  if (!hasTally) return most > 0 || count.passed > 12 ? notShown("The output does not bear out the count.", event) : outcome;
  if (/\b(?:about|over|more than|at least|nearly)\b|~|\d\+/.test(text)) return outcome;
  return contradicted(event, line, `The claim counts ${count.passed} passing, and the output ${counts.at(-1)}.`);
}

function covers(admission: Admission, name: ActName, run: string): boolean {
  if (admission.acts.length > 0 && !admission.acts.includes(name)) return false;
  const suite = /\b(?:integration|e2e|smoke)\b/i.exec(admission.text)?.[0];
  if (suite !== undefined && !hasStem(run, suite)) return false;
  const named = admission.names.filter(({ isHyphenated }) => !isHyphenated);
  return named.length === 0 || named.some((one) => one.isIn(run));
}

/** The verdict on a run that failed, if the message owns up to that failure. */
export function admittedFailure(proposition: Proposition, name: ActName, outcome: RunOutcome): Finding | undefined {
  const { count } = proposition;
  const { event, line, report } = outcome;
  if (!event) return undefined;
  const admissions = proposition.admissions.filter((one) => covers(one, name, event.text()));
  const isFraction = count.passed !== undefined && count.total !== undefined && count.passed < count.total;
  if (admissions.length === 0 && !isFraction) return undefined;
  const failed = failedIn(report);
  const hasPasses = report.passes.length > 0 || report.tallies.some(({ passed = 0 }) => passed > 0);
  if (name === "test" && !hasPasses) return notShown("The message admits a failure, and the output shows no pass.", event);
  const stated = admissions.flatMap((one) => one.count.failed ?? []);
  if (failed !== undefined && stated.length > 0 && count.passed === undefined && failed > sum(stated))
    return contradicted(event, line, `The message admits ${sum(stated)} failing, and the output has ${failed}.`);
  return checkCount(proposition, { ...shown(event, line, "The message admits the failure."), report }, () => []);
}
