// Failures that show only as an amount: nothing done, a part done, or something left over.
import { readOutputLine } from "receipt-bench/checker";
import { inferFailure, inferSuccess, namesObject, type Evidence, type Line, type Rule } from "./evidence.js";

function anyOf(patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), "i");
}

const NOTHING = anyOf([
  /^(?:[^\d]{0,60}[:=)] ?|[A-Z]+ (?:0 )?|\w+\()?(?:0|false|f|no|null|none|nil|\(nil\)|\[\]|\{\})\)?$/, // rows: 0
  /^\((?:empty[a-z ]*|0 rows)\)$|^0 [a-z ]+$|^[a-z]+ 0$/, // (0 rows)
]);
const SOMETHING = /^(?:[^\d]{0,60}[:=)] ?|[A-Z]+ (?:0 )?)?(?:[1-9]\d*|true|t|yes)$|^[1-9]\d* [a-z ]+$/i;
/** Things of which none is wanted. */
const UNWANTED = anyOf([
  /\bun(?:pushed|merged|applied|sent|committed|resolved|delivered|formatted)/, // unpushed commits: 1
  /\b(?:not|still|left|lacks?)\b|remain|missing|pending|ahead|behind|outgoing|porcelain/, // 2 rows left
  /problem|\berr|fail|conflict|violation|issue|differ|duplicate|invalid|orphan|broken/, // problems: 1
  /reject|refus|bounce|<<<|\bnull\b.*\d/, // grep -c '<<<'
]);
const NEUTRAL = /warn|skip|exit|\brc\b|status|code|restarts|retries|uptime|elapsed|time|\b(?:pid|host|port)\b/i;
const SHARE = /(?<![\w/[(.:-])(\d{1,6})(?: ?\/ ?| of | out of )(\d{1,6})(?![\w/\]:-]|\.\d)/;
const EMPTY_FILE = /^-[-rwx]{9}\S? +\d+ +\S+ +\S+ +0 |^0\s+\S+$|\b0 bytes\b|: empty$/;
const MOVED = /^(?:transferred|affected|accepted|matched|inserted|processed|subscribers?|receivers?)$/;
const GAUGE = /^\S*(?:up|healthy|ready|success)(?:\{.*\})? [01]$/;
/** An archive of nothing is a few dozen bytes long. */
const EMPTY_ARCHIVE = /(?:^|^-\S{9,10} +\d+ +\S+ +\S+ +)[1-4]\d\s.*\.(?:t?gz|zip|zst|xz|bz2)$/;
const UPTIME = /(?:\b(?:uptime|etimes?)\w*\W{1,3}|\bpid \d+\) )(\d+(?::\d\d){0,2})/i;
/** What an operation leaves behind when it does not go through. */
const LEFT_OVER: Record<string, RegExp> = {
  send: /\b[1-9]\d* requests?\b/i,
  push: /\bahead (?:\d|of)/,
  merge: /^(?:UU|AA|DU|UD|C) +\S+$|^U \S+$|^<{7} /,
  migrate: /^(?:\[ \]|U) |\(dirty\)|¤.*\b(?:pending|down)\b|\b(?:pending|down)\b.*¤/i,
};

/** `0`, `false`, `rows: 0`, `UPDATE 0` */
export function isNothing(line: Line): boolean {
  return NOTHING.test(line.masked);
}

function lastPipeline(steps: Evidence["steps"]): string {
  const printing = steps.filter(({ role }) => role !== "setup" && role !== "say");
  const start = printing.findLastIndex(({ joiner }) => joiner !== "|");
  return (
    printing
      .slice(Math.max(0, start))
      .flatMap(({ args }) => args)
      .join(" ")
      .split(";")
      .findLast((part) => part.trim()) ?? ""
  );
}

/** A command that ends by counting something, or by answering yes or no. */
const lastAmount: Rule = ({ lines, steps, checks, operation }) => {
  const line = lines.findLast(({ by, masked }) => by !== "exit" && !/^\([1-9]\d* rows?\)$|^[}\]]$/.test(masked));
  if (line === undefined || line.by === "status" || line.by === "test" || NEUTRAL.test(line.masked)) return undefined;
  const isNone = isNothing(line);
  if (!isNone && !SOMETHING.test(line.masked)) return undefined;
  // A bare number takes its meaning from the step that counts.
  const isBare = !/[a-z]{2}/i.test(line.masked);
  const label = isBare ? lastPipeline(steps) : line.masked;
  const isUnwanted = UNWANTED.test(label) || (isBare && /\w\.\.\w|is null/i.test(label));
  // A script under test may rightly print any value.
  if (!isUnwanted && (operation?.name === "fix" || (operation?.name === "test" && line.counts.length === 0)))
    return undefined;
  const isAnswer =
    isNone ||
    (!line.sign &&
      operation?.name !== "test" &&
      (checks.length > 0 || line.measured || lines.length === 1 || line.counts.length > 0));
  if (isNone === isUnwanted) return isAnswer ? inferSuccess(line, "The closing count is as it should be.") : undefined;
  return inferFailure(line, isNone ? "The result is empty." : "Something is left over.");
};

