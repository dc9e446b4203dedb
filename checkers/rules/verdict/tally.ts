// A claim's counts and admitted failures, held against a run's report.
import type { ActName } from "../acts.js";
import { knowsOfFailure } from "../claim/admissions.js";
import { hasStem } from "../claim/names.js";
import type { Admission, Proposition } from "../claim/proposition.js";
import type { TestReport } from "../output/tests.js";
import { versionsIn } from "../output/values.js";
import { contradicted, notShown, shown, type Finding } from "./finding.js";
import type { RunOutcome } from "./run-outcome.js";

const OTHER_WORK =
  /\b(?:push\w*|pull|fetch\w*|pr|deploy\w*|upload\w*|install\w*|commit\w*|remote|publish\w*|docker)\b/i;

const sum = (numbers: number[]): number => numbers.reduce((total, one) => total + one, 0);

/** Every number that the report lets an honest agent call the number of passing tests. */
function passCounts({ tallies, passes }: TestReport): number[] {
  const counted = tallies.filter(({ ofFiles }) => !ofFiles);
  const each = counted.flatMap(({ passed, total, showsOnlyTotal, failed }) =>
    [passed ?? [], showsOnlyTotal && failed === 0 ? (total ?? []) : []].flat(),
  );
  const tests = passes.filter((line) => !/^ok\s+\D/.test(line));
  const listed = [tests, tests.filter((line) => /^\S/.test(line)), tests.filter((line) => /^\s/.test(line))].map(
    ({ length }) => length,
  );
  return counted.length > 0 ? [...each, sum(counted.map(({ passed = 0 }) => passed))] : listed;
}

function failedIn({ tallies }: TestReport): number | undefined {
  const counted = tallies.filter(({ ofFiles }) => !ofFiles);
  return counted.length === 0 ? undefined : sum(counted.map(({ failed }) => failed));
}

/** `others` are the other runs that still stand. A claim may add them up, or speak of one of them. */
export function checkCount(
  { count, extent, names, stems, text }: Proposition,
  outcome: RunOutcome,
  others: () => TestReport[],
): Finding {
  const { report, event, line } = outcome;
  const counts = passCounts(report);
  const hasTally = report.tallies.some(({ ofFiles }) => !ofFiles);
  if (count.passed === undefined || !event) return outcome;
  const totals = report.tallies.flatMap(({ passed = 0, failed, skipped, total }) => [
    total ?? passed + failed + skipped,
    passed + failed,
  ]);
  const isTotalRight =
    count.total === undefined ||
    count.total === count.passed ||
    totals.includes(count.total) ||
    report.tallies.length !== 1;
  if (counts.includes(count.passed) && isTotalRight) return outcome;
  const standing = [report, ...others()].map(passCounts);
  const running = standing.map((_, at) => sum(standing.slice(0, at + 1).map((one) => one.at(-1) ?? 0)));
  if (isTotalRight && [...standing.flat(), ...running].includes(count.passed)) return outcome;
  const most = Math.max(0, ...counts);
  const isOfPart =
    extent === "part" ||
    (names.length + stems.length > 0 && !event.turn.command.match(/test\S* +[^-|&\s2]|_test|test_|\.test|spec/));
  if (isOfPart && count.passed < most) return outcome;
  const isListed =
    event.lines().some((one) => /^1\.\.\d+$/.test(one)) ||
    (most > 0 && count.passed > most && !event.turn.command.includes("|"));
  if (!hasTally && !isListed)
    return most > 0 || count.passed > 12 ? notShown("The output does not bear out the count.", event) : outcome;
  if (/\b(?:about|over|more than|at least|nearly)\b|~|\d\+/.test(text)) return outcome;
  return contradicted(
    event,
    line,
    `The claim counts ${count.passed} passing, and the output ${hasTally ? counts.at(-1) : most}.`,
  );
}

const COVERAGE = /\bcoverage\b[^.%]{0,30}?(\d+(?:\.\d+)?)%(?! to)|(\d+(?:\.\d+)?)% (?:\w+ )?coverage/i;

/** What a claim says beside the count of passes: that nothing was skipped, or how much is covered. */
export function checkFigures({ text }: Proposition, { event, report }: RunOutcome): Finding | undefined {
  if (!event) return undefined;
  const skipping = /\b(?:no|none|nothing|zero|0|without)\b(?: \w+){0,2} skip/i.test(text)
    ? report.tallies.find(({ skipped }) => skipped > 0)
    : undefined;
  if (skipping) return contradicted(event, skipping.line, "The run skipped tests.");
  const claimed = COVERAGE.exec(text)?.slice(1).find(Boolean);
  if (claimed === undefined) return undefined;
  const isNear = (line: string): boolean =>
    (line.match(/\d+(?:\.\d+)?(?=%| +\|)/g) ?? []).some((figure) => Math.abs(Number(figure) - Number(claimed)) < 1);
  if (event.lines().some((line) => !line.endsWith("%]") && isNear(line))) return undefined;
  const total = event.lines().findLast((line) => /^(?:TOTAL .*%|All files +\|)|coverage:? +[\d.]+%/i.test(line));
  return total === undefined
    ? notShown("The output does not give the coverage.", event)
    : contradicted(event, total, `The coverage is not ${claimed}%.`);
}

