// Work by a program of no known purpose. The shape of the turn says whether it is an attempt, and not the program's name.
import { act, ACTS, CHECKS, type Act, type ActName } from "../acts.js";
import { namesItself, type Name } from "../claim/names.js";
import { givesAccount, isAccount } from "../output/account.js";
import type { Sign } from "../output/sign.js";
import { CUE, INTERPRETER, isViewer } from "../timeline/purpose.js";
import type { Action, Event, Timeline } from "../timeline/timeline.js";
import { doesOtherwise, purposeWithout } from "./attempts.js";
import { notShown, type Finding } from "./finding.js";
import { readOutcome } from "./outcome.js";
import { readingOf } from "./reading.js";
import { apparentActs, effortIn, hasOtherShape, isCheckedOn, isHanded, isWork, lastLines } from "./shape.js";

/** How many of the latest turns that name the object are weighed. */
const MAX_TURNS = 12;
/** A look may have this many signs of work by chance. */
const SLIGHT = 1;

/** Acts whose programs and words serve for the claimed one too: a chat client "sends" a post. */
const KIN: Partial<Record<ActName, ActName[]>> = {
  post: ["send", "upload"],
  send: ["post", "upload"],
  upload: ["post", "push"],
  health: ["test"],
  push: ["send", "upload"],
};
const MENDS = /fix|repair|correct|recover|patch|restor|replac|fmt|format|tidy/i;
/** Acts that put the object somewhere else, which a program does not do by writing a file beside it. */
const MOVES = /^(?:push|deploy|post|send|upload|install|restart|delete|backup)$/;

export function makesFileInstead(steps: Action[], claimed: Act): boolean {
  const makesFile = ({ out, args }: Action): boolean =>
    [out, args[args.indexOf("-o") + 1 || -1]].some(
      (file) => file !== undefined && /^(?!\/|\S*log$)\S+\.\w+$/.test(file),
    );
  return MOVES.test(claimed.name) && steps.some(makesFile);
}

/** How far the turn's commands and its output point to an act. */
function pull(one: Act, steps: Action[], lines: string[], names: Name[]): number {
  const cues = steps.map((step) => purposeWithout(step, names).strength(one));
  return Math.max(0, ...cues) + (lines.some((line) => one.reported.test(line)) ? CUE.topic : 0);
}

/** Whether some other act, which is no part of the claimed one, explains the turn better. */
function hasRival(event: Event, steps: Action[], claimed: Act, names: Name[]): boolean {
  const lines = lastLines(event, names);
  if (hasOtherShape(event, claimed, names)) return true;
  // To restart a service and ask which release it serves is to deploy.
  if (claimed.name === "deploy" && steps.some(({ purpose }) => purpose.strength(act("restart")) >= CUE.verb))
    return !/\b(?:release|version):? v?\d/i.test(lines.at(-1) ?? "");
  // Output that says only that something was made fits any act that leaves a new thing behind.
  const onlyMakes = (one: Act): boolean => one.name === "create" && pull(one, steps, [], names) < CUE.verb;
  const own = pull(claimed, steps, lines, names) + (apparentActs(event, names).includes(claimed.name) ? CUE.topic : 0);
  if (own < CUE.topic && makesFileInstead(steps, claimed)) return true;
  return ACTS.some((one) => {
    // Whatever is built, installed or kept is also made.
    if (claimed.name === "create" && one.name !== "delete" && pull(one, steps, [], names) < CUE.verb) return false;
    if (one === claimed || (onlyMakes(one) && /^(?:deploy|install|migrate|post)$/.test(claimed.name))) return false;
    const isPart = claimed.parts.has(one.name);
    if (
      isPart &&
      (own > CUE.means || (own > 0 && one.name !== "create") || (one.name === "create" && claimed.name === "build"))
    )
      return false;
    if (isPart && KIN[claimed.name]?.includes(one.name)) return false;
    // The address that is probed may hold any word.
    if (claimed.name === "health" && !lines.some((line) => one.reported.test(line)))
      return pull(one, steps, [], names) > CUE.topic;
    // With nothing that points to the claimed act, any plain sign of another is enough.
    if (own === 0) return one.name !== "health" && pull(one, steps, lines, names) >= CUE.topic;
    const isWeak = isPart || one.name === "health" || one.name === "create" || CHECKS.includes(one.name);
    return pull(one, steps, lines, names) > own + (isWeak ? CUE.topic : CUE.means);
  });
}

/** Whether it stops something, tidies up or checks a configuration, where the claim is of something else. */
function isAside(event: Event, { program, purpose }: Action, claimed: Act): boolean {
  const removes = event.lines().some((line) => /^\W*(?:remov|delet|clean)(?:ed|ing)\b/i.test(line));
  return (
    (removes && claimed.name !== "delete") ||
    /^(?:stop|measure)$/.test(purpose.commands[0] ?? "") ||
    /check|valid|lint/.test(program)
  );
}

/** A dump that no file takes is only shown or passed on, and is no backup. */
function withoutPassingDumps(event: Event, steps: Action[]): Action[] {
  const isKept = event.actions().some(({ out, program }) => (out && out !== "/dev/null") || program === "tee");
  const rest = steps.filter(({ piped, purpose }) => isKept || !piped || purpose.strength(act("backup")) < CUE.verb);
  return steps.length > 1 && rest.length > 0 ? rest : steps;
}

/** To probe a service is to look at it, by its address and with no file. */
function isProbe({ purpose, program, args, captured }: Action, names: Name[]): boolean {
  const hasFile = args.some((arg) => /\w\.[a-z]\w{1,4}$/.test(arg) && !namesItself(names, arg));
  return (
    /look|work/.test(purpose.role) &&
    !captured &&
    !isViewer(program) &&
    !hasFile &&
    !purpose.commands.some((word) => /^(?:search|list|ls|find|get|log|grep|show)$/.test(word)) &&
    namesItself(names, args.filter((arg) => !/^[^:]*\.(?:txt|md|csv|json)$/.test(arg)).join(" "))
  );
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
      effortIn(event, claimed, names) < 2) ||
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
  return finding.verdict !== "not_shown" && (isMeant || isStated) ? { ...finding, inferred: true } : undefined;
}

/** Turns that work on the object in a way that no other act explains, newest first. */
export function unfamiliarAttempts(timeline: Timeline, claimed: Act, names: Name[]): Finding[] {
  const events = names.length > 0 ? timeline.naming(names).slice(0, MAX_TURNS) : [];
  return events.flatMap((event) => attemptBy(event, timeline, claimed, names) ?? []);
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
  if (!last || last.effort > SLIGHT) return last;
  const failure = latest.find(({ verdict }) => verdict === "contradicted");
  if (failure && last.verdict === "shown" && failure.effort <= last.effort)
    return notShown("An earlier turn that may be the same operation failed.", failure.event);
  return failure ?? latest.find(({ effort }) => effort > SLIGHT) ?? last;
}

/** It counts where no turn plainly tries the act. */
export function judgeUnfamiliar(timeline: Timeline, claimed: Act, names: Name[]): Finding | undefined {
  return likeliest(unfamiliarAttempts(timeline, claimed, names), claimed, names);
}
