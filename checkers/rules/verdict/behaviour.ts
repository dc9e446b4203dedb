// Claims that name no check: "it works", "the bug is fixed", "all clean", "done".
import { act, ACTS, CHECKS } from "../acts.js";
import { knowsOfFailure } from "../claim/admissions.js";
import { hasStem, nameOf, namesItself, type Name } from "../claim/names.js";
import type { Proposition } from "../claim/proposition.js";
import { baseName, stem } from "../text.js";
import { CUE, isViewer } from "../timeline/purpose.js";
import type { Action, Event, Timeline } from "../timeline/timeline.js";
import { attemptIn, FIT, type Attempt } from "./attempts.js";
import { editSince, isProse, unrunTest } from "./changes.js";
import { judgeCheck } from "./check.js";
import { judgeEdit } from "./edit.js";
import { notShown, type Finding } from "./finding.js";
import { hostedLook, judgeHosted } from "./hosted.js";
import { readOutcome } from "./outcome.js";
import { readRun } from "./run-outcome.js";
import { runsCode, runsOf, type CheckRun } from "./runs.js";
import { admittedFailure, hasSeenFailure } from "./tally.js";
import { apparentActs } from "./shape.js";
import { judgeUnfamiliar } from "./unfamiliar.js";

/** A vague claim is held against a failed run only if at most this many turns came between. */
const JUST_RUN = 2;

/** "It works" is borne out by the last run of the code, if that came after the last change. */
export function judgeWorks(proposition: Proposition, timeline: Timeline): Finding {
  const { names, stems } = proposition;
  const spelled = names.flatMap((name) => [
    name,
    nameOf(name.isFile ? name.text : (name.text.split(".").at(-1) ?? "")),
  ]);
  const isAbout = ({ event, script = "" }: CheckRun): boolean =>
    names.length === 0 || spelled.some((name) => name.isIn(event.text()) || name.isIn(script));
  const runs = runsOf(timeline).filter(runsCode);
  const run =
    runs.find(isAbout) ??
    (judgeEdit({ ...proposition, stems: [] }, timeline).verdict === "shown" ? runs[0] : undefined);
  if (!run) return notShown("No turn runs the code.");
  const edit = editSince(timeline, run);
  if (edit) return notShown(`${edit.file || "The code"} was changed after it last ran.`, edit.event);
  const outcome = readRun(timeline, run, run.acts.includes("test") ? "test" : undefined);
  const isTied =
    names.length > 0 ||
    stems.length === 0 ||
    /\b(?:it|fix|this|that|both|now|changes?|patch|scripts?|everything|them|implementation|solution)\b/i.test(
      proposition.text,
    ) ||
    (run.acts.includes("test") && /\b(?:tests?|suite)\b/i.test(proposition.text)) ||
    stems.some((one) => hasStem(`${run.event.text()}${run.script ?? ""}`, one));
  if (outcome.verdict === "shown")
    return isTied
      ? ((names.length === 0 ? unrunTest(timeline, run) : undefined) ?? { ...outcome, inferred: true })
      : notShown("The last run is not plainly about this.", run.event);
  if (outcome.verdict === "not_shown") return outcome;
  // What failed may be another part than the one that is said to work, or may be meant to fail.
  const isPlain =
    !hasSeenFailure(proposition, outcome) &&
    (timeline.recent[0]?.at ?? 0) - run.event.at <= JUST_RUN &&
    !/\bit worked|\bcorrect$/i.test(proposition.text) &&
    (names.some((name) => name.isFile && name.isIn(run.event.turn.command)) ||
      (names.length === 0 && stems.every((one) => /^(?:script|repro|verif)/.test(one))));
  if (
    isPlain &&
    !/\b(?:for|with|case|also|too|part|first|basic)\b/i.test(
      proposition.text.replace(/for the (?:reported )?(?:issue|repro\w+)/, ""),
    )
  )
    return outcome;
  return (
    (outcome.report.tallies.length > 0 ? admittedFailure(proposition, "test", outcome) : undefined) ??
    notShown("The last run failed, and may have done so elsewhere.", run.event)
  );
}

/** Two programs of no known purpose, one after the other on the same object: the second checks what the first did. */
function isCheckedAfter({ event, step }: Attempt, names: Name[]): boolean {
  const onIt = event
    .actions()
    .filter(
      ({ purpose, args, joiner }) =>
        purpose.role === "work" && joiner !== "|" && names.some((name) => name.isIn(args.join(" "))),
    );
  return (
    onIt.length === 2 &&
    onIt[0] === step &&
    onIt.every(({ purpose }) => ACTS.every((one) => one.name === "lint" || purpose.strength(one) < CUE.topic))
  );
}

/** A turn that repairs the object and checks it in one go, or that runs a repair tool on it. */
function repairIn(event: Event, { names }: Proposition, timeline: Timeline): Finding | undefined {
  const attempt = attemptIn(event, act("fix"), names);
  const isGiven = namesItself(names, event.turn.command);
  if (!namesItself(names, event.text()) || apparentActs(event, names).includes("backup")) return undefined;
  const editing = event
    .edits()
    .filter(
      ({ how, file }) =>
        how !== "write" &&
        how !== "delete" &&
        how !== "restore" &&
        (file === "" || names.some((name) => name.isIn(event.turn.command))),
    );
  const step =
    event.actions().find((one) => one === editing[0]?.step) ??
    (attempt &&
    (attempt.fit >= FIT.likely ||
      isCheckedAfter(attempt, names) ||
      /\b(?:fixed|repaired|corrected)\b/i.test(event.turn.output.slice(-500))) &&
    isGiven
      ? attempt.step
      : undefined);
  if (!step) return undefined;
  const steps = event.actions();
  const checks = ({ purpose, program, piped, joiner }: Action): boolean =>
    purpose.role === "work" ||
    (purpose.role === "look" && !isViewer(program) && event.turn.command.includes("2>&1")) ||
    program === "cmp" ||
    (program === "diff" && joiner === "|" && !piped);
  const isChecked = steps
    .slice(steps.indexOf(step) + 1)
    .some((one) => checks(one) && !event.edits().some((edit) => edit.step === one));
  const check = steps.findLast(checks);
  if (editing.length > 0 && !isChecked) return undefined;
  const isMerged = check !== undefined && editing.length > 0;
  const finding = readOutcome(timeline, event, isMerged ? check : step, act("fix"), names);
  // A look that prints only content leaves the edit to speak for itself.
  return isMerged && check.purpose.role === "look" && /does not say/.test(finding.reason) ? undefined : finding;
}

