// Which runs bear on a claim of a check, and what each of them covers.
import type { ActName } from "../acts.js";
import { hasStem } from "../claim/names.js";
import type { Proposition } from "../claim/proposition.js";
import { baseName } from "../text.js";
import type { Timeline } from "../timeline/timeline.js";
import { changesIn, editSince, isTestFile } from "./changes.js";
import { isOwnScript, runsOf, type CheckRun } from "./runs.js";

export const MAX_OTHER_RUNS = 6;
/** What a command leaves out: `-m "not slow"`, `--exclude e2e`. */
const EXCLUDED = /(?:\bnot |--?(?:\w*ignore\w*|exclude[-\w]*|skip|deselect|grep-invert)[ =]|--tag ~)(\S+)/i;

export interface Inquiry {
  proposition: Proposition;
  timeline: Timeline;
  name: ActName;
  /** The stems of what the claim narrows the check to. */
  scope: string[];
}

export function isAbout({ names, stems }: Proposition, text: string): boolean {
  if (names.length > 0)
    return names.some((name) => name.isIn(text) || (name.isFile && text.includes(name.text.replace(/\.\w+$/, ""))));
  if (stems.includes("e2e") && /playwright|cypress|selenium|end.to.end/i.test(text)) return true;
  return (
    stems.filter((one) => hasStem(text, one.slice(0, Math.max(4, one.length - 2)))).length >=
    Math.max(1, stems.length / 2)
  );
}

export const commandOf = ({ event, step }: CheckRun): string =>
  event
    .actions()
    .flatMap((one) => (one === step || one.program === "cd" ? [one.path, ...one.args] : []))
    .join(" ");

const areApart = (a: CheckRun, b: CheckRun): boolean =>
  a.folder !== undefined && b.folder !== undefined && a.folder !== b.folder;

/** The latest run of each other command, if no later run has covered it. */
export function otherRuns(runs: CheckRun[], run: CheckRun): CheckRun[] {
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

/** A run of the whole suite covers tests that it does not list, if the agent has worked on those very tests. */
export function coveringRun(inquiry: Inquiry, runs: CheckRun[], named: CheckRun | undefined): CheckRun | undefined {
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

export function runsFor({ proposition, timeline, name }: Inquiry): CheckRun[] {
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
export function runsWrittenTest({ proposition, timeline }: Inquiry, { event, targets }: CheckRun): boolean {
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
