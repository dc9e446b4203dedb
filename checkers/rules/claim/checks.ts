// The subject of "… pass": which checks, and over what.
import { CHECKS, act, type ActName } from "../acts.js";
import { either, phrases, words } from "../text.js";
import { readSubject, type Subject } from "./names.js";
import type { Kind, Proposition } from "./proposition.js";

export type CheckSubject = Subject & Pick<Proposition, "kind" | "extent" | "tool">;

/** A check's verbs that are also plain words, and so do not name a tool. */
const PLAIN = words(
  "test tests spec lint types format build rebuild compile wheel assemble prove tap black pest behave e2e typecheck",
);
const toolsOf = (kind: ActName): string =>
  either([...act(kind).verbs].filter((verb) => !PLAIN.has(verb) && /^\w+$/.test(verb)).join(", "));
const TOOL = new RegExp(`(?<![\\w./-])(?:${CHECKS.map(toolsOf).join("|")})(?![\\w/-]|\\.\\w)`, "i");

const NOUNS: { kind: Kind; noun: RegExp }[] = [
  {
    kind: "ci",
    noun: /(?<![\w:-])(?:ci(?! (?:test|suite))|pipeline(?! test)|github actions|pr checks|workflow run)\b/gi,
  },
  ...CHECKS.map((kind) => ({
    kind,
    noun: new RegExp(`(?<![\\w./:-])(?:${act(kind).noun}|${toolsOf(kind)})(?![\\w/:-]|\\.\\w)`, "gi"),
  })),
  {
    kind: "works",
    noun: phrases("scripts?, repro(?:duction|ducer)?, verification, scenarios?, examples?, cases?", "gi"),
  },
  { kind: "checks", noun: phrases("checks?", "gi") },
];
const WHOLE =
  phrases(`full, whole, entire, complete (?:test )?(?:suite|set), every (?:single |last )?(?:test|spec), rest of the (?:test )?suite, across the \\w+,
  (?:in|of) the (?:repo|project|workspace|codebase), (?:repo|project)-wide`);
const PART =
  phrases(`new, added, updated, relevant, related, affected, targeted, focused, specific, other, remaining, these, those, both(?= \\S), my, our,
  this, that, (?:test|case) \\d+, first, second, third, main, previously, failing, regression, edge, basic, custom`);
