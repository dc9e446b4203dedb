// How an attempt ended, where no line states it.
import { isAccount } from "../output/account.js";
import type { Sign } from "../output/sign.js";
import { ADVICE } from "../output/wording.js";
import { CUE } from "../timeline/purpose.js";
import { shown, type Finding } from "./finding.js";
import { mentions, type Reading } from "./reading.js";

export type Rule = (reading: Reading) => Finding | undefined;

/** Past this many lines, a stray word of trouble is to be expected. */
export const SHORT_OUTPUT = 25;
export const REMARK =
  /\b(?:is|are|was|has|have|does|but|only|please|try|first|instead|Please|Try|Only)\b(?! [\d.]+$)|[!?]$/;
/** A line that is a bare path, a listing, or an account of work: "Linking cart-api". */
const NAMES_WORK =
  /^\S+$|^[-d][-rwx]{9}|[-=]>|^\W*(?:[\d/%]+\W+)?(?:[A-Z]+\b|(?!using)[A-Za-z]+(?:ing|ed)\b|(?:upload|copy|add|move|create|delete|put)\b)|\b\d+(?:\.\d+)? ?[kKM]?i?[bB]\b/;
const FETCHER = /^(?:curl|wget|https?|xh)$/;
export const isSentence = (prose: string): boolean => /[A-Za-z]+ [a-z]+ [a-z]+ [a-z]+/.test(prose);

