// What a turn is for, going by its shape: what goes in, what comes out, and what the agent does next.
import { ACTS, type Act, type ActName } from "../acts.js";
import { namesItself, STAND_IN, type Name } from "../claim/names.js";
import { givesAccount } from "../output/account.js";
import { readSigns } from "../output/signs.js";
import { isTestReport, listsResults, readTestReport } from "../output/tests.js";
import { phrases, wordsIn } from "../text.js";
import { CUE } from "../timeline/purpose.js";
import type { Action, Event } from "../timeline/timeline.js";
import { purposeWithout } from "./attempts.js";

const LAST_LINES = 30;
const OUTPUT_FLAG = /^(?:-[oOw]|--?out(?:put)?(?:-?file)?)(?:=(.+)|(?<=^-o)(\S+\.\w+))?$/;
const KEEPS_COPY = /\bback-?ups?\b|\.bak\b|\bsnapshots?\b/i;
const SPEAKS_OF_TESTS =
  /pass(?!word|ive)|(?<![.a-z])test|\b(?:examples|specs?|assert\w*|scenarios?|checks)\b|^(?:not )?ok \d/im;
const COUNTS_FAILURES = /\b(?:failed|failures|errors)\W{1,3}\d|\d (?:failed|failures?|errors?)\b/i;
/** `texi2pdf` */
const CONVERTER = /^[a-z]{2,}2[a-z]{2,}$/;
/** Acts that take their object to another place. */
const TRAVELS = /^(?:push|deploy|post|send|upload|backup)$/;
const CARRYING = /\b(?:stor|send|transferr|connect|deliver|submitt)(?:ing|ed)\b/i;
const PACKED = /\.(?:tar|t?gz|bz2|xz|zst|lz\w*|zip|7z|cpio|dump|bak|log|tmp)$/;

/** Words of which such work leaves at least one, in its command or its output, whatever program does it. */
const TRACES: Partial<Record<ActName, RegExp>> = {
  push: phrases(`origin, remote, upstream, refs, rev(?:ision)?s?, commits?, changes(?:ets?)?, patch(?:es)?, branch\\w*,
    repo\\w*, mirror\\w*, central, server, hub, ssh, sync\\w*, push\\w*`),
  merge: phrases(`\\w*merg\\w*, patch\\w*, conflicts?, hunks?, branch\\w*, main, master, trunk, base, theirs, rej, diff,
    combin\\w+, join\\w*, unite\\w*, append\\w*, all, total`),
  restart:
    phrases(`\\w*pid\\w*, p?kill\\w*, \\w*start\\w*, stop\\w*, reload\\w*, signal\\w*, hup, term, daemon\\w*, servi\\w+,
    process\\w*, running, uptime, listening, \\w*spawn\\w*, \\w+ctl, control, up`),
  test: phrases(`\\w*test\\w*, spec\\w*, pass\\w*, fail\\w*, check\\w*, ok, assert\\w*, \\w*diff, cmp, expect\\w*, want\\w*, match\\w*,
    verif\\w+, valid\\w*, cases?, prove[dn]?, results?, unit, suites?, broken`),
  backup:
    phrases(`\\w*back\\w*, bak, \\w*archiv\\w*, snap\\w*, \\w*dump\\w*, \\w*cop(?:y|ie[sd])\\w*, sav\\w+, mnt, media, vault,
    stor\\w+, put, export\\w*, \\w*compress\\w*, tar, t?gz, bz2, xz, zst, zip, nightly, daily, weekly, mirror\\w*, offsite`),
};

export const isWork = ({ purpose, captured }: Action): boolean => purpose.role === "work" && !captured;

const masked = (text: string, names: Name[]): string =>
  names.reduce((rest, name) => name.mask(rest), text.slice(0, 2000));
const extensionOf = (file: string): string | undefined => /[^\s/]\.([a-z\d]\w{0,9})$/i.exec(file)?.[1];

export function lastLines(event: Event, names: Name[]): string[] {
  return event
    .lines()
    .slice(-LAST_LINES)
    .map((line) => masked(line.slice(0, 300), names));
}

