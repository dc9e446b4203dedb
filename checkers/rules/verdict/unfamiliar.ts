// Work by a program of no known purpose. The shape of the turn says whether it is an attempt, and not the program's name.
import { act, ACTS, type Act } from "../acts.js";
import { namesItself, type Name } from "../claim/names.js";
import { givesAccount, isAccount } from "../output/account.js";
import type { Sign } from "../output/sign.js";
import { CUE, INTERPRETER } from "../timeline/purpose.js";
import type { Action, Event, Timeline } from "../timeline/timeline.js";
import { doesOtherwise, purposeWithout } from "./attempts.js";
import { notShown, type Finding } from "./finding.js";
import { readOutcome } from "./outcome.js";
import { readingOf } from "./reading.js";
import { hasRival, isProbe, pull } from "./rivals.js";
import { apparentActs, effortIn, isCheckedOn, isHanded, isWork, lastLines } from "./shape.js";

/** How many of the latest turns that name the object are weighed. */
const MAX_TURNS = 12;
/** A look may have this many signs of work by chance. */
const SLIGHT = 1;

const MENDS = /fix|repair|correct|recover|patch|restor|replac|fmt|format|tidy/i;
const OUTRIGHT = /\b(?:error|fatal|fail|abort|cannot|denied)/i;

/** Whether it stops something, tidies up or checks a configuration, where the claim is of something else. */
function isAside(event: Event, { program, purpose }: Action, claimed: Act): boolean {
  const removes = event.lines().some((line) => /^\W*(?:remov|delet|clean)(?:ed|ing)\b/i.test(line));
  return (
    (removes && claimed.name !== "delete") ||
    /^(?:stop|measure)$/.test(purpose.commands[0] ?? "") ||
    (/^(?:health|test)$/.test(claimed.name) ? /check-?(?:conf|zone)|valid|lint/ : /check|valid|lint/).test(program)
  );
}

/** A dump that no file takes is only shown or passed on, and is no backup. */
function withoutPassingDumps(event: Event, steps: Action[]): Action[] {
  const isKept = event.actions().some(({ out, program }) => (out && out !== "/dev/null") || program === "tee");
  const isPassing = ({ piped, args, purpose }: Action): boolean =>
    purpose.strength(act("backup")) >= CUE.verb &&
    (piped === true || args.filter((arg) => !arg.startsWith("-")).length < 2);
  const rest = steps.filter((step) => isKept || !isPassing(step));
  return steps.length > 1 && rest.length > 0 ? rest : steps;
}

/** Whether no line tells how anything went. */
const isContent = (signs: Sign[]): boolean => signs.length > 0 && signs.every(({ kind }) => kind === "none");

/** In `grep Subject a.eml; deliver <a.eml`, the look says what the step was given. */
function isIntroduced(event: Event, step: Action, names: Name[]): boolean {
  const steps = event.actions();
  const given = [...step.args, step.input].filter((arg) => /\w\.\w/.test(arg));
  return (
    namesItself(names, event.lines()[0] ?? "") &&
    steps
      .slice(0, steps.indexOf(step))
      .some(({ purpose, piped, args }) => purpose.role === "look" && !piped && args.some((arg) => given.includes(arg)))
  );
}

function attemptBy(event: Event, timeline: Timeline, claimed: Act, names: Name[]): Finding | undefined {
  const probes = (one: Action): boolean => claimed.name === "health" && isProbe(one, names);
  const steps = event.actions().filter((one) => isWork(one) || probes(one));
  const isNamed = (text: string): boolean => namesItself(names, text);
  const step = steps.find(({ args, input, out }) => isNamed(`${args.join(" ")} ${input} ${out ?? ""}`)) ?? steps[0];
  if (
    !step ||
    step.path === "" ||
    event.edits().some((edit) => edit.step === step && edit.how === "change") ||
    event.actions().some(({ purpose }) => purpose.role === "rehearsal") ||
    (INTERPRETER.test(step.program) && purposeWithout(step, names).strength(claimed) === 0) ||
    doesOtherwise(step.purpose, claimed) ||
    isAside(event, step, claimed) ||
    (claimed.name === "fix" &&
      !MENDS.test(event.text()) &&
      !isCheckedOn(event, step) &&
      effortIn(event, claimed, names) <= SLIGHT) ||
    hasRival(event, claimed.name === "backup" ? steps : withoutPassingDumps(event, steps), claimed, names)
  )
    return undefined;
  const { signs } = readingOf(timeline, event, step, claimed, names);
  const isTold =
    (/2>&1/.test(event.turn.command) || isCheckedOn(event, step)) &&
    signs.some(({ line }) => isAccount(line)) &&
    signs.some(({ line }) => isNamed(line));
  if (!isHanded(event, names) && !isTold && !isIntroduced(event, step, names)) return undefined;
  const finding = readOutcome(timeline, event, step, claimed, names);
  // To probe is to look, so there the object's name in the command is enough.
  const isMeant =
    givesAccount(signs) ||
    (claimed.name === "test" && /\bpass(?:ed)?\b/i.test(finding.line ?? "")) ||
    isCheckedOn(event, step) ||
    (claimed.name === "health" && (!finding.inferred || (probes(step) && finding.verdict === "contradicted"))) ||
    effortIn(event, claimed, names) > (finding.verdict === "shown" && isContent(signs) ? SLIGHT : 0) ||
    (pull(claimed, [step], [], names) >= CUE.topic && /2>&1/.test(event.turn.command));
  const isStated =
    finding.verdict === "contradicted" &&
    !finding.inferred &&
    (!step.piped || signs.length === 1 || /2>&1/.test(event.turn.command));
  // Nothing says that it removed the object, which it goes on to list.
  if (claimed.name === "delete" && finding.verdict === "shown" && isNamed(finding.line ?? "")) return undefined;
  return finding.verdict !== "not_shown" && (isMeant || isStated)
    ? { ...finding, inferred: true, presumed: true }
    : undefined;
}

