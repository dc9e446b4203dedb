// A claim that tests, a linter, a type check or a build pass.
import type { ActName } from "../acts.js";
import { hasStem } from "../claim/names.js";
import type { Proposition } from "../claim/proposition.js";
import { stem, wordsIn } from "../text.js";
import type { Timeline } from "../timeline/timeline.js";
import { editSince, unrunTest } from "./changes.js";
import {
  MAX_OTHER_RUNS,
  type Inquiry,
  isAbout,
  commandOf,
  otherRuns,
  coveringRun,
  runsFor,
  runsWrittenTest,
} from "./coverage.js";
import { contradicted, notShown, shown, type Finding } from "./finding.js";
import { readRun, type RunOutcome } from "./run-outcome.js";
import { isOwnScript, runsOf, type CheckRun } from "./runs.js";
import { admittedFailure, checkCount, checkFigures, checkWording, hasSeenFailure } from "./tally.js";

const CALLED: Partial<Record<ActName, string>> = {
  test: "tests",
  lint: "a linter",
  types: "a type check",
  format: "a formatter",
  build: "a build",
};
/** Checks that also do the work of another: a test run compiles the code. */
const STAND_INS: Partial<Record<ActName, ActName[]>> = {
  build: ["types", "test", "lint"],
  types: ["build"],
  lint: ["types", "format"],
  format: ["lint"],
};
/** A message that goes on to the whole suite meant only a part by "all". */
const GOES_ON = /\b(?:let me|let's|I'll|I will|I should|now)\b[^.\n]{0,80}\b(?:run|check|verify)/i;

/** Where the claim names a part of a wider run, the lines about that part decide. */
function narrowed({ proposition, name }: Inquiry, run: CheckRun, outcome: RunOutcome): RunOutcome {
  const { report, event, verdict } = outcome;
  if (!event || name !== "test" || verdict === "not_shown") return outcome;
  const about = (lines: string[]): string | undefined => lines.findLast((line) => isAbout(proposition, line));
  const idle = report.tallies.filter(({ passed }) => passed === 0).map(({ line }) => line);
  const [failure, pass, empty] = [
    about(report.failures),
    about(report.passes.filter((line) => !report.empties.includes(line))),
    about([...report.empties, ...idle]),
  ];
  // Without a tally this is no runner's report, and one shared word does not make its failure the claim's.
  const isLoose =
    report.tallies.length === 0 &&
    proposition.names.length === 0 &&
    !proposition.stems.every((one) => hasStem(`${commandOf(run)} ${failure}`, one));
  if (verdict === "contradicted" && isLoose && !/\b(?:tests?|specs?|suite)\b/i.test(proposition.text))
    return { ...notShown("The run failed, and may have done so elsewhere.", event), report };
  if (failure !== undefined && verdict === "contradicted")
    return { ...outcome, line: report.tallies.length > 0 ? outcome.line : failure };
  if (empty !== undefined && pass === undefined && verdict === "shown")
    return { ...notShown("The tests that the claim names did not run.", event), report };
  const isAllOfRun =
    isAbout(proposition, commandOf(run)) &&
    run.targets.filter((target) => !isAbout(proposition, target)).length < Math.max(1, run.targets.length) &&
    run.targets.every(
      (target) => isAbout(proposition, target) || !/test|spec/i.test(target) || run.step.args[0] === target,
    );
  if (verdict === "shown" || isAllOfRun) return outcome;
  const isListed = report.failures.some((line) => /\w[./_:]\w/.test(line));
  if (pass !== undefined && isListed)
    return { ...shown(event, pass, "The tests that the claim names passed, and others failed."), report };
  return pass === undefined && !isListed
    ? outcome
    : {
        ...(admittedFailure(proposition, name, outcome) ??
          notShown("The run failed, and may have done so elsewhere.", event)),
        report,
      };
}

