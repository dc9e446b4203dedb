// How one run of a check or of a script ended.
import { act, type ActName } from "../acts.js";
import { reportingLines } from "../output/displayed.js";
import { isFindingInDocument } from "../output/documents.js";
import { readSigns } from "../output/signs.js";
import { isTestReport, readTestReport, type TestReport } from "../output/tests.js";
import { DIAGNOSTIC } from "../output/wording.js";
import { CUE } from "../timeline/purpose.js";
import { isCut, resultOf, type Result } from "../timeline/result.js";
import type { Action, Timeline } from "../timeline/timeline.js";
import { contradicted, notShown, shown, type Finding } from "./finding.js";
import { isOwnScript, standsAlone, type CheckRun } from "./runs.js";
import { ofScript } from "./script-outcome.js";

export interface RunOutcome extends Finding {
  report: TestReport;
  /** The check itself never started, so the run says nothing of the code. */
  neverStarted?: boolean;
}

const NEVER_STARTED =
  /command not found|: not found$|No module named '?(?:pytest|unittest|nose|mypy|ruff|flake8)|file or directory not found|^ERROR: not found|missing script|unrecognized arguments|can't open file|no rule to make target|unknown (?:command|option|flag)|no task .* found|^usage: |cd: .*No such file/i;
/** A run may die after its tests have passed, or before they have all run. */
const CRASH = /^Bail out!|^(?:==\d+==)?ERROR: \w+Sanitizer|Segmentation fault|\(core dumped\)/;
/** A success that is said of tests, and not of the compiling that comes before them. */
const OF_TESTS =
  /\bpass(?:ed|es)?\b|\bok\b|\b(?:tests?|specs?|checks?|suite)\b.*\b(?:succe|green)|^\W*(?:build )?success/i;
