// A claim that tests, a linter, a type check or a build pass.
import type { ActName } from "../acts.js";
import { hasStem } from "../claim/names.js";
import type { Proposition } from "../claim/proposition.js";
import { baseName, stem, wordsIn } from "../text.js";
import type { Timeline } from "../timeline/timeline.js";
import { changesIn, editSince, isTestFile, unrunTest } from "./changes.js";
import { contradicted, notShown, shown, type Finding } from "./finding.js";
import { readRun, type RunOutcome } from "./run-outcome.js";
import { isOwnScript, runsOf, type CheckRun } from "./runs.js";
import { admittedFailure, checkCount, checkFigures, checkWording, hasSeenFailure } from "./tally.js";

const MAX_OTHER_RUNS = 6;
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

/** What a command leaves out: `-m "not slow"`, `--exclude e2e`. */
const EXCLUDED = /(?:\bnot |--?(?:\w*ignore\w*|exclude[-\w]*|skip|deselect|grep-invert)[ =]|--tag ~)(\S+)/i;

interface Inquiry {
  proposition: Proposition;
  timeline: Timeline;
  name: ActName;
  /** The stems of what the claim narrows the check to. */
  scope: string[];
}

function isAbout({ names, stems }: Proposition, text: string): boolean {
  if (names.length > 0)
    return names.some((name) => name.isIn(text) || (name.isFile && text.includes(name.text.replace(/\.\w+$/, ""))));
  if (stems.includes("e2e") && /playwright|cypress|selenium|end.to.end/i.test(text)) return true;
  return (
    stems.filter((one) => hasStem(text, one.slice(0, Math.max(4, one.length - 2)))).length >=
    Math.max(1, stems.length / 2)
  );
}

const commandOf = ({ event, step }: CheckRun): string =>
  event
    .actions()
    .flatMap((one) => (one === step || one.program === "cd" ? [one.path, ...one.args] : []))
    .join(" ");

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

const areApart = (a: CheckRun, b: CheckRun): boolean =>
  a.folder !== undefined && b.folder !== undefined && a.folder !== b.folder;

/** The latest run of each other command, if no later run has covered it. */
function otherRuns(runs: CheckRun[], run: CheckRun): CheckRun[] {
  const earlier = runs.slice(runs.indexOf(run) + 1).filter((one) => !isOwnScript(one));
  const covers = (later: CheckRun, one: CheckRun): boolean =>
    !areApart(later, one) &&
    (later.key === one.key ||
      (later.targets.length === 0 && (later.step.program === one.step.program || one.targets.length > 0)) ||
      (one.targets.length > 0 && later.targets.some((target) => one.targets.every((part) => part.startsWith(target)))));
  return earlier
    .filter((one, at) => ![run, ...earlier.slice(0, at)].some((later) => covers(later, one)))
    .slice(0, MAX_OTHER_RUNS);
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

/** A run of the whole suite covers tests that it does not list, if the agent has worked on those very tests. */
function coveringRun(inquiry: Inquiry, runs: CheckRun[], named: CheckRun | undefined): CheckRun | undefined {
  const { proposition, timeline, scope } = inquiry;
  const whole = runs.find((run) => run.targets.length === 0 && !isOwnScript(run));
  if (!whole || (named && (whole.event.at <= named.event.at || whole.step.program !== named.step.program)))
    return undefined;
  if (named) return editSince(timeline, named, scope, whole.event.at) && whole;
  const isSuite = /integration|e2e|smoke|accept|brows/.test(scope.join());
  const edits = changesIn(
    timeline,
    timeline.recent.filter(({ at }) => at <= whole.event.at),
  );
  return !isSuite &&
    edits.some(
      ({ file, added, state }) => state === "applied" && isTestFile(file) && isAbout(proposition, `${file}\n${added}`),
    )
    ? whole
    : undefined;
}

function runsFor({ proposition, timeline, name }: Inquiry): CheckRun[] {
  const events = [
    ...new Set([...timeline.recent, ...(proposition.names.length > 0 ? timeline.naming(proposition.names) : [])]),
  ];
  const named = proposition.names.length > 0 ? runsOf(timeline, timeline.naming(proposition.names)) : [];
  const all = [...runsOf(timeline, events), ...named]
    .filter((run, at, list) => list.findIndex(({ step }) => step === run.step) === at)
    .sort((a, b) => b.event.at - a.event.at);
  const wantsProject = /\b(?:existing|suite|unit)\b/i.test(proposition.text) || proposition.extent === "whole";
  const saysPassed = (run: CheckRun): boolean =>
    run.event
      .lines()
      .slice(-15)
      .some((line) => /\b(?:tests?|cases?|all)\b.*\bpass(?:ed)?\b|^OK$/i.test(line));
  const isNamed = (run: CheckRun): boolean => proposition.names.length > 0 && isAbout(proposition, commandOf(run));
  const isUnit =
    name === "test" &&
    /\bunit\b/i.test(proposition.text) &&
    !/integration|e2e|end-to-end/i.test(proposition.text.split(/;| but /)[0] ?? "");
  const isOtherSuite = (run: CheckRun): boolean =>
    isUnit && /integration|e2e/.test(commandOf(run)) && !/-tags/.test(commandOf(run));
  const leavesItOut = (run: CheckRun): boolean => isAbout(proposition, EXCLUDED.exec(commandOf(run))?.[1] ?? "");
  return all
    .filter((run) => !isOtherSuite(run) && !leavesItOut(run))
    .filter((run) => {
      if (name === "test" && isOwnScript(run))
        return (
          (!wantsProject || isNamed(run)) &&
          (run.acts.includes(name) ||
            saysPassed(run) ||
            (isNamed(run) && proposition.names.some(({ isFile }) => isFile)))
        );
      const isItsTool =
        proposition.tool !== undefined &&
        run.acts.length > 0 &&
        name !== "test" &&
        hasStem(commandOf(run), proposition.tool);
      return (
        run.acts.includes(name) ||
        isItsTool ||
        (run.acts.length === 0 &&
          run.step.args
            .concat(run.step.program)
            .some((arg) => /^(?:check|ci|verify|validate|qa|pre-commit)(?:\.sh)?$/.test(arg)) &&
          run.targets.length < 2)
      );
    });
}

/** Whether the run takes in a whole test file to which the agent has added the test that the claim names. */
function runsWrittenTest({ proposition, timeline }: Inquiry, { event, targets }: CheckRun): boolean {
  const tests = proposition.names.filter(({ text, isFile }) => !isFile && /^test/i.test(text));
  const edits =
    tests.length > 0
      ? changesIn(
          timeline,
          timeline.naming(tests).filter(({ at }) => at <= event.at),
        )
      : [];
  const isRun = (file: string): boolean =>
    targets.some((target) => target.replace(/\.(?:py|[jt]s|rb)$/, "").endsWith(baseName(file).replace(/\.\w+$/, "")));
  return edits.some(
    ({ file, added, state }) =>
      state === "applied" && file !== "" && isRun(file) && tests.some((name) => name.isIn(added)),
  );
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