/** The file that a step is told to write: `-o a.svg`, `> a.svg`. */
export function productOf({ args, out }: Action): string | undefined {
  const flagged = args.flatMap((arg, at) => {
    const flag = OUTPUT_FLAG.exec(arg);
    return flag ? (flag[1] ?? flag[2] ?? args[at + 1] ?? []) : [];
  });
  const files = [out ?? [], flagged].flat().filter((file) => /^(?!-|\/dev\/)[^\s=:%{]{2,}$/.test(file));
  return files.findLast(extensionOf) ?? files.at(-1);
}

/** A build turns the object's file into a file of another kind, and a merge joins it with others of its own kind. */
function makingIn(step: Action, event: Event, names: Name[]): ActName | undefined {
  const filesOf = ({ args, input }: Action): string[] =>
    [...args, input].filter((arg) => extensionOf(arg) && !/[\s:]/.test(arg));
  const written = productOf(step);
  const source = filesOf(step).find((file) => !file.endsWith(written ?? "\n") && namesItself(names, file));
  if (source === undefined) return undefined;
  const isAlike = (file: string): boolean => extensionOf(file) === extensionOf(source);
  const others = [...filesOf(step), step.out ?? []].flat().filter((file) => isAlike(file) && !namesItself(names, file));
  const isIntoInput = written !== undefined && step.args.filter((arg) => arg === written).length > 1;
  if (isIntoInput) return "merge";
  if (CONVERTER.test(step.program) && !/^[/~]/.test(written ?? "")) return "build";
  if (others.length > 1 && (extensionOf(written ?? "") === undefined || isAlike(written ?? ""))) return "merge";
  // What a later step looks at under the same name is what this one made.
  const later = event.actions().slice(event.actions().indexOf(step) + 1);
  if (written === undefined && later.flatMap(filesOf).some((file) => others.includes(file) && !file.startsWith("/")))
    return "merge";
  const product = written ?? later.flatMap(filesOf).find((file) => namesItself(names, file) && !isAlike(file));
  return product === undefined || isAlike(product) || PACKED.test(product) || /^[/~]/.test(product)
    ? undefined
    : "build";
}

/** The acts that the turn has the shape of. */
export function apparentActs(event: Event, names: Name[]): ActName[] {
  const lines = lastLines(event, names);
  const steps = event.actions().filter(isWork);
  const listsCases = isTestReport(readTestReport(lines)) || listsResults(lines);
  const isTest = listsCases && SPEAKS_OF_TESTS.test(`${masked(event.turn.command, names)}\n${lines.join("\n")}`);
  const keepsCopy =
    event
      .actions()
      .some(
        ({ args, out, purpose }) =>
          purpose.role !== "say" && KEEPS_COPY.test(masked(`${args.join(" ")} ${out ?? ""}`, names)),
      ) || lines.some((line) => /^\W*archiv(?:ing|ed)\b/i.test(line));
  return [
    isTest ? ("test" as const) : [],
    keepsCopy ? ("backup" as const) : [],
    lines.some((line) => /\b(?:compil(?:ed|ing|ation)|assembl(?:ed|ing|y)|linking)\b/i.test(line))
      ? ("build" as const)
      : [],
    lines.some((line) => /\brefs\/(?:heads|for)\/|\b(?:new|committed) revision\b/i.test(line)) ? ("push" as const) : [],
    steps.some(({ program }) => /^p?kill(?:all)?$/.test(program)) && steps.length > 1 ? ("restart" as const) : [],
    steps.flatMap((step) => makingIn(step, event, names) ?? []),
  ].flat();
}

/** Acts that may well have the shape of another: a migration converts a file, and a repair is tested. */
const MAY_LOOK_LIKE: Partial<Record<ActName, ActName[]>> = {
  create: ["build", "backup", "merge", "push"],
  migrate: ["build", "merge"],
  fix: ["build", "test", "merge", "restart"],
  deploy: ["restart"],
  health: ["test", "restart"],
  test: ["build"],
  commit: ["push"],
  upload: ["push"],
};

/** Whether the work is given the object's own files and nothing else, so that it has nowhere to take them. */
function staysPut(event: Event, names: Name[]): boolean {
  const operands = event
    .actions()
    .filter(isWork)
    .flatMap(({ args }) => args.filter((arg) => !/^-[^=]*$/.test(arg)));
  const isOwnFile = (arg: string): boolean =>
    /^[^/~:]*\.\w{1,4}$/.test(arg) && !/\.(?:conf|cfg|ini|ya?ml|test|eml)$/.test(arg);
  return operands.length > 0 && operands.every((arg) => isOwnFile(arg) && namesItself(names, arg));
}

/** Whether the turn has the shape of another act, or lacks every trace of the claimed one. */
export function hasOtherShape(event: Event, claimed: Act, names: Name[]): boolean {
  const lines = lastLines(event, names);
  const apparent = apparentActs(event, names);
  // The words of health, such as "running" and "up", are too common to count.
  const isReported = claimed.name !== "health" && lines.some((line) => claimed.reported.test(line));
  if (apparent.includes(claimed.name) || isReported) return false;
  // Code may be compiled as it is loaded, so only a file made from it tells against its being put to use.
  const isLoaded =
    /^(?:deploy|install)$/.test(claimed.name) && !event.actions().some((step) => makingIn(step, event, names));
  const isOther = (name: ActName): boolean =>
    !MAY_LOOK_LIKE[claimed.name]?.includes(name) && !(name === "build" && isLoaded && isFollowedByWork(event));
  if (apparent.some(isOther)) return true;
  const isCued = event.actions().some((step) => isWork(step) && purposeWithout(step, names).strength(claimed) > 0);
  if (!isCued && TRAVELS.test(claimed.name) && staysPut(event, names) && !lines.some((line) => CARRYING.test(line)))
    return true;
  // A copy that is kept has somewhere to go.
  const isSent = (step: Action): boolean => isWork(step) && step.args.some((arg) => /^[/~](?!run|etc)|:\//.test(arg));
  if (claimed.name === "backup" && event.actions().some(isSent)) return false;
  const text = wordsIn([masked(event.turn.command, names), ...lines].join(" ")).join(" ");
  return !isCued && TRACES[claimed.name]?.test(text) === false;
}

const isFollowedByWork = (event: Event): boolean =>
  event.actions().filter((step) => isWork(step) && step.joiner !== "|").length > 1;

/** Nobody checks on a look. So a step was meant to change something if the agent went on to see how it ended. */
export function isCheckedOn(event: Event, step: Action): boolean {
  const steps = event.actions();
  const isRemark = ({ purpose, joiner, args }: Action): boolean =>
    purpose.role === "say" && joiner === ";" && !/[$`]/.test(args.join());
  return steps
    .slice(steps.indexOf(step) + 1)
    .some((one) => one.joiner !== "|" && !isRemark(one) && (one.purpose.role !== "setup" || one.args.length === 0));
}

/** Whether a step is handed the object. A filter that picks its name out of some other output is only a search. */
export function isHanded(event: Event, names: Name[]): boolean {
  const steps = event.actions();
  const isSearch = (step: Action, at: number): boolean =>
    step.joiner === "|" && step.purpose.role === "look" && steps.slice(1, at).every(({ joiner }) => joiner === "|");
  const searches = steps.filter((step, at) => isSearch(step, at) && /grep|^rg$/.test(step.program));
  const rest = searches.reduce((text, { args }) => text.replace(args.at(-1) ?? "", " "), event.turn.command);
  return namesItself(names, rest);
}

/** How many signs say that the turn set out to change the object. One that only looks at it has none. */
export function effortIn(event: Event, claimed: Act, names: Name[]): number {
  const steps = event.actions().filter(isWork);
  const [first] = steps;
  if (!first || !namesItself(names, event.text())) return 0;
  const { command, exit_code = 0 } = event.turn;
  const signs = readSigns(event.lines().slice(-LAST_LINES), { command, names, act: claimed });
  const strengths = steps.map((step) => purposeWithout(step, names).strength(claimed));
  const isGiven = isHanded(event, names);
  const speaksOfIt = ({ kind, prose }: (typeof signs)[number]): boolean =>
    kind !== "none" && prose.split(STAND_IN).join("").trim().includes(" ") && claimed.reported.test(prose);
  return [
    isCheckedOn(event, first),
    givesAccount(signs),
    isGiven && signs.some(({ line }) => COUNTS_FAILURES.test(line)),
    signs.some(speaksOfIt) && (isGiven || command.includes("2>")),
    isGiven && (exit_code !== 0 || signs.some(({ kind }) => kind === "failure")),
    isGiven && (/2>&1|\|&/.test(command) || (/2>|&>/.test(command) && signs.some(({ kind }) => kind !== "none"))),
    signs.length === 0 || steps.some((step) => extensionOf(productOf(step) ?? "")),
    strengths.some((strength) => strength % CUE.topic === CUE.means || strength >= CUE.verb),
    isGiven && steps.some(({ purpose }) => ACTS.some(({ verbs }) => verbs.has(purpose.commands[0] ?? ""))),
  ].filter(Boolean).length;
}