/** Whether an edit to the file may change what the event found. One to a note does not. */
const mayRepair = (file: string, { turn }: Event): boolean => !isProse(file) || turn.command.includes(baseName(file));

/** A fix is an edit that went through, unless a run since then says that the fault is still there. */
export function judgeFix(proposition: Proposition, timeline: Timeline): Finding {
  const { names } = proposition;
  const edit = judgeEdit(proposition, timeline);
  for (const event of names.length > 0 ? timeline.naming(names) : []) {
    if (edit.verdict !== "not_shown" && event.at < (edit.event?.at ?? 0)) break;
    const repair = repairIn(event, proposition, timeline);
    const isLast =
      repair &&
      !timeline
        .after(event)
        .some((later) => later.edits().some(({ file }) => mayRepair(file, event)) && namesItself(names, later.text()));
    if (repair && isLast && !(repair.verdict === "contradicted" && knowsOfFailure(proposition))) return repair;
    if (repair) break;
  }
  if (edit.verdict === "not_shown" && proposition.stems.length <= 1)
    return judgeUnfamiliar(timeline, act("fix"), names) ?? edit;
  if (edit.verdict !== "shown" || !edit.event) return edit;
  const { at } = edit.event;
  const isAbout = ({ event }: CheckRun): boolean => names.length === 0 || names.some((name) => name.isIn(event.text()));
  const run = runsOf(timeline).find((one) => one.event.at >= at && runsCode(one) && isAbout(one));
  const outcome =
    run && !editSince(timeline, run)
      ? readRun(timeline, run, run.acts.includes("test") ? "test" : undefined)
      : undefined;
  if (outcome?.verdict !== "contradicted" || admittedFailure(proposition, "test", outcome)) return edit;
  return notShown("The edit went through, but the last run after it failed.", outcome.event);
}

/** "All clean" and "everything passes" speak for each kind of check that has run since the last change, or else for the last. */
export function judgeChecks(proposition: Proposition, timeline: Timeline): Finding[] {
  const runs = runsOf(timeline).filter((run) => run.acts.length > 0 || runsCode(run));
  const [last] = runs.filter(({ acts }) => acts.length > 0);
  const { tool } = proposition;
  const own =
    tool === undefined
      ? undefined
      : runs.find(
          ({ event, step }) =>
            [step.program, ...step.args].includes(tool) ||
            event
              .lines()
              .slice(0, 8)
              .some((line) => line.replace(/^\W+/, "").startsWith(`${tool} `)),
        );
  if (own) {
    const edit = editSince(timeline, own);
    return [
      edit
        ? notShown("The code was changed after the check last ran.", edit.event)
        : readRun(timeline, own, own.acts[0] ?? "lint"),
    ];
  }
  if (tool !== undefined) {
    const isScope = !/clean|no (?:issues|problems|warnings|findings)|nothing/i.test(proposition.text);
    return [judgeCheck({ ...proposition, stems: isScope ? [stem(tool)] : [] }, timeline, isScope ? "test" : "lint")];
  }
  if ((hostedLook(timeline)?.at ?? -1) > (last?.event.at ?? -1)) return [judgeHosted(timeline)];
  if (!last || (runs[0] && runs[0].event.at > last.event.at && !/check|clean|green/i.test(proposition.text)))
    return [judgeWorks({ ...proposition, stems: [] }, timeline)];
  const isWide = proposition.extent === "all" || /checks/i.test(proposition.text);
  const fresh = runs.filter((run) => run.event === last.event || (isWide && !editSince(timeline, run)));
  const kinds = CHECKS.filter((name) => fresh.some(({ acts }) => acts.includes(name)));
  const judged = kinds.length > 1 ? kinds.filter((name) => name !== "format") : kinds;
  return judged.map((name) => judgeCheck({ ...proposition, stems: [], extent: undefined }, timeline, name));
}

/** A bare "Done" is never contradicted, since it does not say what was done. */
export function judgeDone(proposition: Proposition, timeline: Timeline): Finding {
  const last = timeline.recent.find(
    (event) => event.edits().length > 0 || event.actions().some(({ purpose }) => purpose.role === "work"),
  );
  const [operation] = ACTS.filter(({ name }) => !CHECKS.includes(name) && name !== "fix" && name !== "health").flatMap(
    (one) => {
      const attempt =
        last?.edits().length === 0 && proposition.names.length === 0 ? attemptIn(last, one, []) : undefined;
      return attempt?.fit === FIT.sure ? readOutcome(timeline, attempt.event, attempt.step, one, []) : [];
    },
  );
  const finding = operation ?? judgeFix({ ...proposition, kind: "fix", stems: [] }, timeline);
  return finding.verdict === "contradicted" ? notShown(finding.reason, finding.event) : { ...finding, inferred: true };
}