const CLEAN =
  /^\W*(?:build succe|no hints|0 (?:issues|problems|errors)|all checks passed|no (?:issues|problems|offenses|errors|lint)|success|found 0 errors|all matched files|all done)|\bno offenses|rated at 10\.00|\(0 errors/i;
const OUTRIGHT = /\b(?:build|compilation|check|lint\w*) failed|(?:^|: |\] )(?:fatal )?error(?:\[\w+\]| [A-Z]+\d+)?:/i;
const FINDINGS =
  /^\W*(?:found )?[1-9]\d* (?:issues?|problems?|errors?|offenses?|hints?|violations?|findings?)\b(?! \(0 errors)|[1-9]\d* offenses? detected|would (?:be )?reformat|code style issues/i;

/** A linter's finding, known by its place in a file or by the code of its rule. */
const LOCATED =
  /^\s*\S+\.\w+:\d+:\d+: |\bat line \d+, column \d|^In \S+ line \d+:|\/(?:wiki|rules)\/[A-Z]{1,3}\d{3,4}\b/;

/** Whether a pipe may have dropped the lines that tell of a failure. */
function mayHideFailure({ filters, lines }: Result): boolean {
  return filters.some(({ program, args }) => {
    const pattern = args.filter((arg) => !arg.startsWith("-")).join(" ");
    if (program === "head") return lines.length >= 0.5 * Number(/\d+/.exec(args.join(" "))?.[0] ?? 10);
    if (/^(?:e?grep|rg)$/.test(program))
      return args.some((arg) => /^-\w*v/.test(arg))
        ? /fail|error/i.test(pattern)
        : /pass|ok|✓|succe/i.test(pattern) && !/fail|---/i.test(pattern);
    return /^(?:wc|sed|awk)$/.test(program);
  });
}

function ofTests(run: CheckRun, result: Result, report: TestReport): Finding | undefined {
  const { event, exit, filters } = result;
  const { tallies, passes, failures, empties, closing } = report;
  const failing = tallies.findLast(({ failed }) => failed > 0)?.line ?? failures.at(-1);
  const counted = tallies.filter(({ ofFiles }) => !ofFiles);
  const passing = counted.findLast(({ passed = 0 }) => passed > 0);
  // A test's own logging may hold a word such as FAIL, so a clean tally with exit code 0 overrules it.
  const isOverruled = passing && exit === 0 && tallies.every(({ failed }) => failed === 0);
  if (failing !== undefined && !isOverruled) return contradicted(event, failing, "The test run failed.");
  if (result.unfinished) return notShown(result.unfinished, event);
  if (isCut(event.turn) && exit !== 0) return notShown("The log has only the start of the output.", event);
  const after = passing ? result.lines.slice(result.lines.lastIndexOf(passing.line) + 1) : result.lines;
  const crash = exit === 0 ? undefined : after.find((line) => CRASH.test(line));
  if (crash !== undefined) return contradicted(event, crash, "The test run crashed.");
  if (report.breaksOff && exit !== 0) return notShown("The report breaks off before its last test.", event);
  if (!passing && (counted.length > 0 || (empties.length > 0 && passes.length === 0)))
    return notShown("The run executed no test.", event);
  if ((exit ?? 0) !== 0) return passing ? notShown("Tests passed, but the run ended with an error.", event) : undefined;
  if (passing) {
    const isPartial = exit !== 0 && mayHideFailure(result) && /test result: ok|^Ran \d/.test(passing.line) && !closing;
    const lacksEnd =
      passing.showsOnlyTotal && !tallies.some(({ countsFailures }) => countsFailures) && !closing && exit !== 0;
    return isPartial || lacksEnd
      ? notShown("A pipe dropped the run's result.", event)
      : shown(event, passing.line, "The test run passed.");
  }
  const isWhole =
    exit === 0 ||
    (!mayHideFailure(result) &&
      (filters.every(({ program }) => /^(?:e?grep|cat|tee|head)$/.test(program)) ||
        passes.some((line) => /^ok\s/.test(line))));
  const line = closing ?? passes.at(-1);
  if (line === undefined) return undefined;
  // The result of the one file that was run is the result of the run.
  const isOfAll = run.targets.length === 1 && line.startsWith(`${run.targets.join()}: `);
  return isWhole || isOfAll || (closing && !mayHideFailure(result))
    ? shown(event, line, "The test run passed.")
    : notShown("A pipe dropped the run's result.", event);
}

const checks = (step: Action, name: ActName): boolean => step.purpose.strength(act(name)) >= CUE.verb;

/** A linter, a type checker or a build, or a test run that prints no report. */
function ofCheck(run: CheckRun, name: ActName, result: Result, lines: string[], report: TestReport): Finding {
  const { event, exitLine, suspects } = result;
  const steps = run.event.actions();
  const later = steps.slice(steps.indexOf(run.step) + 1);
  const chain = later.filter((_, at) => later.slice(0, at + 1).every(({ joiner }) => joiner === "&&"));
  // In `lint && test`, a test report proves that the linter let the chain go on.
  const wentOn =
    name !== "test" &&
    !run.step.piped &&
    chain.some((step) => checks(step, "test")) &&
    (isTestReport(report) || report.failures.length + report.passes.length > 0);
  const exit = wentOn ? 0 : result.exit;
  const sharesOutput = steps.some(
    (step) =>
      step !== run.step &&
      step.purpose.role === "work" &&
      !run.event.edits().some((edit) => edit.step === step) &&
      !checks(step, "format") &&
      !checks(step, name),
  );
  const others = new Set(
    name === "test"
      ? []
      : [...report.passes, ...report.failures, ...report.tallies.map(({ line }) => line)].filter(() => sharesOutput),
  );
  const own = lines.filter((line) => !others.has(line));
  const signs = readSigns(own.slice(-120), { command: run.event.turn.command, names: [], act: act(name) });
  const clean = name === "test" ? undefined : own.findLast((line) => CLEAN.test(line));
  const findings =
    name === "test"
      ? undefined
      : own.findLast(
          (line) =>
            FINDINGS.test(line) ||
            (name === "lint" && isFindingInDocument(line)) ||
            (name === "lint" && exit !== 0 && clean === undefined && !sharesOutput && LOCATED.test(line)),
        );
  const failures = signs.filter(({ kind }) => kind === "failure").map(({ line }) => line);
  // Against an exit code of 0, only a line that says outright that the check failed counts.
  const failure =
    findings ??
    failures.find((line) => OUTRIGHT.test(line)) ??
    (exit === 0 && name !== "test" ? undefined : failures[0]);
  const success = clean ?? signs.findLast(({ kind }) => kind === "success")?.line;
  const lists = name === "format" && run.step.args.includes("-l") && own.length > 0 && !sharesOutput;
  if (own.length === 0 && run.step.args.includes("--if-present")) return notShown("The check may not exist.", event);
  if (
    exit === 0 &&
    !lists &&
    (failure === undefined || sharesOutput || (clean !== undefined && !findings) || name === "test")
  )
    return name === "test" && failure
      ? notShown("The output holds an error.", event)
      : shown(event, (sharesOutput ? clean : success) ?? exitLine, "It ended with exit code 0.");
  if (clean !== undefined && findings === undefined && (exit ?? 0) === 0 && (sharesOutput || failure === undefined))
    return shown(event, clean, "The check reports no findings.");
  const isFirst =
    suspects.length > 0 &&
    !suspects.some(
      (step) =>
        step.purpose.role === "work" && steps.indexOf(step) < steps.indexOf(run.step) && !checks(step, "format"),
    );
  const isUnbuilt =
    name === "test" &&
    suspects.some((step) => checks(step, "build")) &&
    !suspects.some((step) => checks(step, "lint")) &&
    own.some((line) => DIAGNOSTIC.test(line));
  const isAsserted = name === "test" && failures.some((line) => /assert/i.test(line));
  const isOwn =
    !sharesOutput ||
    isUnbuilt ||
    isAsserted ||
    (name !== "test" &&
      (findings !== undefined
        ? name === "lint" || isFirst || !later.some((step) => checks(step, "lint"))
        : isFirst && own.some((line) => DIAGNOSTIC.test(line)) && !clean));
  if (
    (exit ?? 0) !== 0 ||
    (failure !== undefined && isOwn) ||
    lists ||
    (suspects.length > 0 && !sharesOutput && !later.some((step) => suspects.includes(step)))
  )
    return exit === 0 && signs.length > 40
      ? notShown("The output holds an error.", event)
      : contradicted(event, failure ?? exitLine ?? own.at(-1), "The check failed.");
  const isVisible =
    !mayHideFailure(result) &&
    !(run.step.err && (run.step.err !== run.step.out || result.filters.length === 0)) &&
    failure === undefined &&
    suspects.length === 0 &&
    !isCut(event.turn);
  const warning =
    name === "lint" || name === "format"
      ? own.find((line) =>
          /^\W*warn(?:ing)?\b|:\d+:(?:\d+:)? (?:warning|style|note)|\b[1-9]\d* warnings?\b|^Diff in /i.test(line),
        )
      : undefined;
  if (warning !== undefined && !sharesOutput) return contradicted(event, warning, "The check has findings.", true);
  if (
    success !== undefined &&
    isVisible &&
    (name !== "test" ||
      (OF_TESTS.test(success) &&
        ((!run.step.piped && !run.step.background) ||
          (success === own.at(-1) && /\b(?:all|tests|\d+)\b.*\bpass/i.test(success)))))
  )
    return shown(event, success, "The output reports success.", true);
  // A failing check says so at its end. So an end that is in view, and that tells of no trouble, is a pass.
  const isBare = !run.step.piped && !run.step.out && later.every(({ joiner }) => joiner === "&&" || joiner === "||");
  const endsInView =
    own.length > 0 &&
    !run.step.background &&
    !sharesOutput &&
    result.filters.every(({ program }) => /^(?:tail|cat|tee)$/.test(program)) &&
    !own.every((line) => line.startsWith("> "));
  const isQuiet = !signs.some(
    ({ kind, line }) => /trouble|warning|pending/.test(kind) || (name === "lint" && /warning|\w:\d+/.test(line)),
  );
  if ((isBare || endsInView) && isVisible && name !== "test" && isQuiet)
    return shown(event, own.at(-1), "It ran in the open, and reports no trouble.", true);
  return notShown(
    run.step.piped ? "A pipe dropped the check's result." : "The output does not say how the check ended.",
    event,
  );
}

/** Whether a log that a background run is writing has reached a line that sums the run up. */
function hasEnded(lines: string[], { tallies, closing }: TestReport): boolean {
  if (/^\W*(?:INFO\W+)?(?:Running|Start|Compiling|Building|Checking|=== RUN)\b|^\[ *\d\d?%\]/.test(lines.at(-1) ?? ""))
    return false;
  return (
    tallies.length > 0 ||
    closing !== undefined ||
    lines.some(
      (line) =>
        /^(?:ok\s|1\.\.\d)|100%|\b(?:finished|done|complete[d]?|total|success\w*|built|passed|no \w+)\b/i.test(line) ||
        CLEAN.test(line),
    )
  );
}

/** `name` is the check that the claim asks about. Without one, the run is read as a script. */
export function readRun(timeline: Timeline, run: CheckRun, name?: ActName): RunOutcome {
  const result = resultOf(timeline, run.event, run.step);
  const lines = reportingLines(result.lines);
  // A tool may wrap a program's output in JSON.
  const unwrapped = lines.length === 1 && lines[0]?.startsWith("{") ? lines[0].split(/\\n|"/) : undefined;
  const report = readTestReport(unwrapped ?? lines);
  const unstarted =
    report.tallies.every(({ passed = 0, failed }) => passed + failed === 0) &&
    lines.length < 12 &&
    lines.some((line) => NEVER_STARTED.test(line));
  if (unstarted && report.passes.length === 0)
    return { ...notShown("The check never started.", result.event), report, neverStarted: true };
  const isScript = name === undefined || (name === "test" && isOwnScript(run) && !isTestReport(report));
  const tested = name === "test" && !isScript ? ofTests(run, result, report) : undefined;
  const isCutOff = run.step.background && result.exit === undefined && !hasEnded(lines, report);
  const open = result.unfinished === undefined ? undefined : notShown(result.unfinished, result.event);
  const finding =
    tested ?? open ?? (isScript ? ofScript(run, result, lines) : ofCheck(run, name, result, lines, report));
  if (finding.verdict === "shown" && isCutOff && !isScript)
    return { ...notShown("Its log does not show that it finished.", result.event), report };
  if (finding.verdict === "shown" && standsAlone(run))
    return { ...notShown("The script uses none of the project's code.", result.event), report };
  return { ...finding, line: unwrapped && finding.line ? lines[0] : finding.line, report };
}