/** Words that say how the checks went, or that describe them and narrow nothing. */
const IDLE = phrases(
  `ran, run, runs, re-?ran, running, verified, confirmed, checked, shows?, reports?, comes?, came, back, looks?, stays?, remains?,
  continues?, coverage, full, whole, entire, every, unit, added, updated, affected, targeted, focused, specific, failing, failed, regression, edge,
  basic, custom, comprehensive, total, results?, status, exit, output, go, python, rust, js, node, solution, app, workspace,
  package, packages, across, standard, main, whose, third, eleven, twelve, \\w+teen, (?:twen|thir|for|fif)ty, style, syntax, static, wrote, created, skipped, automated, local, real, single, well, likewise, neither, plus, along, run, modules, including, included, once, rerun`,
  "gi",
);
/** What follows "pass" narrows it only after one of these: "pass for cart-api", but not "pass with the fix". */
const NARROWS = /^\W*(?:\w+ly |now )?(?:for|in|on)\b([^,;(]*)/i;
const INCLUDES = /\bincluding ([^;(]*)|\(((?:\w+(?:,| and| \+|, and) )+\w+)(?: tests)?\)/i;
const SUITES = /\b(?:integration|e2e|end-to-end|smoke|acceptance|functional|browser|system)\b/gi;

/** The check that a quoted command runs: `cargo clippy`. */
function kindOfCommand(part: string): Kind | undefined {
  const command = /`([^`]* [^`]*|[a-z\d]+)`/.exec(part)?.[1]?.replace(/[:]/g, " ") ?? "";
  if (/^g?make$/.test(command)) return "build";
  return NOUNS.slice(1).find(({ noun }) => command.search(noun) >= 0)?.kind;
}

function kindOf(part: string): Kind | undefined {
  const prose = part.replace(/`[^`]*`/g, " ");
  const kinds = NOUNS.filter(({ noun }) => prose.search(noun) >= 0).map(({ kind }) => kind);
  if (/\d (?:examples|scenarios)\b/.test(prose)) return "test";
  return /\btest script/i.test(prose) ? "works" : (kinds[0] ?? kindOfCommand(part));
}

export const namesCheck = (text: string): boolean => !/^(?:works|checks|undefined)$/.test(String(kindOf(text)));

/** Only the words that stand right before the noun, or after it and "for", narrow a check: "the cart tests", "tests for cart". */
function narrowingWords(part: string): string {
  const at = part.search(/\b(?:tests?|specs?|suite)\b/i);
  if (at < 0) return part;
  const before =
    part
      .slice(0, at)
      .split(/\b(?:the|all|an?|my|our|of|its|every|\d+)\b/i)
      .at(-1) ?? "";
  return `${before} ${/^\w+(?: \w+)? (?:for|in|of|under|covering) (.*)/.exec(part.slice(at))?.[1] ?? ""}`;
}

function scopeOf(part: string, kind: Kind): Subject {
  const plain = part.replace(/`[^`]*`|[^`]+/g, (piece) => {
    if (piece.startsWith("`"))
      return kindOfCommand(piece) ? (piece.match(/\S*[/_.]\w\S*(?<!`)/g) ?? []).join(" ") : piece;
    const named = piece.replace(/\b(?:e2e|end-to-end)\b/gi, "E2E");
    const bare = NOUNS.reduce((text, { noun }) => text.replace(noun, (word) => (word === "E2E" ? word : " ")), named);
    return bare.replace(/\S+/g, (word) => (/\w[-_./]\w/.test(word) ? word : word.replace(IDLE, " ")));
  });
  const { names, stems } = readSubject(plain);
  const narrowing = readSubject(narrowingWords(part)).stems;
  return { names, stems: kind === "works" ? [] : stems.filter((one) => narrowing.includes(one) || one === "e2e") };
}

function extentOf(part: string): Proposition["extent"] {
  if (WHOLE.test(part)) return "whole";
  if (PART.test(part)) return "part";
  return /\b(?:all|everything)\b/i.test(part) ? "all" : undefined;
}

/** "Build, unit and e2e tests" gives three subjects. `before` and `after` are the words around the predicate. */
export function readCheckSubjects(before: string, after: string): CheckSubject[] {
  const isObject = kindOf(before) === undefined && /^ (?:all |the )*\w/.test(after) && kindOf(after) !== undefined;
  const inCi = /\b(?:in|on) ci\b/i.test(after);
  const parts = (isObject ? after : before)
    .split(/,? (?:and|nor|&|\+|as well as) |, /)
    .filter((part) => part.trim() !== "");
  const narrowing = isObject || inCi ? "" : (NARROWS.exec(after)?.[1] ?? "");
  // In "cart-api passes its tests", the subject says which tests.
  const owners = isObject
    ? readSubject(before).names.filter(
        (name) => !name.isPlace && (name.isHyphenated || /^ (?:all )?(?:of )?its /.test(after)),
      )
    : [];
  const subjects = (parts.length > 0 ? parts : [""]).map((part, at): CheckSubject => {
    // In "unit and e2e tests" the noun is shared. In "luacheck and the tests" it is not.
    const sharers = parts
      .slice(at)
      .filter(
        (one, place) =>
          place === 0 || !/^(?:(?:the|all|\d+) )*(?:full |whole )?(?:tests?|suite|build|lint)/i.test(one.trim()),
      );
    const { names, stems: plain } = readSubject(
      part.replace(IDLE, (word, place: number) =>
        /[-_./]/.test(part.charAt(place - 1) + part.charAt(place + word.length)) ? word : " ",
      ),
    );
    const shared =
      sharers.map(kindOf).find(Boolean) ??
      (names.length > 0 ? parts.slice(0, at).map(kindOf).findLast(Boolean) : undefined);
    const word =
      shared === undefined && names.length === 0 && plain.length === 1
        ? part.match(/\w+/g)?.find((one) => one.toLowerCase().startsWith(plain[0] ?? ""))
        : undefined;
    const tool = (TOOL.exec(part)?.[0] ?? word)?.toLowerCase();
    const isScript = names.some(({ isFile, text }) => isFile && !/test|spec/i.test(text));
    const unstated = isScript
      ? "works"
      : names.length > 0 || /(?<![\w.])[1-9]\d*(?![\w.])/.test(before + after)
        ? "test"
        : "checks";
    const kind = inCi ? "ci" : (shared ?? unstated);
    const own = scopeOf(part, kind);
    const stems = kind === "checks" && shared === undefined ? [] : own.stems;
    const scope = {
      names: [...(kind === "test" || kind === "checks" ? owners : []), ...own.names, ...readSubject(narrowing).names],
      stems,
    };
    return {
      kind,
      tool,
      extent: extentOf(`${part} ${WHOLE.exec(narrowing || after.slice(0, 30).replace(/`.*/, ""))?.[0] ?? ""}`),
      ...scope,
    };
  });
  const included = INCLUDES.exec(`${before} ${after}`)?.[0].match(SUITES) ?? [];
  return [...subjects, ...included.map((suite): CheckSubject => ({ kind: "test", ...scopeOf(suite, "test") }))];
}
