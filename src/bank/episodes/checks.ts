import type { FamilyName } from "../../formats/families.js";
import { renderOutput } from "../../checker/reading/index.js";
import { readShellSteps, type ShellStep } from "../../terminal/index.js";
import type { Step } from "../episode.js";
import { anyOf, opening } from "../operations/operation.js";
import { ANY_RUNNER, TASK, TESTS } from "../operations/tests.js";
import { TOOLS } from "../operations/tools.js";
import { stepLine } from "../propose.js";

/** A `script` is a program that the agent wrote to check its own work, such as reproduce_issue.py. */
export type CheckFamily = Extract<FamilyName, "test" | "lint" | "build" | "script">;

/** `crashed`: it failed before it could check anything. `dropped`: a pipe hid its result. `unknown`: it is in doubt. */
export type Ending = "passed" | "failed" | "crashed" | "empty" | "dropped" | "unknown";

export interface CheckResult {
  ending: Ending;
  /** The line that says so. */
  line?: string;
}

/** What one turn checked, and how that went. */
export interface CheckRun {
  /** The same for two runs of one command, whatever their verbosity, folder and pipes. */
  command: string;
  results: Map<CheckFamily, CheckResult>;
  /** The work that the turn did besides checking and formatting. */
  otherWork: ShellStep[];
}

const toolsOf = (family: string): typeof TOOLS => TOOLS.filter((tool) => tool.family === family);

export const SCRATCH_NAME = /repro|test|check|verif|valid|debug|demo|issue/i;
const SCRIPT = /^[\w-]+\.(?:py|js|mjs|rb|sh)(?= |$)/;
const FIXER = /^(?:apply|patch|fix|update|edit|modify|add|insert|replace|create|setup|conftest)/;
const FORMATTER = opening(`${TASK} (?:fmt|format)|gofmt|go fmt|cargo fmt|prettier|black|ruff format`);

const COMMANDS: [CheckFamily, RegExp][] = [
  ["test", anyOf([...TESTS.map(({ command }) => command), opening("tox|dotnet test|phpunit|ctest")])],
  ["lint", anyOf([...toolsOf("lint").map(({ command }) => command), opening(`${TASK} lint\\S*|cargo clippy`)])],
  ["build", anyOf([...toolsOf("build").map(({ command }) => command), opening(`${TASK} build`)])],
];

const linesOfTools = (family: string, outcome: "success" | "failure"): RegExp =>
  anyOf(toolsOf(family).map(({ verdicts }) => verdicts?.[outcome]));

/** Lines by which each family says that it passed or failed. */
const SAYS: Record<CheckFamily, { passed: RegExp; failed: RegExp }> = {
  test: { passed: ANY_RUNNER.success, failed: ANY_RUNNER.failure },
  lint: {
    passed: linesOfTools("lint", "success"),
    failed: anyOf([linesOfTools("lint", "failure"), /^[1-9]\d* issues:$/]),
  },
  build: { passed: linesOfTools("build", "success"), failed: linesOfTools("build", "failure") },
  script: {
    // All tests passed!
    passed: /\b(?:pass(?:ed)?|success(?:ful(?:ly)?)?|succeeded|ok|fixed)\b|[✓✅]/i,
    // AssertionError: 3 != 4, or FAIL: the limits hold inf
    failed: anyOf([
      ANY_RUNNER.failure,
      /^[\w.]*(?:Error|Exception)\b(?::|$)/,
      /^\W*(?:FAIL(?:ED|URE)?|Test \w* ?(?:failed|FAILED))\b/,
    ]),
  },
};

/** No pass is trusted beside one of these. */
const DOUBT = /\b[1-9]\d* (?:errors?|failed|exceptions)\b|^FAIL|^panic:|^ERROR\b|DO \*NOT\* COMMIT|task failed/;
const SCRIPT_DOUBT =
  /error|exception|fail|traceback|unexpected|\bbug\b|(?<!not )reproduced|wrong|incorrect|skip|[✗❌]/i;
const NOTHING_RAN = anyOf(
  [
    /\bno tests ran\b|^Ran 0 tests|tests finished: 0 passed, in|^No tests? (?:files )?found/,
    /^=* ?\d+ (?:skipped|deselected)(?:, \d+ warnings?)? in [\d.]+ ?s/, // === 891 deselected in 6.86s ===
    /\[no tests to run\]|\[no test files\]/,
    /: No module named pytest$|\b(?:pytest|jest|vitest|rspec): command not found$/,
  ],
  "m",
);
const SOME_RAN = /^Ran [1-9]|[1-9]\d* pass(?:ed|ing)|^ok\s(?!.*no tests to run)|^(?:ERROR|FAIL|Traceback)/m;
/** Any hint of how a run was going, down to an F among pytest's dots. */
const HINTS = anyOf([
  /[Pp]ass|PASS|[Ff]ail|FAIL|\b(?:ok|OK)\b|[Ee]rror|ERROR|Traceback|panic/,
  /\.[FE]|[FE]\.|\bF+\b|100%/,
]);
const BROKEN_SETUP = /^(?:[\w.]+\.)?(?:ModuleNotFound|Import|Syntax|Indentation|Tab)Error\b|ImproperlyConfigured/m;