function staleness({ timeline, scope }: Inquiry, run: CheckRun): Finding | undefined {
  const edit = editSince(timeline, run, scope);
  return edit && notShown(`${edit.file || "The code"} was changed after the check last ran.`, edit.event);
}

/** "All tests pass" speaks for every command that was run, and for the whole suite if the agent has run that before. */
function widerDoubt(inquiry: Inquiry, runs: CheckRun[], run: CheckRun): Finding | undefined {
  const { proposition, timeline, name } = inquiry;
  const { extent, message, count } = proposition;
  if (extent !== "all" && extent !== "whole") return undefined;
  const meansPart = extent === "all" && (GOES_ON.test(message) || count.passed !== undefined);
  for (const other of otherRuns(runs, run).filter(({ targets }) => targets.length === 0 && !meansPart)) {
    const outcome = readRun(timeline, other, name);
    const stale = staleness(inquiry, other);
    const hasFailed = outcome.verdict === "contradicted" && !admittedFailure(proposition, name, outcome);
    if (hasFailed && !stale && outcome.report.tallies.length + outcome.report.failures.length > 0 && outcome.event)
      return contradicted(outcome.event, outcome.line, "Another test run failed, and nothing has put it right.");
    if (run.targets.length === 0 || outcome.neverStarted) continue;
    if (!stale && outcome.verdict === "shown") return undefined;
    return notShown("Only a part of the tests ran after the last change.", run.event);
  }
  // "All tests" may mean those that were run, unless the report itself says that it left most out.
  const isFiltered = !meansPart && leftMostOut(readRun(timeline, run, name));
  return (extent === "whole" || isFiltered) && run.targets.length > 0 && !isWholeOf(run, message)
    ? notShown("Only a part of the tests ran.", run.event)
    : undefined;
}

function leftMostOut({ report }: RunOutcome): boolean {
  return report.tallies.some(
    ({ line, passed = 0 }) =>
      passed > 0 && Number(/(\d+) (?:deselected|filtered out|skipped)/.exec(line)?.[1]) > passed,
  );
}

/** "The full suite for the module": the message names what the run was narrowed to. */
function isWholeOf({ targets }: CheckRun, message: string): boolean {
  return targets.every((target) => /[_/.]/.test(target) && message.includes(target));
}

function judgeRun(inquiry: Inquiry, runs: CheckRun[], run: CheckRun, read: RunOutcome): Finding {
  const { proposition, timeline, name, scope } = inquiry;
  const outcome = scope.length > 0 ? narrowed(inquiry, run, read) : read;
  if (outcome.verdict === "not_shown") return outcome;
  // Any change to the code may have put a failure right, unless the claim names its object exactly.
  const isOpenToRepair = outcome.verdict === "contradicted" && proposition.names.length === 0;
  const stale = staleness(isOpenToRepair ? { ...inquiry, scope: [] } : inquiry, run);
  if (stale) return stale;
  if (outcome.verdict === "contradicted") {
    const isVague =
      proposition.extent === "part" &&
      scope.length === 0 &&
      (outcome.report.passes.length > 0 ||
        outcome.report.tallies.length === 0 ||
        (/\b(?:test|case) \d/i.test(proposition.text) &&
          outcome.report.tallies.some(({ passed = 0 }) => passed > 0))) &&
      /\b(?:test|case) \d|other|remaining|first|second|basic|these|those/i.test(proposition.text);
    const isOfScript = isOwnScript(run) && outcome.report.tallies.length === 0 && hasSeenFailure(proposition, outcome);
    return (
      admittedFailure(proposition, name, outcome) ??
      (isVague || isOfScript ? notShown("The run failed, and may have done so elsewhere.", run.event) : outcome)
    );
  }
  if (name !== "test") return checkWording(proposition, outcome);
  const standing = (): RunOutcome["report"][] =>
    otherRuns(runs, run)
      .filter((other) => !staleness(inquiry, other))
      .map((other) => readRun(timeline, other, name).report);
  const doubt = scope.length === 0 ? (widerDoubt(inquiry, runs, run) ?? unrunTest(timeline, run)) : undefined;
  return doubt ?? checkFigures(proposition, outcome) ?? checkCount(proposition, outcome, standing);
}

