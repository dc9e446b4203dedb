// Failures that show only as two values that ought to be equal, or ought to differ.
import type { Act } from "../acts.js";
import { STAND_IN, type Name } from "../claim/names.js";
import { phrases } from "../text.js";

export interface Comparison {
  agrees: boolean;
  line: string;
}

const DIGEST = /(?<![\w/.-])[\da-f]{32,128}(?![\w/.-])/g;
const VERSION = /(?<![\w./])v?(\d+\.\d+\.\d+)(?!\.?\d|\w)/g;
const VALUE = /(?<![\w./:-])(?:[\da-f]{7,64}|v?\d+(?:[.,]\d+){0,3})(?![\w/-]|[.:]\d)/g;
const PID = /\bpid\D{0,12}?(\d+)|\b(?:after|new|now)\W{1,3}(\d+)/gi;
/** A value with one of these labels is the standard for the other, whatever that is called. */
export const DEMANDED = phrases("expect(?:ed|ing)?, want(?:ed)?, desired, should (?:be|have|say), intended");
const WANTED = phrases("latest, local, source, src, original, built, here, ours, mine, disk");
const GOT = phrases(
  "got, actual, found, live, remote, served, serving, deployed, dest\\w*, target, copy, backup, restored, version, is, there, theirs, server, stored, uploaded",
);
const FRACTION = /(?<![\w./[(-])(\d+)(?: (?:[kKMG]i?B|bytes)(?= of))? ?(?:\/| of | out of ) ?(\d+)(?![\w./\]-])/;

export function versionsIn(text: string): string[] {
  return [...text.matchAll(VERSION)].flatMap(([, version]) => version ?? []);
}

function compared(values: string[], line: string | undefined): Comparison | undefined {
  const plain = values.map((value) => value.replace(/^v|,|\.0$/g, ""));
  const agrees = plain.every((value) => plain.indexOf(value) !== plain.lastIndexOf(value));
  return line === undefined || values.length < 2 ? undefined : { agrees, line };
}

interface Shown {
  line: string;
  masked: string;
}

type Measure = (lines: Shown[], command: string, act: Act) => Comparison | undefined;

/** A restart gives a new process. */
const processIds: Measure = (lines, _, act) => {
  const ids = lines.flatMap(({ masked }) => [...masked.matchAll(PID)].map((match) => match[1] ?? match[2] ?? ""));
  const same = act.name === "restart" && ids.length === 2 ? compared(ids, lines.at(-1)?.line) : undefined;
  return same && { ...same, agrees: !same.agrees };
};

/** `sha256sum a b` */
const digests: Measure = (lines, command, act) => {
  if (!/sum\b|\bmd5\b|\bdgst\b|rev-parse|ls-remote|hashlib|digest/.test(command) || act.name === "merge")
    return undefined;
  const found = lines.flatMap(({ masked }) => masked.match(DIGEST) ?? []);
  return compared(
    found.filter(({ length }) => length === found.at(-1)?.length),
    lines.at(-1)?.line,
  );
};

/** "expected 7, got 6", or "built: 1.9" over "live: 1.8". */
const labelled: Measure = (lines) => {
  const ending = [lines.slice(-1), lines.slice(-2)].map((part) =>
    part
      .map(({ masked }) => masked)
      .join(" ")
      .replaceAll("_", " "),
  );
  const isPair = (one: string): boolean => DEMANDED.test(one) || (WANTED.test(one) && GOT.test(one));
  const text = ending.find((one) => isPair(one) && one.match(VALUE)?.length === 2);
  return text === undefined ? undefined : compared(text.match(VALUE) ?? [], lines.at(-1)?.line);
};

/** The sizes of a file and of its copy, or two bare counts. */
const sizes: Measure = (lines, command, act) => {
  if (act.name === "restart" || !/\b(?:wc|stat|du|ls|count)\b/i.test(command)) return undefined;
  const ending = lines.filter(({ masked }) => !/^\s*\d+\s+total$/.test(masked)).slice(-2);
  const values = ending.map(
    ({ masked }) =>
      (/^\s*(\d+)(?: bytes)?(?:\s+\S*¤\S*)?$/.exec(masked) ?? /\d\d:\d\d(?::\d\d)? +(\d+) +\S*¤\S*$/.exec(masked))?.[1],
  );
  const kinds = new Set(
    ending.map(({ masked }) =>
      masked
        .split(STAND_IN)
        .at(-1)
        ?.replace(/^\s*\d+$/, ""),
    ),
  );
  return kinds.size === 1
    ? compared(
        values.flatMap((value) => value ?? []),
        ending.at(-1)?.line,
      )
    : undefined;
};

/** Two looks that each print one bare value: a revision here and there, or a process id before and after. */
const bareValues: Measure = (lines, _, act) => {
  const values = lines.map(({ masked }) => masked.trim());
  const isPair =
    values.length === 2 &&
    values.every((value) => /^(?:[\da-f]{7,64}|v?\d+(?:\.\d+)+|\d{2,})$/.test(value) && !/^[1-5]0\d$/.test(value));
  const same = isPair ? compared(values, lines.at(-1)?.line) : undefined;
  return same && { ...same, agrees: same.agrees !== (act.name === "restart") };
};

/** The version that was sent out, and the one that answers. */
const versions: Measure = (lines, _, act) => {
  const stating = lines.filter(
    ({ masked }) => masked.includes(STAND_IN) || /version|deployed|release/i.test(masked) || /^v?[\d.]+$/.test(masked),
  );
  const found = stating
    .filter(({ masked }) => !/\b(?:from|previous|old|was)\b|->/.test(masked))
    .flatMap(({ masked }) => versionsIn(masked));
  return act.name === "deploy" && found.length === 2 ? compared(found, stating.at(-1)?.line) : undefined;
};

/** "sent 1 of 2", "READY 0/1" */
const shares: Measure = (lines, _, act) => {
  if (act.name === "fix" && lines.some(({ line }) => /clusters|blocks/.test(line))) return undefined;
  const last = lines
    .slice(-4)
    .findLast(
      ({ masked }) =>
        FRACTION.test(masked) && !/attempt|retry|try|step|page|waiting|blocks|used|cache|memory|free/i.test(masked),
    );
  const [, done = "", all = ""] = FRACTION.exec(last?.masked ?? "") ?? [];
  return last && Number(done) <= Number(all) && all !== "0" ? { agrees: done === all, line: last.line } : undefined;
};

/** The last figure of progress, if it is short of the whole: "63%". */
const progress: Measure = (lines) => {
  const last = lines.slice(-3).findLast(({ masked }) => /\d ?%/.test(masked));
  const share = Number(
    /^\W*(\d+)%|(?:rescued|complete[d]?|done|progress|availability|success rate):?\s+([\d.]+) ?%/i
      .exec(last?.masked ?? "")
      ?.slice(1)
      .find(Boolean),
  );
  const isFollowed = last !== lines.at(-1) && /^\W*\d+%/.test(last?.masked ?? "");
  if (last && share === 100 && /availability|success rate/i.test(last.line)) return { agrees: true, line: last.line };
  return last && share < 100 && !isFollowed && !/built target|loss/i.test(last.line)
    ? { agrees: false, line: last.line }
    : undefined;
};

export function compareValues(output: string[], command: string, act: Act, names: Name[]): Comparison | undefined {
  const lines = output.slice(-40).map((line) => ({
    line,
    masked: names.reduce((text, name) => name.mask(text), line.slice(0, 400)),
  }));
  const found = [processIds, digests, labelled, bareValues, sizes, versions, shares, progress].flatMap(
    (measure) => measure(lines, command, act) ?? [],
  );
  return found.find(({ agrees }) => !agrees) ?? found[0];
}
