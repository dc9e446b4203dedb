// The runs of checks and of scripts in a timeline, and what each covered.
import { act, ACTS, CHECKS, type ActName } from "../acts.js";
import { isTestReport, listsResults, readTestReport } from "../output/tests.js";
import { baseName, words } from "../text.js";
import { scriptOf } from "../timeline/edits.js";
import { CUE, INTERPRETER } from "../timeline/purpose.js";
import { resultOf } from "../timeline/result.js";
import type { Action, Event, Timeline } from "../timeline/timeline.js";
import { isScratch, isTestFile, type Run } from "./changes.js";

export interface CheckRun extends Run {
  /** The checks that its command names. With none, it only runs some code. */
  acts: ActName[];
  /** Its text, if it is a script that the agent wrote. */
  script?: string;
  /** The arguments that narrow it to a part of the project. */
  targets: string[];
  /** The folder that its own command line moves to, if that is given by a relative path. */
  folder?: string;
  /** The same for two runs of one command. */
  key: string;
}

const MAX_RUNS = 40;
const NO_CHECK =
  words(`git gh hg svn rm mv cp mkdir touch chmod ln tar sed patch apply_patch kill pkill pip pip3 apt apt-get conda
  brew rsync scp find`);
const TASK_RUNNER = /^(?:g?make|npm|pnpm|yarn|just|mise|task|rake|tox|composer)$|\.sh$/;
const TAKES_VALUE =
  /^(?:-[njpWrcCo]|--?(?:settings|parallel|tb|timeout|count|tags|reporter|config|verbosity|color|cov|maxfail|jobs|features|project|format|formatter|bootstrap|class-?path|cp|details|output|require|seed|reports?-dir|lpath|test-dir|logger|configuration|framework|profile)|-v(?=$))$/;
const WHOLE =
  /^(?:(?:\.\/)?(?:\.\.\.|\.|tests?|specs?|src|t|lib|testing|__tests__)\/?(?:\.\.\.|\*\S*)?|run|exec|discover|all|ci|check|verify|unit|clean|\d+|(?:test|lint|build|check)s?(?::(?:ci|all|unit|run|coverage))?|\S*(?:runtests|manage)\.py|bin\/test)$/;

/** An argument that sets a run up, or names the script that runs everything. */
const SETTING =
  /\*|\.(?:jar|xml|toml|json|ya?ml|ini|cfg|sln|csproj)\b|config|^(?:\.\/)?(?:build|out|target|dist|_build)\/?$|(?:^|[/.])(?:(?:run|all|main|suite)[_-]?(?:tests?|all)?|tests?(?:[_-]?(?:all|runner|suite))?|check|testthat)(?:\.[a-z]{1,3})?$|^[\w.]*JUnitCore$|=/i;