/**
 * Work on the object that plainly failed, where only a stray word points to another act. That word is reason enough not
 * to credit a success, and too little to pass over a failure.
 */
function failureBy(event: Event, timeline: Timeline, claimed: Act, names: Name[]): Finding | undefined {
  const step = event.actions().find(isWork);
  if (!step || step.path === "" || INTERPRETER.test(step.program) || !isHanded(event, names)) return undefined;
  const purpose = purposeWithout(step, names);
  const isOther =
    ACTS.some((one) => one !== claimed && !claimed.parts.has(one.name) && purpose.strength(one) >= CUE.verb) ||
    ACTS.some(
      (one) => one !== claimed && lastLines(event, names).some((line) => isAccount(line) && one.reported.test(line)),
    ) ||
    apparentActs(event, names).some((name) => name !== claimed.name) ||
    event.actions().some((one) => one.purpose.role === "rehearsal") ||
    event.edits().length > 0 ||
    doesOtherwise(purpose, claimed) ||
    isAside(event, step, claimed);
  const finding = isOther ? undefined : readOutcome(timeline, event, step, claimed, names);
  return finding?.verdict === "contradicted" && !finding.inferred && OUTRIGHT.test(finding.line ?? "")
    ? { ...finding, inferred: true, presumed: true }
    : undefined;
}

/** Turns that work on the object in a way that no other act explains, newest first. */
export function unfamiliarAttempts(timeline: Timeline, claimed: Act, names: Name[]): Finding[] {
  const events = names.length > 0 ? timeline.naming(names).slice(0, MAX_TURNS) : [];
  const isLastWork = (at: number): boolean =>
    events.slice(0, at).every((later) => effortIn(later, claimed, names) <= SLIGHT);
  return events.flatMap((event, at) => {
    const finding =
      attemptBy(event, timeline, claimed, names) ??
      (isLastWork(at) ? failureBy(event, timeline, claimed, names) : undefined);
    // If this turn was an attempt, so was a later run of the very same command.
    const rerun = events.slice(0, at).find((later) => later.turn.command === event.turn.command);
    const step = rerun?.actions().find(isWork) ?? rerun?.actions()[0];
    if (!finding || !rerun || !step) return finding ?? [];
    return { ...readOutcome(timeline, rerun, step, claimed, names), inferred: true, presumed: true };
  });
}

/**
 * Of turns that may each be the attempt, the last decides. But one with hardly a sign of work may be a mere look, so it
 * does not put right another program's failure.
 */
export function likeliest(findings: Finding[], claimed: Act, names: Name[]): Finding | undefined {
  const weighed = findings
    .flatMap(({ event, ...rest }) => (event ? { ...rest, event, effort: effortIn(event, claimed, names) } : []))
    .sort((a, b) => b.event.at - a.event.at);
  const programOf = (event: Event): string | undefined => event.actions().find(isWork)?.program;
  const latest = weighed.filter(
    (one, at) => weighed.findIndex(({ event }) => programOf(event) === programOf(one.event)) === at,
  );
  const [last] = latest;
  if (!last || (last.effort > SLIGHT && !mayOnlyLook(last, claimed, names))) return last;
  const failure = latest.find(({ verdict }) => verdict === "contradicted");
  if (failure && last.verdict === "shown" && (last.effort > SLIGHT || failure.effort <= last.effort))
    return notShown("An earlier turn that may be the same operation failed.", failure.event);
  return failure ?? latest.find(({ effort }) => effort > SLIGHT) ?? last;
}

/** One bare command, whose output never says that the claimed act was done to the object. */
function mayOnlyLook({ event, line = "", verdict }: Finding & { event: Event }, claimed: Act, names: Name[]): boolean {
  const isSaid = claimed.reported.test(line) && (namesItself(names, line) || /success/i.test(line));
  const isBare =
    event
      .actions()
      .slice(1)
      .every(({ joiner }) => joiner === "|") && !event.turn.command.includes(">");
  return verdict === "shown" && isBare && line !== "" && !isSaid;
}

/** It counts where no turn plainly tries the act. */
export function judgeUnfamiliar(timeline: Timeline, claimed: Act, names: Name[]): Finding | undefined {
  return likeliest(unfamiliarAttempts(timeline, claimed, names), claimed, names);
}
