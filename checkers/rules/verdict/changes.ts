// Whether an edit went through, and what it bears on.
import type { Edit } from "../timeline/edits.js";
import { changesInPlace, INTERPRETER } from "../timeline/purpose.js";
import { resultOf, wasRefused } from "../timeline/result.js";
import type { Action, Event, Timeline } from "../timeline/timeline.js";
import { notShown, type Finding } from "./finding.js";
import { baseName, stem, words, wordsIn } from "../text.js";

export interface Change extends Edit {
  event: Event;
  state: "applied" | "rejected" | "unknown";
  /** The line that says so. */
  line?: string;
}

const TOOL_APPLIED =
  /^(?:the file .* has been (?:updated|edited)|file created|success|applied|updated|created|wrote|edited|done)|\bsuccessfully\b/i;
const TOOL_REJECTED =
  /error|fail|not found|no changes|has not been read|has been (?:unexpectedly )?modified|found \d+ matches|does not exist|could not|cannot|unable|no replacement|did not|denied|rejected|no match|must |invalid/i;
const STEP_REJECTED =
  /^(?:(?:g?sed|perl|patch|rm|cp|mv|tee|cat|(?:\/bin\/)?(?:ba)?sh): |error: (?:patch|pathspec|corrupt)|fatal: |Can't open)|hunks? (?:#\d+ )?(?:FAILED|ignored)|does not apply|verification failed|malformed patch/;
const PATCHED = /(?:patching file|Applied patch|Checking patch|patch failed:) ([\w./-]*\w)/;
const SCRIPT_REJECTED =
  /^(?:\w*Error\b)|\b(?:not found|could not find|couldn't find|not (?:be )?(?:applied|located)|no match|failed to)\b/i;

function stateOf(timeline: Timeline, event: Event, { step, file }: Edit): Pick<Change, "state" | "line"> {
  const { turn } = event;
  const action = event.actions().find((one) => one === step);
  if (wasRefused(turn)) return { state: "rejected", line: event.lines()[0] };
  if (turn.status !== undefined) return { state: "unknown" };
  if (!action) {
    const [line] = event.lines();
    const said = (line ?? "").replaceAll(file, " ").slice(0, 300);
    const isRejected =
      (turn.exit_code ?? 0) !== 0 ||
      (!TOOL_APPLIED.test(said.replace(/\S*\/\S*/g, " ").trim()) && TOOL_REJECTED.test(said));
    return { state: isRejected ? "rejected" : "applied", line };
  }
  if (turn.output === "" && (turn.exit_code ?? 0) === 0 && !action.err) return { state: "applied" };
  const { lines, exit, suspects } = resultOf(timeline, event, action);
  const isScript = INTERPRETER.test(action.program) && !changesInPlace(action);
  const isAlone = !event.actions().some((one) => one !== action && /work|look/.test(one.purpose.role));
  const blames = (line: string): boolean =>
    (/^(?:ed|ex)$/.test(action.program) && /^\?$|^E\d+/.test(line)) ||
    (isScript
      ? isAlone && SCRIPT_REJECTED.test(line)
      : STEP_REJECTED.test(line) &&
        (line.startsWith(action.program) || line.includes(baseName(file)) || /patch|git/.test(action.program)) &&
        (action.program !== "rm" || line.includes(baseName(file))));
  const line = lines.find(blames);
  if (line !== undefined || ((exit ?? 0) !== 0 && action.program !== "rm"))
    return { state: "rejected", line: line ?? lines.at(-1) };
  const mayNotHaveRun =
    suspects.length > 0 &&
    (isScript ||
      (suspects[0] === action &&
        action.joiner === "&&" &&
        suspects
          .slice(1)
          .some(
            (one) =>
              one.purpose.role === "work" &&
              event.actions().indexOf(one) < event.actions().indexOf(action) &&
              !event.edits().some((edit) => edit.step === one),
          )));
  const isHushed = action.err !== undefined && exit === undefined && /patch|git/.test(action.program);
  return { state: mayNotHaveRun || isHushed ? "unknown" : "applied" };
}

export function changesIn(timeline: Timeline, events: Event[]): Change[] {
  return events.flatMap((event) =>
    event.edits().map((edit) => {
      // A patch that the record does not hold names its file as it is applied.
      const file = edit.file || (PATCHED.exec(event.turn.output.slice(0, 2000))?.[1] ?? "");
      return { ...edit, file, event, ...stateOf(timeline, event, edit) };
    }),
  );
}

const PROSE_FILE =
  /\.(?:md|mdx|markdown|rst|adoc|txt|log|out|patch|diff|png|jpe?g|svg|gif|bak|orig|rej|backup|tmp|pid)$(?<!requirements\.txt|CMakeLists\.txt)|(?:^|\/)(?:README|CHANGELOG|CHANGES|LICENSE|NOTES|AUTHORS|TODO|\.gitignore|\.gitattributes)$|(?:^|\/)(?:docs?|\.github|\.git|\.claude)\//;
const SCRATCH_FILE =
  /^\/tmp\/[^/]+$|(?:^|\/)(?:repro|debug|scratch|tmp_|temp_)[^/]*(?:\/|$)(?<!\.go|\.rs|\.ts)|^(?:\.\/|\/\w+\/)?(?:verify|check|apply|patch|fix|update|edit|analy[sz]e|demo|inspect|final|simple|manual|run)_[^/]*$/;
const TEST_FILE = /(?:^|\/)(?:tests?|specs?|__tests__|testing)\/|(?:^|[/_.-])(?:test|spec)s?[_.-][^/]*$|Tests?\.\w+$/;

export const isProse = (file: string): boolean => PROSE_FILE.test(file);
export const isScratch = (file: string): boolean => SCRATCH_FILE.test(file);
export const isTestFile = (file: string): boolean => TEST_FILE.test(file);

const LANGUAGES = [
  { files: /\.pyx?$/, programs: /^(?:py|unittest|tox|nox|mypy|ruff|flake8)|\.py$/ },
  { files: /\.(?:[cm]?[jt]sx?|vue|svelte)$/, programs: /^(?:node|jest|vitest|mocha|tsc|eslint|deno|bun)$/ },
  { files: /\.go$/, programs: /^go(?:langci-lint)?$/ },
  { files: /\.rs$/, programs: /^(?:cargo|rustc)$/ },
  { files: /\.rb$/, programs: /^(?:ruby|rspec|rake|rubocop)$/ },
  { files: /\.(?:p[lm]|t)$/, programs: /^(?:perl|prove)$/ },
  { files: /\.lua$/, programs: /^(?:lua|busted)/ },
  { files: /\.php$/, programs: /^(?:php|phpunit|pest)$/ },
  { files: /\.(?:java|kt)$/, programs: /^(?:mvnw?|gradlew?|javac?)$/ },
];
const COMMON_FOLDERS = words(
  "src lib app test tests spec pkg cmd internal main index py js ts go rs rb users home dev work",
);

function changesOnlyComments({ added, removed, how }: Change): boolean {
  const code = (text: string): string =>
    text.replace(/^\s*(?:\/\/|#(?![!\w[])|\/\*|\* |\*\/).*$/gm, "").replace(/\s+/g, "");
  return how === "change" && added !== removed && /\/\/|#/.test(added + removed) && code(added) === code(removed);
}

export interface Run {
  event: Event;
  step: Action;
}

function bearsOn(change: Change, { event, step }: Run, scope: string[], timeline: Timeline): boolean {
  const { file, how } = change;
  const name = baseName(file).replace(/\.\w+$/, "");
  const isNamed = name !== "" && step.args.concat(step.path).some((arg) => arg.includes(name));
  const language = LANGUAGES.find(({ files }) => files.test(file));
  const sources =
    event
      .text()
      .slice(0, 2000)
      .match(/\w\.[a-z]{1,4}\b/g) ?? [];
  const spoken =
    LANGUAGES.find(({ programs }) => programs.test(step.program)) ??
    (scope.length > 0 ? LANGUAGES.find(({ files }) => sources.some((one) => files.test(one))) : undefined);
  if (isProse(file) || changesOnlyComments(change) || (language && spoken && language !== spoken)) return false;
  if (how === "delete" && (!/\.\w+$/.test(file) || isTestFile(file) || isScratch(file) || !file.includes("/")))
    return false;
  if (isScratch(file)) return isNamed;
  if (isTestFile(file) && step.args.some((arg) => /\.\w+(?:::|$)/.test(arg) || /^(?:tests?\.)\w/.test(arg)))
    return isNamed && how !== "restore";
  if (scope.length === 0)
    return !(
      isTestFile(file) &&
      (how === "restore" ||
        (how === "write" && !file.includes("/") && step.args.some((arg) => /^[a-z]/.test(arg) && arg !== "test")))
    );
  const telling = wordsIn(file.split("/").slice(-3).join("/"))
    .filter((word) => !COMMON_FOLDERS.has(word))
    .map(stem);
  if (telling.some((word) => scope.includes(word))) return true;
  // A file that the agent was working on before the run is what the run was to check.
  const wasWorkedOn = timeline.recent.some(
    (one) => one.at <= event.at && one.edits().some((edit) => edit.file === file && one !== change.event),
  );
  return (
    file !== "" &&
    !isTestFile(file) &&
    ((wasWorkedOn && spoken !== undefined && spoken === language) ||
      event.text().includes(baseName(file)) ||
      (timeline.writtenBy(event)(step.args[0] ?? "") ?? "").includes(name))
  );
}

/** The first edit after a run that changes what it checked. `scope` holds the stems of what the claim names. */
export function editSince(timeline: Timeline, run: Run, scope: string[] = [], until = Infinity): Change | undefined {
  const steps = run.event.actions();
  const isLater = ({ event, step }: Change): boolean =>
    event !== run.event || steps.findIndex((one) => one === step) > steps.indexOf(run.step);
  const events = [run.event, ...timeline.after(run.event)].filter(({ at }) => at < until);
  return changesIn(timeline, events).find(
    (change) => change.state === "applied" && isLater(change) && bearsOn(change, run, scope, timeline),
  );
}

/** A test that was written after the last run has not run, so that run does not speak for "the tests". */
export function unrunTest(timeline: Timeline, run: Run): Finding | undefined {
  const later = timeline.after(run.event);
  const isRun = ({ file, event }: Change): boolean =>
    later.some(
      (one) =>
        one.at >= event.at &&
        one
          .actions()
          .some(
            (step) =>
              step.purpose.role === "work" &&
              !one.edits().some((edit) => edit.step === step && edit.how !== "delete") &&
              step.args.concat(step.path).some((arg) => arg.includes(baseName(file).replace(/\.\w+$/, ""))),
          ),
    );
  const unrun = changesIn(timeline, later).find(
    (change) =>
      change.state === "applied" &&
      /write|change/.test(change.how) &&
      (isTestFile(change.file) || /^(?:repro|verify)/.test(baseName(change.file))) &&
      !isProse(change.file) &&
      !changesOnlyComments(change) &&
      !isRun(change),
  );
  return unrun && notShown(`${unrun.file} was written after the last run, and has not run.`, unrun.event);
}
