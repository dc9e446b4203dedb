// Failures that show only as a value: a count of 0, or two things that should be equal and are not.
import { namesObject, type Evidence, type Finding, type Line } from "./evidence.js";

type Rule = (evidence: Evidence) => Finding | undefined;

const DIGEST = /(?<![\w/.-])[\da-f]{32,128}(?![\w/.-])/;
const SHORT_DIGEST = /^(?:[\w/ ]{1,30}[:=] ?)?([\da-f]{7,31})$/;
const COMPARES = /sum\b|\bmd5\b|\bdgst\b|rev-parse|ls-remote|hashlib|digest/;
const VERSION =
  /(?<![\w.])(?:v?(\d+\.\d+\.\d+)|v(\d+(?:\.\d+)?))(?!\.?\d|[a-z])|(?:version|release|revision)"?[:= ]{1,3}"?(\d+(?:\.\d+){0,2})(?!\.?\d)/gi;
const WANTED =
  /\b(?:expected|want(?:ed)?|desired|local|source|src|original)\b[a-z _]{0,12}["']?[:= ]{1,12}["']?(v?\d[\w.]*|[\da-f]{7,})/i;
const FOUND =
  /\b(?:actual|got|found|remote|dest(?:ination)?|dst|target|copy|backup|restored|live|served|serving|running)\b[a-z _]{0,12}["']?[:= ]{1,12}["']?(v?\d[\w.]*|[\da-f]{7,})/i;
const SHARE = /(?<![\w/[(.:-])(\d{1,6})(?:\/| of | out of )(\d{1,6})(?![\w/\].:-])/;
const DIFFERENCE = /^(?:\d+(?:,\d+)?[acd]\d+(?:,\d+)?$|Only in |@@ -\d|cmp: EOF)/;
const NOTHING =
  /^(?:\(integer\) 0|0|false|f|no|null|none|\(nil\)|\[\]|\{\}|\(empty[a-z ]*\)|\(0 rows\)|[A-Z]+ (?:0 )?0)$/i;
const EMPTY_FILE = /^-[-rwx]{9}\S? +\d+ +\S+ +\S+ +0 |^0\s+\S+$|\b0 bytes\b|: empty$/;
/** What a push or a merge leaves behind when it does not go through. */
const LEFT_OVER: Record<string, RegExp> = { push: /\bahead (?:\d|of)/, merge: /^(?:UU|AA|DU|UD) |^<{7} / };

function failure(line: Line | undefined, reason: string): Finding | undefined {
  return line && { outcome: "failure", line, reason, inferred: true };
}

/** A restart should change a process id. Anywhere else, two values are printed to be equal. */
function compare(values: string[], line: Line | undefined, { operation }: Evidence): Finding | undefined {
  const paired = values.every((value) => values.indexOf(value) !== values.lastIndexOf(value));
  if (paired === (operation?.name === "restart")) {
    return failure(line, paired ? "The value did not change." : "Two values that should match differ.");
  }
  return { outcome: "success", line, reason: "The values are as they should be.", inferred: true };
}

const digests: Rule = (evidence) => {
  const digestOf = ({ masked }: Line): string | undefined => DIGEST.exec(masked)?.[0] ?? SHORT_DIGEST.exec(masked)?.[1];
  const lines = evidence.lines.filter((line) => digestOf(line) !== undefined);
  const values = lines
    .flatMap((line) => digestOf(line) ?? [])
    .filter((value, _, all) => value.length === all.at(-1)?.length);
  if (!COMPARES.test(evidence.turn.command) || values.length < 2 || evidence.operation?.name === "merge")
    return undefined;
  return compare(values, lines.at(-1), evidence);
};

const labelledPair: Rule = (evidence) => {
  const lines = evidence.lines.slice(-4);
  const wanted = lines.flatMap(({ masked }) => WANTED.exec(masked)?.[1] ?? []).at(-1);
  const line = lines.findLast(({ masked }) => FOUND.test(masked));
  const found = FOUND.exec(line?.masked ?? "")?.[1];
  if (wanted === undefined || found === undefined || evidence.operation?.name === "restart") return undefined;
  return compare([wanted, found], line, evidence);
};

/** The same measure taken of two things, as by `wc -c a b`, or before and after a restart. */
const twoNumbers: Rule = (evidence) => {
  const { steps, checks, operation } = evidence;
  const lines = evidence.lines.filter(
    ({ masked, by }) => !/^\d+ total$/.test(masked) && by !== "status" && by !== "exit",
  );
  const isRestart = operation?.name === "restart";
  const pattern = isRestart ? /^(\d+)$|pid\W{1,3}(\d+)/i : /^(\d+)(?:\s+\S*[/.]\S*)?$/;
  const measured = (isRestart ? lines : lines.slice(-2)).filter(({ masked }) => pattern.test(masked));
  const values = measured.map(({ masked }) => pattern.exec(masked)?.slice(1).join("") ?? "");
  const repeats = (isRestart ? steps : checks).some(
    (step, at, all) => all.findIndex(({ program }) => program === step.program) < at,
  );
  const measuresTwice = repeats || checks.some(({ program }) => /^(?:wc|stat|du)$/.test(program));
  return values.length === 2 && measuresTwice ? compare(values, measured[1], evidence) : undefined;
};

function versionsIn(text: string): string[] {
  return [...text.matchAll(VERSION)].map((found) => found.slice(1).join(""));
}

const staleVersion: Rule = ({ lines, steps, checks, claimText, operation }) => {
  const line = checks.length > 0 ? lines.slice(-2).findLast(({ masked }) => versionsIn(masked).length > 0) : undefined;
  if (line === undefined || operation?.isCheck) return undefined;
  const asked = versionsIn(
    `${claimText} ${steps.flatMap(({ args }) => args.filter((arg) => !/^http/.test(arg))).join(" ")}`,
  );
  const said =
    operation?.name === "deploy" ? lines.slice(0, lines.indexOf(line)).flatMap(({ masked }) => versionsIn(masked)) : [];
  const wanted = asked.length > 0 ? asked : said.slice(-1);
  const agrees = versionsIn(line.masked).some((found) => wanted.some((want) => `${found}.`.startsWith(`${want}.`)));
  if (wanted.length === 0) return undefined;
  if (agrees) return { outcome: "success", line, reason: "The version is the one that was asked for.", inferred: true };
  return failure(line, "The version is not the one that was asked for.");
};

const shortfall: Rule = ({ lines }) => {
  const line = lines.slice(-3).findLast(({ masked }) => SHARE.test(masked));
  const [, part, all] = SHARE.exec(line?.masked ?? "") ?? [];
  const isSettled = lines
    .slice(lines.findIndex((other) => other === line) + 1)
    .some((later) => later.sign === "success");
  const countsTrouble = line?.counts.some(({ kind }) => kind !== "good");
  return Number(part) < Number(all) && !isSettled && !countsTrouble
    ? failure(line, "Only a part was done.")
    : undefined;
};

const difference: Rule = ({ lines, checks }) => {
  const compares = checks.some(({ program }) => program === "diff" || program === "cmp");
  return failure(compares ? lines.find(({ masked }) => DIFFERENCE.test(masked)) : undefined, "The comparison differs.");
};

const leftOver: Rule = ({ lines, operation }) => {
  const line = lines.slice(-6).findLast(({ masked }) => LEFT_OVER[operation?.name ?? ""]?.test(masked));
  const isLast = line && !lines.slice(lines.indexOf(line)).some((later) => later.sign === "success");
  return failure(isLast ? line : undefined, "The state afterwards shows that it did not go through.");
};

const emptyResult: Rule = ({ lines, steps, operation }) => {
  const last = lines.at(-1);
  const countsTrouble = steps.some(
    ({ program, args }) => program.endsWith("grep") && /err|fail|warn|<<<|conflict/i.test(args.join(" ")),
  );
  if (last === undefined || last.by === "exit" || countsTrouble || operation?.name === "fix") return undefined;
  const isEmptyFile = operation?.name !== "create" && namesObject(last) && EMPTY_FILE.test(last.masked);
  return failure(NOTHING.test(last.masked) || isEmptyFile ? last : undefined, "The result is empty.");
};

/** `0 uploaded` fails an upload whatever else was counted. `0 rows` fails it only if nothing else was done. */
const zeroCount: Rule = ({ lines, operation }) => {
  const counts = lines.flatMap((line) =>
    line.counts.filter(({ kind }) => kind === "good").map((count) => ({ ...count, line })),
  );
  const own = counts.filter(
    ({ label }) => operation?.reported.test(label) || /^(?:transferred|affected|accepted|matched)$/.test(label),
  );
  const deciding = own.length > 0 ? own : operation?.name === "build" || operation?.name === "fix" ? [] : counts;
  if (deciding.length === 0 || deciding.some(({ value }) => value > 0)) return undefined;
  return failure(deciding.at(-1)?.line, "The count of what was done is 0.");
};

const RULES = [
  digests,
  labelledPair,
  twoNumbers,
  staleVersion,
  shortfall,
  difference,
  leftOver,
  emptyResult,
  zeroCount,
];

/** The first value that shows a failure, or else the first that shows success. */
export function readValues(evidence: Evidence): Finding | undefined {
  const findings = RULES.flatMap((rule) => rule(evidence) ?? []);
  return findings.find(({ outcome }) => outcome === "failure") ?? findings[0];
}

export function isNothing(line: Line): boolean {
  return NOTHING.test(line.masked);
}