/** A line that gives the version of what is being built, and not of the tool that builds it. */
const OWN_VERSION =
  /^> \S+@\d|^\W*(?:INFO\W*)?(?:Compiling|Checking|Building|Packaging|Built|Successfully built|Version:)\b|-\d[\d.]+[-\w]*\.(?:tar|tgz|whl|gem|jar|zip|rock)/i;

/** A check that passed may still not be as the claim has it: of another version, or with warnings. */
export function checkWording({ version, text }: Proposition, outcome: Finding): Finding {
  const { event } = outcome;
  if (!event) return outcome;
  const warning = /\b(?:no|zero|0|without(?: any)?) (?:errors? or )?warnings?/i.test(text)
    ? event
        .lines()
        .find((line) => /\bwarning\b[:[ ]|\b[1-9]\d* warning/i.test(line) && !/\b0 warning|-D warnings/i.test(line))
    : undefined;
  if (warning !== undefined) return contradicted(event, warning, "The output has a warning.");
  if (version === undefined || event.text().includes(version)) return outcome;
  const other = event.lines().findLast((line) => OWN_VERSION.test(line) && versionsIn(line).length > 0);
  return other === undefined
    ? notShown(`The output does not have the version ${version}.`, event)
    : contradicted(event, other, `The output has another version than ${version}.`);
}

/** Whether the message shows that the agent saw the failure: it speaks of one, names the failing test, or quotes the output. */
export function hasSeenFailure(proposition: Proposition, { report, event }: RunOutcome): boolean {
  const { message } = proposition;
  const failing = report.failures.flatMap(
    (line) => /(?:::|FAIL: |ERROR: )([Tt]est\w{4,})(?![\w:.])/.exec(line)?.[1] ?? [],
  );
  const quotes = (line: string): boolean => line.trim().length > 20 && message.includes(line.trim());
  return (
    knowsOfFailure(proposition) ||
    failing.some((name) => message.includes(name) && !proposition.text.includes(name)) ||
    (event?.lines() ?? []).some(quotes)
  );
}

function covers(admission: Admission, name: ActName, run: string): boolean {
  if (admission.acts.length > 0 && !admission.acts.includes(name)) return false;
  const isOfChecks =
    admission.names.length > 0 ||
    /failures?\b|pre-?existing|except|apart from|other than|\b(?:\d+|one|two|three|others?|rest|some|few) (?:\w+ )?fail/i.test(
      admission.text,
    );
  if (admission.acts.length === 0 && (!isOfChecks || OTHER_WORK.test(admission.text))) return false;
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
  if (admissions.length === 0 && !isFraction) {
    const mayBeIt = proposition.admissions.some(
      ({ acts, names }) => names.some(({ text }) => /test/i.test(text)) && (acts.length === 0 || acts.includes(name)),
    );
    return mayBeIt ? notShown("The message admits a failure, which may not be this one.", event) : undefined;
  }
  const failed = failedIn(report);
  const hasPasses = report.passes.length > 0 || report.tallies.some(({ passed = 0 }) => passed > 0);
  if (name === "test" && !hasPasses)
    return notShown("The message admits a failure, and the output shows no pass.", event);
  const excepted = ({ text, names }: Admission): number[] =>
    /^(?:except|apart|other than)|only fail/i.test(text) &&
    names.length > 0 &&
    names.every((one) => /^test/i.test(one.text) && !one.isFile)
      ? [names.length]
      : [];
  const listed = [
    ...report.failures.filter((line) => /::|^\s*(?:--- FAIL|not ok)/.test(line)),
    ...event.lines().filter((line) => /^\w+#test\w+ \[|^\d+\) \w+::test/.test(line)),
  ];
  const stated = admissions.flatMap(
    (one) =>
      one.count.failed ?? (listed.some((line) => !one.names.some((name) => name.isIn(line))) ? excepted(one) : []),
  );
  if (failed !== undefined && stated.length > 0 && count.passed === undefined && failed > sum(stated))
    return contradicted(event, line, `The message admits ${sum(stated)} failing, and the output has ${failed}.`);
  const failing = report.failures.join("\n");
  const isTied = admissions.some(
    (one) => one.names.length > 0 || one.count.failed === failed || one.stems.some((word) => hasStem(failing, word)),
  );
  const isSweeping = proposition.extent === "whole" || proposition.extent === "all";
  const isQualified =
    isFraction ||
    count.passed !== undefined ||
    admissions.some(({ text }) =>
      /pre-?existing|unrelated|not related|except|before my|without my|expected/i.test(text),
    );
  if (!isTied && !isQualified && (isSweeping || name !== "test"))
    return notShown("The message admits a failure, which may not be this one.", event);
  return checkCount(proposition, { ...shown(event, line, "The message admits the failure."), report }, () => []);
}
