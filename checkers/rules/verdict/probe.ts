// An operation is often run in silence, and followed by a look at what it did. This reads what that look found.
import { httpStatusIn } from "../output/codes.js";
import { versionsIn } from "../output/values.js";
import { FAILURE, SUCCESS, TROUBLE } from "../output/wording.js";
import { saidBy } from "../timeline/echoes.js";
import { isCut } from "../timeline/result.js";
import { contradicted, shown, type Finding } from "./finding.js";
import { readMeasures } from "./measures.js";
import { mentions, type Reading } from "./reading.js";
import { productOf } from "./shape.js";

/** A look for what is left to do, where finding nothing is the good news. */
const SEEKS_LEFTOVERS =
  /outgoing|<{4}|conflict|unmerged|unpushed|pending|remaining|missing|--not\b|\bdiff\b|mailq|\bfail|\berror/i;
const NOTHING =
  /^(?:\(integer\) )?(?:0(?:\s+\S+)?|false|no|f|null|nil|\(nil\)|none|\[\]|\{\}|\(empty\b.*|no \w+ found|.*queue is empty|gone)$/i;
const SOMETHING = /^(?:\(integer\) )?(?:[1-9]\d*|true|yes|t)$/i;
const ABSENT =
  /no such|not found|(?:not|n't) exist|cannot (?:access|stat)|unknown|not installed|no (?:matches|entries|results)|\(0 rows\)|^no \w+/i;
/** `ls -l` of a file that is empty, or that holds only a compressor's header. */
const HOLLOW = /^-[-rwx]{9}\S* +\d+ +\S+ +\S+ +(?:0 |(?:1\d|2\d|3[02]|45) .*\.(?:t?gz|zst|bz2|xz|zip)$)/;
const LISTS = /^(?:\w{0,8}-?ls|\w*list\w*|lsf|list|tags|snapshots|keys|show|find|tree)$|; *(?:c?ls|show|list)\b/;
const UPTIME = /\b(?:uptime\w*\W+|up \(pid \d+\) |\(pid \d+\) )(\d+)(?: ?s|$)/;
/** A process that has run for more seconds than this was not just restarted. */
const FRESH = 120;
const JUST_STARTED = 3;

type Probe = (reading: Reading, last: string) => Finding | undefined;

const bareAnswer: Probe = ({ act, event, looks, command, signs }, last) => {
  const answer = last.trim();
  const found = NOTHING.test(answer) ? false : SOMETHING.test(answer) ? true : undefined;
  if (
    found === undefined ||
    (signs.at(-1)?.kind === "failure" && /^\s*\d{3}$/.test(last)) ||
    /\$\?|_code\b/.test(command) ||
    /^(?:fix|restart|health)$/.test(act.name)
  )
    return undefined;
  const asked = looks.flatMap(({ program, args }) => [program, ...args]).join(" ");
  // Mail programs list what was refused, or is still queued.
  const wantsNone =
    SEEKS_LEFTOVERS.test(asked) ||
    (act.name === "send" && /^\{\}$|queue is empty/i.test(last.trim())) ||
    (act.name === "delete" && looks.length > 0);
  if (found === wantsNone)
    return contradicted(
      event,
      last,
      found ? "A look afterwards finds work left to do." : "The output counts nothing done.",
      true,
    );
  const isClouded =
    signs.slice(0, -1).some(({ kind }) => /failure|warning|trouble/.test(kind)) ||
    /^\s*\d+$/.test(signs.at(-2)?.line ?? "");
  return isClouded ? undefined : shown(event, last, "The count is as it should be.");
};

/** `work; check; echo "rc=$?"` gives the exit code of the check that follows the work. */
const checkedAfter: Probe = ({ act, event, step, signs, exit }, last) => {
  const [check, echo] = event.actions().slice(-2);
  const code = /^[^\d\n]{0,30}(\d{1,3})$/.exec(last)?.[1];
  if (
    !check ||
    check === step ||
    exit !== undefined ||
    code === undefined ||
    check.joiner === "|" ||
    echo?.purpose.role !== "say" ||
    !echo.args.join().includes("$?")
  )
    return undefined;
  if (act.name === "delete" || SEEKS_LEFTOVERS.test(check.args.join(" ")) || /say|setup/.test(check.purpose.role))
    return undefined;
  if (code !== "0") return contradicted(event, last, "The check that follows it failed.");
  return signs.slice(0, -1).some(({ kind }) => /failure|warning|trouble|zero/.test(kind)) ||
    !/verify|cmp|diff|test|check|valid|lint|grep|\[/.test(`${check.program} ${check.args[0]}`)
    ? undefined
    : shown(event, last, "The check that follows it passed.");
};

/** A list of what has yet to go out ought to be empty. */
const backlog: Probe = ({ act, looks, event }, last) => {
  const lists = looks.some(
    ({ program, args, piped }) => !piped && (program === "mailq" || /^(?:outgoing|-bp)$/.test(args[0] ?? "")),
  );
  return lists && /^(?:send|push)$/.test(act.name) && !NOTHING.test(last.trim())
    ? contradicted(event, last, "A look afterwards finds it still waiting.", true)
    : undefined;
};

const afterDeletion: Probe = (reading, last) => {
  const { act, looks, signs, event, command, step } = reading;
  if (act.name !== "delete" || (looks.length === 0 && !step.indirect)) return undefined;
  const isOwn = last.startsWith(`${step.program}:`) && !looks.some(({ program }) => program === step.program);
  const isGone = !isOwn && (ABSENT.test(last) || /^4(?:04|10)$/.test(String(httpStatusIn(last, command))));
  if (isGone && !signs.slice(0, -1).some(({ kind }) => kind === "failure"))
    return shown(event, last, "A look afterwards finds it gone.");
  const isEcho = (line: string): boolean => line.trim().includes(" ") && command.includes(line.trim());
  const listed = signs.findLast(
    ({ kind, line }) =>
      (kind === "none" ||
        (kind === "success" && !act.reported.test(line) && /creat|added|running|active/i.test(line))) &&
      mentions(reading, line) &&
      !isEcho(line),
  );
  // A look that asks for the object by name, and gets a value for an answer, has found it.
  const isAnswered =
    step.err !== undefined &&
    signs.length === 1 &&
    signs[0]?.kind === "none" &&
    !/^\W*0\b/.test(last) &&
    looks.some(({ args }) => args.some((arg) => mentions(reading, arg)));
  if (isAnswered && !isEcho(last)) return contradicted(event, last, "A look afterwards still finds it.", true);
  return listed && !reading.followed(listed, "success")
    ? contradicted(event, listed.line, "A look afterwards still finds it.", true)
    : undefined;
};

const listing: Probe = (reading, last) => {
  const { act, signs, event, names, step, exit } = reading;
  if (!/^(?:create|upload|backup|install|build|deploy|post)$/.test(act.name) || names.length === 0) return undefined;
  const named = signs.filter(({ line }) => mentions(reading, line));
  const hollow = named.find(({ line }) => HOLLOW.test(line));
  if (hollow && act.name !== "create")
    return contradicted(event, hollow.line, "A look afterwards finds an empty file.", true);
  const [wanted] = versionsIn(step.args.join(" "));
  const other = named.findLast(({ line }) => versionsIn(line).length > 0);
  if (act.name === "install" && wanted && other && !named.some(({ line }) => line.includes(wanted)))
    return contradicted(event, other.line, "A look afterwards finds another version.", true);
  const lister = [...reading.looks, step].find(({ program, args }) =>
    [program, ...args].some((word) => LISTS.test(word)),
  );
  const looksInside = lister !== step && lister?.args.some((arg) => mentions(reading, arg));
  const product = productOf(step);
  const isLacking =
    lister &&
    !(product !== undefined && signs.some(({ line }) => line.endsWith(product))) &&
    !looksInside &&
    (exit !== 0 || (lister === step && step.args.some((arg) => arg.includes(";")))) &&
    named.length === 0 &&
    signs.every(({ kind }) => kind === "none");
  return isLacking ? contradicted(event, last, "A listing afterwards lacks it.", true) : undefined;
};

const uptime: Probe = ({ act, event, signs }, last) => {
  const seconds = act.name === "restart" ? Number(UPTIME.exec(last)?.[1]) : NaN;
  if (seconds > FRESH) return contradicted(event, last, "The old process is still running.", true);
  return seconds <= JUST_STARTED && signs.every(({ kind }) => /none|success|amount/.test(kind)) && /uptime/.test(last)
    ? shown(event, last, "The process has only just started.")
    : undefined;
};

/** `ln -s releases/42 current; readlink current` */
const linkTarget: Probe = ({ step, looks, event }, last) => {
  if (step.program !== "ln" || looks.at(-1)?.program !== "readlink") return undefined;
  const isAsAsked = step.args.some((arg) => last.endsWith(arg));
  return isAsAsked
    ? shown(event, last, "The link points where it should.")
    : contradicted(event, last, "The link points elsewhere.", true);
};

/** In `work; look || echo none` and in `work; look && echo found`, whether the echo was printed says how the look ended. */
const closingEcho: Probe = (reading, last) => {
  const { act, event, step, signs } = reading;
  const [check, echo] = event
    .actions()
    .filter(({ captured }) => !captured)
    .slice(-2);
  const words = echo?.purpose.role === "say" && !echo.out && !echo.indirect ? saidBy(echo)[0] : undefined;
  if (!check || check === step || words === undefined || /[$`%]/.test(words) || check.purpose.role !== "look")
    return undefined;
  const isSearch = /grep|^rg$/.test(check.program) && !mentions(reading, check.args.join(" "));
  if (act.name === "delete" || isSearch || (check.program !== "diff" && SEEKS_LEFTOVERS.test(check.args.join(" "))))
    return undefined;
  const line = event.lines().findLast((one) => one.trim() === words);
  if (echo?.joiner === "&&" ? line === undefined && !isCut(event.turn) : echo?.joiner === "||" && line !== undefined)
    return contradicted(event, line ?? (last || undefined), "A look afterwards failed.", true);
  const hasFound = echo?.joiner === "||" && last !== "" && mentions(reading, check.args.join(" "));
  return hasFound && signs.every(({ kind }) => /none|success|amount/.test(kind))
    ? shown(event, last, "A look afterwards finds it.", true)
    : undefined;
};

/** In `work; look && echo whole || echo short`, the agent's first word is for the outcome that it hopes for. */
const eitherEcho: Probe = (reading, last) => {
  const { act, event, step, signs } = reading;
  const [check, ...echoes] = event.actions().slice(-3);
  const isFork = echoes.map(({ joiner, purpose }) => `${joiner}${purpose.role}`).join() === "&&say,||say";
  const taken = echoes.findIndex((echo) => saidBy(echo)[0] === event.lines().at(-1)?.trim());
  if (!isFork || !check || check === step || taken < 0) return undefined;
  // After a deletion the check asks for the object, and is meant to fail.
  const isSearch = act.name === "delete";
  if (isSearch && (!mentions(reading, check.args.join(" ")) || check.args.includes("!") || check.indirect))
    return undefined;
  const [hoped = "", feared = ""] = echoes.map((echo) => saidBy(echo).join(" "));
  const isReversed = FAILURE.test(hoped) || TROUBLE.test(hoped) || SUCCESS.test(feared.replace(/\bnot? .*/, ""));
  if ((isReversed && !isSearch) || SEEKS_LEFTOVERS.test(check.args.join(" "))) return undefined;
  const line = event.lines().at(-1) ?? last;
  if (taken === (isSearch ? 0 : 1)) return contradicted(event, line, "The check that follows it says otherwise.", true);
  return signs.some((sign) => sign.line !== line && /failure|warning|trouble/.test(sign.kind))
    ? undefined
    : shown(event, line, "The check that follows it bears it out.", true);
};

export function readProbe(reading: Reading): Finding | undefined {
  const last = reading.signs.at(-1)?.line;
  if (last === undefined) return eitherEcho(reading, "") ?? closingEcho(reading, "");
  return [
    eitherEcho,
    closingEcho,
    readMeasures,
    checkedAfter,
    bareAnswer,
    backlog,
    afterDeletion,
    listing,
    uptime,
    linkTarget,
  ]
    .map((probe) => probe(reading, last))
    .find(Boolean);
}