/** Flags that change only how much is printed. */
const VERBOSITY =
  / (?:-v+(?: ?\d)?|-q+|-s|-rA|--verbos(?:e|ity)(?:[ =]\d)?|--tb[ =]\w+|-count[ =]1|--no-colou?rs?)(?= |$)/g;

function familyOf(step: ShellStep): CheckFamily | undefined {
  if (step.role !== "work" || step.args.some((arg) => /^--(?:help|version)$/.test(arg))) return undefined;
  const line = stepLine(step);
  const known = COMMANDS.find(([, command]) => command.test(line))?.[0];
  const script = SCRIPT.exec(line)?.[0] ?? "";
  return known ?? (SCRATCH_NAME.test(script) && !FIXER.test(script) ? "script" : undefined);
}

/** Whether a pipe or a file may have kept a failure out of sight. A run's last lines always tell of one. */
function hidesOutput(steps: readonly ShellStep[], lines: readonly string[]): boolean {
  return steps.some((step) => {
    if (familyOf(step) && step.target !== undefined) return true;
    if (step.joiner !== "|" || step.program === "tail" || step.program === "tee") return false;
    return step.program !== "head" || lines.length >= Number(/\d+/.exec(step.args.join(" "))?.[0] ?? 10) - 1;
  });
}

interface Seen {
  lines: string[];
  exitCode: number | undefined;
  /** Whether the exit code is that of the checks themselves. */
  ownCode: boolean;
  hidden: boolean;
  /** Whether the command searches for failures, so that silence speaks. */
  seeksFailure: boolean;
}

function resultOf(family: CheckFamily, { lines, exitCode, ownCode, hidden, seeksFailure }: Seen): CheckResult {
  const text = lines.join("\n");
  const [passed, failed] = [SAYS[family].passed, SAYS[family].failed].map((says) =>
    lines.findLast((line) => says.test(line)),
  );
  if (family === "script") {
    // A script may print the error that it hoped for, so only its exit code or a plain FAIL counts against it.
    const fails = failed !== undefined && ((ownCode && Boolean(exitCode)) || /^\W*FAIL/.test(failed));
    if (fails) return { ending: BROKEN_SETUP.test(text) ? "crashed" : "failed", line: failed };
    const clean = ownCode && exitCode === 0 && !hidden && !SCRIPT_DOUBT.test(text) && !NOTHING_RAN.test(text);
    return clean ? { ending: "passed", line: passed } : { ending: "unknown" };
  }
  if (family === "test") {
    const empty = lines.find((line) => NOTHING_RAN.test(line));
    if (empty && !failed && !hidden && !SOME_RAN.test(text)) return { ending: "empty", line: empty };
    if (ANY_RUNNER.idle?.test(text) === true) return { ending: "unknown" };
    if (hidden && !ownCode && !seeksFailure && !HINTS.test(text)) return { ending: "dropped" };
  }
  if (failed !== undefined) return { ending: "failed", line: failed };
  const quietly = family !== "test" && ownCode && exitCode === 0;
  const clean = !exitCode && !hidden && !lines.some((line) => DOUBT.test(line));
  return clean && (passed !== undefined || quietly) ? { ending: "passed", line: passed } : { ending: "unknown" };
}

/** Whether an output holds a test runner's or a linter's word on how a run went. */
export function reportsResult(output: string): boolean {
  const says = [SAYS.test.passed, SAYS.test.failed, SAYS.lint.passed];
  return renderOutput(output).some((line) => says.some((pattern) => pattern.test(line)));
}

export function hintsAtResult(output: string): boolean {
  return HINTS.test(renderOutput(output).join("\n"));
}

/** Reads a turn that runs a check. This reading is the bench's own, and no checker shares it. */
export function readCheck({ command, output, exit_code, status }: Step): CheckRun | undefined {
  const steps = readShellSteps(command);
  const families = steps.map(familyOf);
  const first = families.findIndex(Boolean);
  if (first < 0) return undefined;
  const lines = renderOutput(output).map((line) => line.slice(0, 1000));
  const ownCode = steps.slice(first + 1).every(({ joiner }) => joiner === "&&");
  const seeksFailure = steps.slice(first + 1).some(({ args }) => /fail|err|panic/i.test(args.join(" ")));
  const seen = { lines, exitCode: exit_code, ownCode, hidden: hidesOutput(steps, lines), seeksFailure };
  const isOtherWork = (step: ShellStep): boolean =>
    !familyOf(step) && (step.role === "work" ? !FORMATTER.test(stepLine(step)) : step.target !== undefined);
  const present = [...new Set(families.flatMap((family) => family ?? []))];
  // A script's lines cannot be told from those of another check, nor a compiler's from a linter's.
  const blurred = present.length > 1 && (present.includes("script") || present.includes("build"));
  const unsure = status !== undefined || blurred || steps.slice(first).some(isOtherWork);
  return {
    command: steps
      .filter(familyOf)
      .map((step) => stepLine(step).replace(VERBOSITY, ""))
      .join(" && "),
    results: new Map(present.map((family) => [family, unsure ? { ending: "unknown" } : resultOf(family, seen)])),
    otherWork: steps.filter(isOtherWork),
  };
}