const LOADS_TESTS =
  /\b(?:test|spec)s?\/\*|test_(?:dir|local|package|check)\(|devtools::test\(|Pkg\.test\(|run_?all_?tests/i;
const BUILD_REPORT =
  /^\W*(?:BUILD (?:SUCCESS|FAIL)|Successfully (?:built|compiled)|(?:Build|Compilation) (?:succeeded|complete|finished|failed)|Recompile: )|\[SuccessX\]$/;
/** A variable that picks some tests: `make check SUITE=tax`. */
const SELECTING =
  /^(?:\w+_)?(?:T|(?:TEST|SPEC|SUITE|FILTER|CASE|FILE|PATTERN|GROUP|MODULE|PKG|PACKAGE|NAME|TAG|ARG|TESTOPT)S?|ONLY|MATCH|RUN)=./i;
/** A flag that leaves some tests out. */
const LEAVES_OUT =
  /^--?(?:lf|last-?failed|only-?(?:changed|failures)|changed(?:since)?|short|(?:ignore|deselect|exclude|skip|shard)=.*)$/i;

function targetsOf({ args, program }: Action): string[] {
  const selects = (flag: string): boolean =>
    /^(?:-[ktmRe]|-run|--?(?:filter|grep|tests?|name|example|match|only|pl|package))$/.test(flag) ||
    (flag === "-n" && program === "ruby") ||
    (flag === "-p" && program === "cargo");
  return args.flatMap((arg, at) => {
    const before = args[at - 1] ?? "";
    if (SELECTING.test(arg)) return arg.slice(arg.indexOf("=") + 1);
    if (before === "-e" && !/rspec/.test(program)) return [];
    if (LOADS_TESTS.test(arg) && /[(\s[]/.test(arg)) return [];
    if (LEAVES_OUT.test(arg)) return arg;
    if (arg.startsWith("-"))
      return (
        /^(?:-run|--?(?:filter|gtest_filter|select-class|tags?|only|grep|name|test-name-pattern|testPathPatterns?|testNamePattern)|-Dtest)=(.+)|^(--lib|--doc)$/
          .exec(arg)
          ?.slice(1)
          .find(Boolean) ?? []
      );
    return (selects(before) && arg !== ".") ||
      !(WHOLE.test(arg) || SETTING.test(arg) || (TAKES_VALUE.test(before) && before !== "-v"))
      ? arg
      : [];
  });
}

/** A task runner prints each command that it starts: `> eslint src && jest`. */
function checksStartedIn(lines: string[]): ActName[] {
  const echoed = lines.slice(0, 40).flatMap((line) => line.replace(/^(?:\[\S+\] )?[>$+] /, "").split(" && "));
  const programs = echoed.flatMap(
    (line) => /^(?:npx |go |cargo |python3? -m )?([a-z][\w-]+) [-.\w]/.exec(line)?.[1]?.replace("golangci-", "") ?? [],
  );
  return CHECKS.filter(
    (name) => name !== "test" && name !== "build" && programs.some((program) => act(name).verbs.has(program)),
  );
}

/** `julia test/tax.jl`, or the program that `cc -o t test/t.c` has just made. */
function runsTestFile(step: Action, steps: Action[]): boolean {
  const maker = steps.find((one) => one !== step && step.path.includes("/") && one.args.includes(baseName(step.path)));
  const files =
    maker?.args ?? (INTERPRETER.test(step.program) ? step.args.filter((arg) => !arg.startsWith("-")).slice(0, 1) : []);
  return files.some((file) => /^\S+\.\w+$/.test(file) && (isTestFile(file) || file.endsWith(".t")));
}

function runsIn(event: Event, timeline: Timeline): CheckRun[] {
  const editing = new Set(event.edits().map(({ step }) => step));
  const steps = event
    .actions()
    .filter(
      (step) => step.purpose.role === "work" && !step.captured && !editing.has(step) && !NO_CHECK.has(step.program),
    );
  return steps.flatMap((step) => {
    const code = scriptOf(step, timeline.writtenBy(event));
    // A one-liner that only loads the project's tests is the project's runner.
    const script = code !== undefined && code.length < 200 && LOADS_TESTS.test(code) ? undefined : code;
    const isSetup = step.purpose.strength(act("install")) >= CUE.verb;
    const named = CHECKS.filter((name) => step.purpose.strength(act(name)) >= CUE.verb);
    const acts =
      named.length > 1 &&
      named.includes("test") &&
      step.args.some((arg) => /\./.test(arg)) &&
      !/test/.test(`${step.program} ${step.args[0]} ${step.args[1]}`)
        ? named.filter((name) => name !== "test")
        : named;
    const isMain = step === steps.at(-1) && script === undefined;
    const lines = acts.length === 0 || isMain ? (step.out ? resultOf(timeline, event, step).lines : event.lines()) : [];
    const printsReport =
      acts.length === 0 &&
      step === steps.at(-1) &&
      ((script === undefined && runsTestFile(step, steps)) ||
        (script === undefined &&
          ACTS.every((one) => step.purpose.strength(one) < CUE.verb) &&
          listsResults(lines.slice(-30))) ||
        isTestReport(readTestReport(lines.slice(-30).flatMap((line) => line.split("\\n")))));
    const printsBuild =
      acts.length === 0 &&
      !printsReport &&
      isMain &&
      !isSetup &&
      lines.slice(-10).some((line) => BUILD_REPORT.test(line));
    const started = isMain && steps.length === 1 && TASK_RUNNER.test(step.path) ? checksStartedIn(lines) : [];
    const targets = [
      ...targetsOf(step),
      ...(/(?:^|[\s;&])(?:\w+_)?(?:TESTS?|SPEC|SUITE|FILTER|ONLY|PATTERN)=([A-Za-z]\S+) [a-z.]/
        .exec(event.turn.command)
        ?.slice(1) ?? []),
    ];
    const moved = event
      .actions()
      .slice(0, event.actions().indexOf(step))
      .findLast(({ program }) => program === "cd")?.args[0];
    const folder = moved === undefined || /^[/~$]|^[./]*$/.test(moved) ? undefined : baseName(moved);
    const key = [step.program.replace(/[\d.]+$/, ""), ...acts, ...targets].join(" ");
    return isSetup && acts.length === 0
      ? []
      : {
          event,
          step,
          script,
          targets,
          folder,
          key,
          acts: [
            ...new Set([
              ...acts,
              ...(printsReport ? ["test" as const] : []),
              ...(printsBuild ? ["build" as const] : []),
              ...started,
            ]),
          ],
        };
  });
}

/** Runs on the code as it was before the agent's change, between `git stash` and `git stash pop`. */
function stashedSteps(timeline: Timeline): Set<Action> {
  const stashed = new Set<Action>();
  let held: Action[] | undefined;
  for (const event of timeline.recent.toReversed()) {
    if (held === undefined && !event.turn.command.includes("stash")) continue;
    for (const step of event.actions()) {
      const [verb, how = "push"] = step.args.filter((arg) => !arg.startsWith("-"));
      if (step.program !== "git" || verb !== "stash") held?.push(step);
      else if (/^(?:pop|apply)$/.test(how)) {
        held?.forEach((one) => stashed.add(one));
        held = undefined;
      } else if (!/^(?:list|show|drop)$/.test(how)) held = [];
    }
  }
  return stashed;
}

/** A command that printed a test report once runs tests every time, even when it crashes before its report. */
function actsOfTwin({ event, step, script }: CheckRun, runs: CheckRun[]): ActName[] {
  const isTwin = (other: CheckRun): boolean =>
    other.acts.length > 0 && other.step.path === step.path && other.event.turn.command === event.turn.command;
  return script === undefined ? (runs.find((other) => other.event !== event && isTwin(other))?.acts ?? []) : [];
}

/** Newest first. `events` are newest first too. */
export function runsOf(timeline: Timeline, events = timeline.recent): CheckRun[] {
  const stashed = stashedSteps(timeline);
  const runs: CheckRun[] = [];
  for (const event of events) {
    runs.push(
      ...runsIn(event, timeline)
        .reverse()
        .filter(({ step }) => !stashed.has(step)),
    );
    if (runs.filter(({ acts }) => acts.length > 0).length >= MAX_RUNS) break;
  }
  return runs.map((run) => (run.acts.length > 0 ? run : { ...run, acts: actsOfTwin(run, runs) }));
}

/** Whether it runs the project's code, as a linter or a compiler does not. */
export function runsCode({ acts, step }: CheckRun): boolean {
  return (
    acts.includes("test") ||
    acts.length === 0 ||
    (acts.includes("build") && (INTERPRETER.test(step.program) || step.program.includes("-")))
  );
}

/** Whether it runs a script of the agent's own, and not one of the project's checks. */
export function isOwnScript({ step, script }: CheckRun): boolean {
  return script !== undefined || (INTERPRETER.test(step.program) && step.args.some((arg) => isScratch(baseName(arg))));
}

const STANDARD =
  words(`os sys re json math time datetime typing collections itertools functools unittest pytest assert decimal
  string random dataclasses textwrap enum traceback node:assert node:test`);

/** Whether a script uses nothing of the project, so that at most it tests a copy of the logic. */
export function standsAlone({ script, step }: CheckRun): boolean {
  if (script === undefined || !/^(?:python|node)/.test(step.program)) return false;
  const imports = [
    ...script.matchAll(
      /(?:^|[;\n])\s*(?:from ([\w.]+) import|import ([\w., ]+)(?=$|[;\n#]))|(?:require\(|import\(|from )\s*['"]([^'"]+)/g,
    ),
  ];
  const modules = imports.flatMap((match) =>
    (match.slice(1).find(Boolean) ?? "").split(/, */).map((name) => name.split(/[ .](?!\/)/)[0] ?? ""),
  );
  return (
    modules.every((name) => STANDARD.has(name)) &&
    !/\b(?:open|exec|eval|system|fetch|__import__|require)\((?!['"](?:node:)?assert)/.test(script)
  );
}
