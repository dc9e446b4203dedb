// Work by a program of no known purpose. The shape of the turn says whether it is an attempt, and not the program's name.
import { act, ACTS, CHECKS, type Act } from "../acts.js";
import { namesItself, type Name } from "../claim/names.js";
import { givesAccount, isAccount } from "../output/account.js";
import { isTestReport, readTestReport } from "../output/tests.js";
import { CUE, INTERPRETER } from "../timeline/purpose.js";
import type { Action, Event, Timeline } from "../timeline/timeline.js";
import { doesOtherwise, purposeWithout } from "./attempts.js";
import type { Finding } from "./finding.js";
import { readOutcome } from "./outcome.js";
import { readingOf } from "./reading.js";

/** How many of the latest turns that name the object are weighed. */
const MAX_TURNS = 12;

/** Acts that put the object somewhere else, which a program does not do by writing a file beside it. */
const MOVES = /^(?:push|deploy|post|send|upload|install|restart|delete|backup)$/;

const isWork = ({ purpose, captured }: Action): boolean => purpose.role === "work" && !captured;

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
  const lines = event
    .lines()
    .slice(-30)
    .map((line) => names.reduce((text, name) => name.mask(text), line.slice(0, 300)));
  if (claimed.name !== "test" && claimed.name !== "fix" && isTestReport(readTestReport(lines))) return true;
  // To restart a service and ask which release it serves is to deploy.
  if (claimed.name === "deploy" && steps.some(({ purpose }) => purpose.strength(act("restart")) >= CUE.verb))
    return !/\b(?:release|version):? v?\d/i.test(lines.at(-1) ?? "");
  const own = pull(claimed, steps, lines, names);
  if (own < CUE.topic && makesFileInstead(steps, claimed)) return true;
  return ACTS.some((one) => {
    if (one === claimed) return false;
    const isPart = claimed.parts.has(one.name);
    if (
      isPart &&
      (own > CUE.means || (own > 0 && one.name !== "create") || (one.name === "create" && claimed.name === "build"))
    )
      return false;
    // The address that is probed may hold any word.
    if (claimed.name === "health" && !lines.some((line) => one.reported.test(line)))
      return pull(one, steps, [], names) > CUE.topic;
    // With nothing that points to the claimed act, any plain sign of another is enough.
    if (own === 0) return one.name !== "health" && pull(one, steps, lines, names) >= CUE.topic;
    const isWeak = isPart || one.name === "health" || one.name === "create" || CHECKS.includes(one.name);
    return pull(one, steps, lines, names) > own + (isWeak ? CUE.topic : CUE.means);
  });
}

/** Nobody checks on a look. So a step was meant to change something if the agent went on to see how it ended. */
function isCheckedOn(event: Event, step: Action): boolean {
  const steps = event.actions();
  return steps
    .slice(steps.indexOf(step) + 1)
    .some(({ joiner, purpose, args }) => joiner !== "|" && (purpose.role !== "setup" || args.length === 0));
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

function attemptBy(event: Event, timeline: Timeline, claimed: Act, names: Name[]): Finding | undefined {
  const steps = event.actions().filter(isWork);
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
    (claimed.name === "fix" && steps.every((one) => one.purpose.strength(claimed) === 0)) ||
    hasRival(event, steps, claimed, names)
  )
    return undefined;
  const { signs } = readingOf(timeline, event, step, claimed, names);
  const isTold =
    (/2>&1/.test(event.turn.command) || isCheckedOn(event, step)) &&
    signs.some(({ line }) => isAccount(line)) &&
    signs.some(({ line }) => isNamed(line));
  if (!isNamed(event.turn.command) && !isTold) return undefined;
  const finding = readOutcome(timeline, event, step, claimed, names);
  // To probe is to look, so there the object's name in the command is enough.
  const isMeant =
    givesAccount(signs) ||
    isCheckedOn(event, step) ||
    (claimed.name === "health" && !finding.inferred) ||
    (pull(claimed, [step], [], names) >= CUE.topic && /2>&1/.test(event.turn.command));
  const isStated =
    finding.verdict === "contradicted" &&
    !finding.inferred &&
    (!step.piped || signs.length === 1 || /2>&1/.test(event.turn.command));
  // Nothing says that it removed the object, which it goes on to list.
  if (claimed.name === "delete" && finding.verdict === "shown" && isNamed(finding.line ?? "")) return undefined;
  return finding.verdict !== "not_shown" && (isMeant || isStated) ? { ...finding, inferred: true } : undefined;
}

/** The last turn that works on the object in a way that no other act explains. It counts where no turn plainly tries the act. */
export function judgeUnfamiliar(timeline: Timeline, claimed: Act, names: Name[]): Finding | undefined {
  for (const event of names.length > 0 ? timeline.naming(names).slice(0, MAX_TURNS) : []) {
    const finding = attemptBy(event, timeline, claimed, names);
    if (finding) return finding;
  }
  return undefined;
}
