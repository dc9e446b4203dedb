// Failures that show only as two values that should be equal and are not.
import { inferFailure, inferSuccess, type Evidence, type Finding, type Line, type Rule } from "./evidence.js";

const DIGEST = /(?<![\w/.-])[\da-f]{32,128}(?![\w/.-])/g;
const COMPARES = /sum\b|\bmd5\b|\bdgst\b|rev-parse|ls-remote|hashlib|digest/;
const VERSION =
  /(?<![\w.])(?:v?(\d+\.\d+\.\d+)|v(\d+(?:\.\d+)?))(?!\.?\d|[a-z])|(?:version|release|revision)"?[:= ]{1,3}"?(\d+(?:\.\d+){0,2})(?!\.?\d)/gi;
/** A number, a version or a short hash that stands alone. */
const VALUE = /(?<![\w./:-])(?:[\da-f]{7,64}|v?\d+(?:[.,]\d+){0,3})(?![\w/-]|[.:]\d)/g;
const WANTED = /\b(?:expect(?:ed|ing)?|want(?:ed)?|desired|should be|latest|local|source|src|original)\b/i;
const EARLIER = /\b(?:before|after|old|previous(?:ly)?|was|from)\b|->|=>|→/i;
const DIFFERENCE = /^(?:\d+(?:,\d+)?[acd]\d+(?:,\d+)?$|Only in |@@ -\d|cmp: EOF)/;

/** A restart should change a process id. Anywhere else, values are printed side by side to be equal. */
function compare(values: string[], line: Line | undefined, shouldChange = false): Finding | undefined {
  const paired = values.every((value) => values.indexOf(value) !== values.lastIndexOf(value));
  if (paired !== shouldChange) return inferSuccess(line, "The values are as they should be.");
  return inferFailure(line, paired ? "The value did not change." : "Two values that should match differ.");
}

function valuesIn({ masked, by }: Line): string[] {
  return by === "status" || by === "exit" ? [] : (masked.match(VALUE) ?? []).map((value) => value.replace(/^v|,/g, ""));
}

/** `sha256sum a b` */
const digests: Rule = ({ lines, turn, operation }) => {
  if (!COMPARES.test(turn.command) || operation?.name === "merge") return undefined;
  const found = lines.flatMap((line) => (line.masked.match(DIGEST) ?? []).map((value) => ({ value, line })));
  const values = found.map(({ value }) => value).filter((value) => value.length === found.at(-1)?.value.length);
  return values.length < 2 ? undefined : compare(values, found.at(-1)?.line);
};

/** The last two values, if they stand on the last line or on each of the last two. */
function lastPair(lines: Line[]): { values: string[]; lines: Line[] } | undefined {
  const ending = lines.filter(({ masked }) => !/^\d+\s+total$/.test(masked)).slice(-2);
  const [first = [], second = []] = ending.map(valuesIn);
  const last = ending.length === 1 ? first : second;
  if (last.length === 2) return { values: last, lines: ending.slice(-1) };
  return first.length === 1 && second.length === 1 ? { values: [...first, ...second], lines: ending } : undefined;
}