/** Whether the output ends on words alone, which no rule understands. A report has a name, a path or a figure in it. */
function endsInRiddle({ signs, looks, exit, act, event, step }: Reading): boolean {
  const end = signs.at(-1);
  const isLastStep = event
    .actions()
    .slice(event.actions().indexOf(step) + 1)
    .every(({ joiner }) => joiner === "|");
  return (
    end?.kind === "none" &&
    exit !== 0 &&
    looks.length === 0 &&
    isLastStep &&
    !/^(?:build|install)$/.test(act.name) &&
    /^[A-Z][a-z]+(?:,? [A-Za-z']+)+[.!]?$/.test(end.line.replace(/^[\w-]+: /, "")) &&
    !/^(?:[\w-]+: )?\w+ing /.test(end.line)
  );
}

/** With no word either way, what is left is the exit code, or a look that finds the object. */
export const noTrouble: Rule = (reading) => {
  const { act, signs, event, exit, looks, step, filters } = reading;
  const isReport = ({ kind, line }: Sign): boolean =>
    kind === "amount" ||
    (mentions(reading, line) &&
      (exit === 0 || looks.length > 0 || act.name === "build" || NAMES_WORK.test(line.trim())));
  const isProgress = (sign: Sign | undefined): boolean =>
    act.name !== "delete" &&
    looks.length === 0 &&
    /^(?:Upload|Push|Writ|Sav|Sending|Copy|Link|Add)\w*ing /i.test(sign?.line ?? "") &&
    !/ to \S+$/.test(sign?.line ?? "");
  const comesUp = act.name === "restart" && /^Starting /.test(signs.at(-1)?.line ?? "") && looks.length === 0;
  const found = signs.findLast(isReport) ?? (comesUp || isProgress(signs.at(-1)) ? signs.at(-1) : undefined);
  const isCutShort = filters.some(({ program }) => program === "head") && looks.length === 0 && signs.length > 2;
  // Where no success is stated, a note or a sentence about the object is more likely a complaint than a report.
  const isRemark = ({ line, prose }: Sign): boolean =>
    prose.trim() !== "" &&
    !/^(?:build|install)$/.test(act.name) &&
    (ADVICE.test(line)
      ? mentions(reading, line) && !/info/i.test(line)
      : exit !== 0 && REMARK.test(line) && !/^total size/.test(line));
  const countsNone = signs.length === 1 && signs[0]?.kind === "none" && / 0$/.test(signs[0].line);
  if (signs.some(isRemark) || endsInRiddle(reading) || countsNone) return undefined;
  // A web client exits 0 whatever the server says, so only a reply that describes the new thing will do.
  const reply = signs.map(({ line }) => line).join(" ");
  if (
    FETCHER.test(step.program) &&
    looks.length === 0 &&
    act.name !== "health" &&
    !step.args.some((arg) => /^-[a-zA-Z]*f|^--(?:fail|check-status)/.test(arg))
  )
    return /"(?:id|url|uuid|key|sha|etag|\w+_(?:id|url|at))": ?(?!null)"?\w/i.test(reply) &&
      !/: ?false|"(?:message|msg|detail|reason)"/.test(reply)
      ? shown(event, (found ?? signs[0])?.line, "The reply describes what was made.", true)
      : undefined;
  if (act.name === "health")
    return found?.kind === "amount" ? shown(event, found.line, "The probe counts something alive.", true) : undefined;
  // A list of migrations or of services holds the object whatever became of it.
  const isPresence =
    !/^(?:migrate|restart|merge|fix)$/.test(act.name) ||
    found?.kind === "amount" ||
    /^\S+$|^up\b|\d\d:\d\d:\d\d/.test(found?.line.trim() ?? "");
  if (found && !isPresence && looks.length > 0 && exit !== 0) return undefined;
  if (found && act.name !== "delete" && looks.length > 0)
    return shown(event, found.line, "A look afterwards finds it.", true);
  if (exit === 0)
    return shown(event, (found ?? signs.at(-1))?.line, "It ended with exit code 0, and reports no trouble.", true);
  // With the deletion's complaints hidden, only a whole list of what is left will do.
  const isListed = looks.some(({ args, piped }) => !piped && !args.some((arg) => mentions(reading, arg)));
  if (act.name === "delete" && looks.length > 0 && signs.length > 0 && !found && (!step.err || isListed))
    return shown(event, signs.at(-1)?.line, "A look afterwards does not list it.", true);
  return found && !step.err && !isCutShort && (act.name !== "fix" || /\s/.test(found.line.trim()))
    ? shown(event, found.line, "The output tells of the work, and of no trouble.", true)
    : undefined;
};

/** A program that fails says so. So if its complaints were in view, and what follows is no complaint, it did its work. */
export const noComplaint: Rule = (reading) => {
  const { act, signs, event, step, filters, looks, names } = reading;
  const end = signs.at(-1);
  const isInView = !step.err && !(step.piped && !/2>&1|\|&/.test(reading.command));
  const isNarrowed = filters
    .filter(({ joiner }) => joiner === "|")
    .some(({ program, args }) =>
      program === "head"
        ? signs.length >= Number(/\d+/.exec(args.join(" "))?.[0] ?? 10) - 1
        : /^(?:sed|awk|cut|wc)$/.test(program),
    );
  const isComplaint = ({ kind, line, prose }: Sign): boolean =>
    !/none|success|amount/.test(kind) ||
    (!isAccount(line) && (ADVICE.test(line) || (REMARK.test(line) && isSentence(prose))));
  const later = event.actions().slice(event.actions().indexOf(step) + 1);
  const isMeant =
    ((step.purpose.strength(act) > CUE.none || act.name === "fix") && /2>&1/.test(reading.command)) ||
    later.some(({ joiner }) => joiner !== "|") ||
    signs.some(({ line }) => isAccount(line));
  // A look at a queue, or at a count of findings, is good news only when it is empty.
  const seeksRest = later.some(({ args }) => args.some((arg) => /queue|^-bp$|count|status|pending/.test(arg)));
  if (!isMeant || seeksRest || endsInRiddle(reading) || /\b(?:null|none|nil|0)\W*$/i.test(end?.line ?? ""))
    return undefined;
  if (!end || names.length === 0 || !isInView || isNarrowed || FETCHER.test(step.program) || signs.some(isComplaint))
    return undefined;
  if (
    /^(?:health|delete)$/.test(act.name) ||
    signs.length > SHORT_OUTPUT ||
    (looks.length > 0 && signs.some(({ line }) => mentions(reading, line)) && act.name === "migrate")
  )
    return undefined;
  return shown(event, end.line, "Its complaints would be in view, and there is none.", true);
};
