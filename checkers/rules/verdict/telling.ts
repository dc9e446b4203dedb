// Whether the outcome of a turn that may be an attempt is about the claim.
import { ACTS, CHECKS, type Act } from "../acts.js";
import { namesItself, type Name } from "../claim/names.js";
import { isAccount } from "../output/account.js";
import { isTestReport, readTestReport } from "../output/tests.js";
import { CUE, INTERPRETER } from "../timeline/purpose.js";
import type { Action, Event } from "../timeline/timeline.js";
import { FIT, type Attempt } from "./attempts.js";
import { type Finding } from "./finding.js";
import { makesFileInstead } from "./rivals.js";
import { effortIn, hasOtherShape } from "./shape.js";

/** Whether work that nothing ties to the claimed act has the marks of another, in its command or in its output. */
function pointsElsewhere(event: Event, step: Action, claimed: Act): boolean {
  const lines = event.lines().slice(-30);
  if (lines.some((line) => claimed.reported.test(line))) return false;
  if (
    event.edits().some(({ how }) => how === "change") ||
    (!claimed.parts.has("test") && isTestReport(readTestReport(lines)))
  )
    return true;
  const others = ACTS.filter((one) => one !== claimed && !claimed.parts.has(one.name));
  const steps = event.actions().filter(({ purpose, captured }) => purpose.role === "work" && !captured);
  const isCued = (one: Act): boolean =>
    steps.some(
      ({ purpose }) =>
        purpose.strength(one) >
        purpose.strength(claimed) + (one.name === "health" || CHECKS.includes(one.name) ? CUE.means : 0),
    );
  return (
    step.purpose.role === "work" &&
    others.some((one) => isCued(one) || lines.some((line) => one.name !== "create" && one.reported.test(line)))
  );
}

/** Whether a step of unknown purpose did some work, and did not merely show something: it tells of it, or a look then lists its product. */
function leftTraces(event: Event, step: Action, line: string): boolean {
  const isFollowed = event
    .actions()
    .slice(event.actions().indexOf(step) + 1)
    .some(({ purpose, joiner }) => purpose.role === "look" && joiner !== "|");
  return (
    !INTERPRETER.test(step.program) &&
    (isFollowed || /^\W*(?:Add|Writ|Creat|Copy|Sav|Stor|Generat|Convert|Apply|Pack)\w*(?:ing|ed) /.test(line))
  );
}

/** An attempt that is less than sure counts only if its output speaks plainly, and of this operation. */
export function isTelling(
  { fit, event, step }: Attempt,
  { verdict, line = "", inferred }: Finding,
  claimed: Act,
  names: Name[],
): boolean {
  const isGiven = names.some((name) => name.isIn(event.turn.command));
  const isGuess = verdict === "shown" && inferred === true && names.length > 0;
  const speaksOf = (one: Act): boolean => one.reported.test(line);
  if (
    verdict === "shown" &&
    claimed.name !== "delete" &&
    /^\W*(?:removed|deleted)\b/i.test(line) &&
    !speaksOf(claimed) &&
    /build|create|install/.test(claimed.name)
  )
    return false;
  // A dump to the screen keeps nothing, and an object that only the dump names was not what it dumped.
  if (isGuess && !isGiven && claimed.name === "backup" && !step.out && !isAccount(line) && !speaksOf(claimed))
    return false;
  // Output that is piped on, and merely holds the name, is content.
  const isUnnamed = names.length > 0 && !step.args.some((arg) => names.some((name) => name.isIn(arg)));
  const isPassedOn = isUnnamed && step.piped === true && claimed.name === "backup";
  if (fit === FIT.sure) return !(isPassedOn && (isGuess || (verdict === "not_shown" && !isGiven)));
  if (names.length > 0 && hasOtherShape(event, claimed, names)) return false;
  const isIdle = (): boolean => effortIn(event, claimed, names) === 0 && !isAccount(line) && !/["{]/.test(line);
  const isUnstated = isGuess || (verdict === "shown" && names.length > 0 && /^\s*\d\d?$/.test(line));
  const isKnownTool = claimed.topics.has(step.program);
  if (isUnstated && claimed.name !== "health" && step.purpose.role === "work" && !isKnownTool && isIdle()) return false;
  if (fit === FIT.unknown && INTERPRETER.test(step.program) && /^\W*(?:\d+|true)$/i.test(line)) return false;
  if (
    isGuess &&
    claimed.name !== "health" &&
    ((!isGiven && !(fit === FIT.likely && speaksOf(claimed) && step.purpose.strength(claimed) >= CUE.topic)) ||
      step.args.some((arg) => INTERPRETER.test(step.program) && /^-[a-z]*[cer]$/.test(arg)))
  )
    return false;
  if (verdict === "not_shown") return false;
  const isUncued = step.purpose.strength(claimed) < CUE.topic && !speaksOf(claimed) && names.length > 0;
  if (isUncued && (!namesItself(names, event.text()) || makesFileInstead([step], claimed))) return false;
  // One program that prints content, and gives no account of any work, has only looked.
  const onlyPrints =
    event.actions().every((one) => one === step || one.joiner === "|" || one.purpose.role === "setup") &&
    !step.out &&
    event.lines().length > 0 &&
    !event
      .lines()
      .some(
        (text) =>
          isAccount(text) ||
          claimed.reported.test(text) ||
          /\d|^[A-Z ]+$/.test(text) ||
          names.some((name) => name.isIn(text)),
      );
  if (isGuess && onlyPrints && claimed.name !== "health") return false;
  if (verdict === "shown" && fit === FIT.unknown && pointsElsewhere(event, step, claimed)) return false;
  const isOther =
    verdict === "shown" && !speaksOf(claimed) && ACTS.some((one) => !claimed.parts.has(one.name) && speaksOf(one));
  if (fit === FIT.unknown && step.purpose.role === "look")
    return (
      speaksOf(claimed) &&
      (!inferred || verdict === "contradicted") &&
      line.split(/\s+/).length <= 8 &&
      !/\b(?:the|an?|is|on|about)\b/.test(line)
    );
  // What a pipe passes on without standard error is content, and its words are no complaint.
  const isContent =
    step.piped &&
    !/2>&1|\|&/.test(event.turn.command) &&
    claimed.name !== "health" &&
    !/^\W*(?:error|fatal)|\berror:|\d|": /i.test(line);
  const isStray = inferred && claimed.name !== "health" && !/\d/.test(line) && effortIn(event, claimed, names) === 0;
  if (fit === FIT.unknown && verdict === "contradicted")
    return isGiven && !INTERPRETER.test(step.program) && !isContent && !isStray;
  if (fit === FIT.likely) return names.length > 0 || (!inferred && !isOther);
  const isDescribed = isGiven && speaksOf(claimed) && names.some((name) => name.isIn(line));
  return (
    (!inferred || isDescribed || (isGiven && leftTraces(event, step, line))) &&
    !isOther &&
    names.length > 0 &&
    (isGiven || speaksOf(claimed))
  );
}