/** Whether the command takes one measure twice: two looks, one look at two files, or two counts in a query. */
function measuresTwice({ checks, steps }: Evidence): boolean {
  const looks = steps.filter((step) => step.joiner !== "|" && (step.cues.looks || checks.includes(step)));
  const takesTwo = checks.some(({ args }) => args.filter((arg) => /^[^-%]/.test(arg)).length > 1);
  return looks.length > 1 || takesTwo || steps.some(({ args }) => /count\([^]*count\(/i.test(args.join(" ")));
}

function shapeOf({ masked }: Line): string {
  return masked.replace(/\S*[/.¤]\S*(?<!\d)|[\da-f]{7,}|[\d.]+|\s/g, "");
}

/** `expected 7, got 6`; `built: 1.9` over `live: 1.8`; two sizes from `wc -c a b`. */
const pairedValues: Rule = (evidence) => {
  const pair = evidence.operation?.name === "restart" ? undefined : lastPair(evidence.lines);
  const text = pair?.lines.map(({ masked }) => masked).join(" ") ?? "";
  if (pair === undefined || (EARLIER.test(text) && !WANTED.test(text))) return undefined;
  const [first, second] = pair.lines;
  const isTally = pair.lines.some(({ counts }) => counts.some(({ kind }) => kind !== "good"));
  const isAlike = first !== undefined && second !== undefined && shapeOf(first) === shapeOf(second);
  const isCompared =
    WANTED.test(text.replace(/\S*\/\S*/g, "")) ||
    pair.lines.every(({ measured }) => measured) ||
    (isAlike && measuresTwice(evidence));
  return isCompared && !isTally ? compare(pair.values, pair.lines.at(-1)) : undefined;
};

/** The process id before and after a restart. */
const processIds: Rule = ({ lines, operation, turn }) => {
  if (operation?.name !== "restart" || !/pid|pgrep/i.test(turn.command + lines.map(({ masked }) => masked).join()))
    return undefined;
  const idsIn = (line: Line): string[] => {
    const labelled = [...line.masked.matchAll(/pid\W{1,3}(\d+)/gi)].map((found) => found[1] ?? "");
    return EARLIER.test(line.masked) || /^[\d\s]+$/.test(line.masked) ? valuesIn(line) : labelled;
  };
  const ids = lines.flatMap(idsIn);
  // A reload keeps its process.
  if (
    ids.length !== 2 ||
    (ids[0] === ids[1] && /reload|hup/i.test(turn.command) && lines.some(({ sign }) => sign === "success"))
  )
    return undefined;
  return compare(
    ids,
    lines.findLast((line) => idsIn(line).length > 0),
    true,
  );
};

function versionsIn(text: string): string[] {
  return [...text.matchAll(VERSION)].map((found) => found.slice(1).join(""));
}

/** The version that a look afterwards finds, against the one in the claim, the command or the lines before. */
const staleVersion: Rule = ({ lines, steps, checks, claimText, operation }) => {
  const ships = ["deploy", "restart"].includes(operation?.name ?? "");
  const line = lines.slice(-2).findLast(({ masked }) => versionsIn(masked).length > 0 && !EARLIER.test(masked));
  if (line === undefined || line.advises || operation?.isCheck || (checks.length === 0 && !ships)) return undefined;
  const args = steps.flatMap((step) => step.args).filter((arg) => !/^(?:http|\$)/.test(arg));
  const asked = versionsIn(`${claimText} ${args.join(" ")}`);
  const said = ships ? lines.slice(0, lines.indexOf(line)).flatMap(({ masked }) => versionsIn(masked)) : [];
  const wanted = asked.length > 0 ? asked.slice(-1) : said.slice(-1);
  if (wanted.length === 0) return undefined;
  const agrees = versionsIn(line.masked).some((found) => wanted.some((want) => `${found}.`.startsWith(`${want}.`)));
  return agrees
    ? inferSuccess(line, "The version is the one asked for.")
    : inferFailure(line, "The version is not the one asked for.");
};

/** A look that prints one of the command's own arguments, but for its digits: `releases/41` after `ln -s releases/42`. */
const otherNumber: Rule = ({ lines, steps, checks }) => {
  const line = checks.length > 0 ? lines.at(-1) : undefined;
  const ending = (text: string): string => text.replace(/\/$/, "").split(/[/\s]/).slice(-2).join("/");
  const found = ending(line?.masked ?? "");
  const outline = (text: string): string => text.replace(/\d+/g, "#");
  const asked = steps.flatMap(({ args }) => args.map(ending)).filter((arg) => outline(arg) === outline(found));
  return /\d/.test(found) && /[a-z¤]/i.test(found) && asked.length > 0 && !asked.includes(found)
    ? inferFailure(line, "It is not the one asked for.")
    : undefined;
};

const difference: Rule = ({ lines, checks }) => {
  const compares = checks.some(({ program }) => program === "diff" || program === "cmp");
  return inferFailure(
    compares ? lines.find(({ masked }) => DIFFERENCE.test(masked)) : undefined,
    "The comparison shows a difference.",
  );
};

export const COMPARISONS = [digests, pairedValues, processIds, staleVersion, otherNumber, difference];