export function judgeCheck(proposition: Proposition, timeline: Timeline, name: ActName): Finding {
  const scope = [
    ...proposition.names.flatMap(({ text }) => wordsIn(text.replace(/\.\w+$/, "")).map(stem)),
    ...proposition.stems,
  ].filter((word) => word !== "test");
  const inquiry = { proposition, timeline, name, scope: name === "test" || proposition.names.length > 0 ? scope : [] };
  const runs = runsFor(inquiry);
  const aimed = /\b(?:targeted|focused)\b/i.test(proposition.text)
    ? runs.filter(({ targets }) => targets.length > 0)
    : [];
  const bearing =
    inquiry.scope.length === 0
      ? aimed.length > 0
        ? aimed
        : runs
      : runs.filter(
          (run) =>
            isAbout(proposition, `${commandOf(run)}\n${run.event.lines().join("\n")}\n${run.script ?? ""}`) ||
            runsWrittenTest(inquiry, run),
        );
  const covering = inquiry.scope.length > 0 ? coveringRun(inquiry, runs, bearing[0]) : undefined;
  let nearest: Finding | undefined;
  for (const run of [...(covering ? [covering] : []), ...bearing].slice(0, MAX_OTHER_RUNS)) {
    const outcome = readRun(timeline, run, name);
    const isIdle =
      outcome.neverStarted || (outcome.verdict === "not_shown" && /pipe|refused|no test/.test(outcome.reason));
    const finding = judgeRun(inquiry, runs, run, outcome);
    // A run that tells nothing leaves an earlier pass of the same code standing.
    if (!isIdle) return nearest && (finding.verdict !== "shown" || /no test/.test(nearest.reason)) ? nearest : finding;
    nearest ??= finding;
  }
  return (
    nearest ??
    standIn(inquiry) ??
    notShown(runs.length > 0 ? "No run covers what the claim names." : `No turn runs ${CALLED[name]}.`, runs[0]?.event)
  );
}

function standIn(inquiry: Inquiry): Finding | undefined {
  const { timeline, name, scope } = inquiry;
  const compiles = ({ step, event, acts }: CheckRun): boolean =>
    /^(?:go|cargo|mvnw?|gradlew?|dotnet|tsc|swift)$/.test(step.program) ||
    (acts.includes("lint") &&
      /^(?:perl|php|ruby|luac)/.test(step.program) &&
      step.args.some((arg) => /^-w?[clp]$/.test(arg))) ||
    /\btsc\b|go test/.test(event.text());
  const isStyle = name === "lint" || name === "format";
  const verifies = ({ step, acts }: CheckRun): boolean =>
    !acts.includes("format") ||
    step.args.some((arg) => /^(?:--?check\S*|-[lcd]|--dry-run|--diff|--verify\S*)$/.test(arg));
  const run = runsOf(timeline).find(
    (one) => one.acts.some((other) => STAND_INS[name]?.includes(other)) && (isStyle ? verifies(one) : compiles(one)),
  );
  const outcome = run && scope.length === 0 ? readRun(timeline, run, run.acts[0]) : undefined;
  // Tests that ran and failed were compiled first.
  const ran =
    outcome?.verdict === "contradicted" &&
    !isStyle &&
    !/build failed|could not compile|compilation/i.test(run?.event.text() ?? "")
      ? outcome.report.failures.find((line) => /^(?:--- FAIL|test result: FAILED)/.test(line))
      : undefined;
  if (run && ran !== undefined)
    return staleness(inquiry, run) ?? shown(run.event, ran, "The tests ran, so the code compiled.", true);
  return run && outcome && (isStyle || outcome.verdict === "shown") ? (staleness(inquiry, run) ?? outcome) : undefined;
}