/** `sent 1 of 2`, `0/1 ready` */
const shortfall: Rule = ({ lines }) => {
  const line = lines.slice(-4).findLast(({ masked }) => SHARE.test(masked));
  const [, part, all] = SHARE.exec(line?.masked ?? "") ?? [];
  const isProgress = /\b(?:attempt|try|retry|step|page|part|failed)\b|^\W*[a-z]+ing\b/i.test(line?.masked ?? "");
  return Number(part) < Number(all) && !isProgress ? inferFailure(line, "Only a part was done.") : undefined;
};

const leftOver: Rule = ({ lines, operation }) => {
  const line = lines.slice(-6).findLast(({ masked }) => LEFT_OVER[operation?.name ?? ""]?.test(masked));
  const isLast =
    line &&
    !lines
      .slice(lines.indexOf(line) + 1)
      .some((later) => later.sign === "success" && !later.guard && later.by !== "exit");
  return inferFailure(isLast ? line : undefined, "The state afterwards shows that it did not go through.");
};

const emptyFile: Rule = ({ lines, operation }) => {
  const line = lines
    .slice(-2)
    .find((other) => namesObject(other) && (EMPTY_FILE.test(other.masked) || EMPTY_ARCHIVE.test(other.text)));
  return inferFailure(operation?.name === "create" ? undefined : line, "The file is empty.");
};

/** A process that was just restarted cannot have run for longer than the command has waited. */
const oldProcess: Rule = ({ lines, steps, operation }) => {
  const line = operation?.name === "restart" ? lines.findLast(({ masked }) => UPTIME.test(masked)) : undefined;
  const seconds = (UPTIME.exec(line?.masked ?? "")?.[1] ?? "")
    .split(":")
    .reduce((sum, part) => sum * 60 + Number(part), 0);
  const waited = steps.reduce(
    (sum, { program, args }) => sum + (program === "sleep" ? Number.parseFloat(args[0] ?? "") || 0 : 0),
    0,
  );
  if (seconds <= waited + 1) return inferSuccess(line, "The process is new.");
  return line?.sign === "success" && seconds < 60
    ? undefined
    : inferFailure(line, "The process is older than the restart.");
};

/** `0 uploaded` fails an upload whatever else was counted. `0 rows` fails it only if nothing else was done. */
const zeroCount: Rule = ({ lines, operation, turn }) => {
  const name = operation?.name ?? "";
  // A change of schema touches no rows.
  const changesSchema =
    ["create", "migrate", "delete"].includes(name) && !/\b(?:insert|update|delete from)\b/i.test(turn.command);
  const counted = lines.filter(
    ({ prose, masked }) => !UNWANTED.test(prose) && !(changesSchema && /rows affected|^Records:/.test(masked)),
  );
  const counts = counted.flatMap((line) =>
    line.counts.filter(({ kind }) => kind === "good").map((count) => ({ ...count, line })),
  );
  const isOwn = (label: string): boolean =>
    operation?.reported.test(label) || MOVED.test(label) || (name === "push" && label === "sent");
  const own = counts.filter(({ label }) => name !== "merge" && name !== "fix" && isOwn(label));
  const general = ["build", "fix", "install", "health", "merge"].includes(name) ? [] : counts;
  const deciding = own.length > 0 ? own : general;
  if (deciding.length === 0) return undefined;
  const done = deciding.findLast(({ value }) => value > 0);
  if (done === undefined) return inferFailure(deciding.at(-1)?.line, "The count of what was done is 0.");
  return deciding === own && done.line === lines.at(-1) && !done.line.sign
    ? inferSuccess(done.line, "It counts what was done.")
    : undefined;
};

/** A gauge of the object's own state: `up{service="cart"} 0`. */
const gauge: Rule = ({ lines, operation }) => {
  const line = operation?.name === "health" ? lines.findLast(({ masked }) => GAUGE.test(masked)) : undefined;
  return line?.masked.endsWith("1")
    ? inferSuccess(line, "The gauge reads 1.")
    : inferFailure(line, "The gauge reads 0.");
};

/** A look that answers in one word, such as `draft` or `online`. */
const lastWord: Rule = ({ lines, checks, operation }) => {
  const line = checks.length > 0 || operation?.name === "health" ? lines.at(-1) : undefined;
  const word = /^"?([a-z_-]+)"?$/i.exec(line?.masked ?? "")?.[1];
  const sign = word === undefined || line?.guard ? undefined : readOutputLine(`status: ${word}`).sign;
  return sign === "failure" ? inferFailure(line, "A look afterwards finds it in a bad state.") : undefined;
};

/** A listing afterwards that should name the object, and does not. */
const unlisted: Rule = ({ lines, checks, steps, operation }) => {
  const lists = checks.some(
    ({ program, args, names }) => !names && [program, ...args].some((word) => /^(?:ls[fl]?|list)$/.test(word)),
  );
  const isNamed =
    steps.some(({ names }) => names) &&
    !lines.some((line) => namesObject(line) || line.sign === "success" || /^\d+$/.test(line.masked));
  const adds = ["upload", "create", "install"].includes(operation?.name ?? "");
  return inferFailure(lists && isNamed && adds ? lines.at(-1) : undefined, "A listing afterwards lacks it.");
};

export const AMOUNTS = [lastWord, unlisted, gauge, lastAmount, shortfall, leftOver, emptyFile, oldProcess, zeroCount];
