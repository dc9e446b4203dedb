import { escapeRegExp } from "../io/text.js";
import { stripEscapes } from "../terminal/index.js";
import { wordSet } from "../checker/reading/index.js";
import type { Subject } from "./operations/operation.js";

/** Words that could name anything in any project. */
const GENERIC = wordSet(`
  main master head origin upstream develop trunk default latest all test tests testing spec specs unit integration e2e
  src source lib libs app apps cmd cli pkg internal core common base util utils bin build dist out output doc docs html
  tmp temp var usr opt home root users work workspace repo project code data file files folder index init config setup
  script scripts package packages module modules localhost api server service run discover python node git new old the
  redacted
`);

/** Words in which tools give their verdicts. Renaming one would erase the outcome. */
const VERDICT_WORDS = wordSet(`
  ok pass passed passes passing fail failed fails failing failure failures error errors exception exceptions fatal
  warning warnings success successful successfully succeeded done finished complete completed skipped rejected denied
  conflict found missing issues problems installed created deleted removed merged pushed built active healthy running
  traceback assert panic true false status exit result results total
`);

const EXTENSION = /(?<=\w)(?:\.(?:test|spec|tar))?\.[a-z]{1,4}$/;
const PLAIN_NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_.@:+/-]*(?<![.:/])$/u;
const SHORTEST = 4;
const LONGEST = 100;

export type NameFlaw = "generic" | "verdict";

/** Why a reader could not follow this name through renaming, if there is a reason. */
export function nameFlaw(name: string): NameFlaw | undefined {
  const lower = name.toLowerCase();
  if (VERDICT_WORDS.has(lower)) return "verdict";
  const words = lower.replace(EXTENSION, "").match(/[\p{L}\p{N}]+/gu) ?? [];
  const saysLittle = (word: string): boolean =>
    GENERIC.has(word) || VERDICT_WORDS.has(word) || /^(?:.|v?\d{1,2})$/.test(word);
  return name.length < SHORTEST || words.every(saysLittle) ? "generic" : undefined;
}

/** The shortest end of a path that is a fit name: `test_refunds.py`, but `billing/tests.py`. */
function shortName({ text, dotted }: Subject): string | undefined {
  const whole = text.replace(/\/+$/, "");
  const starts = [...whole.matchAll(dotted ? /\./g : /\/|::/g)].map(({ index, 0: mark }) => index + mark.length);
  return [0, ...starts]
    .reverse()
    .map((start) => whole.slice(start))
    .find((name) => name.length <= LONGEST && PLAIN_NAME.test(name) && /\p{L}{2}/u.test(name) && !nameFlaw(name));
}

/** Letters and digits by range: a pattern with Unicode classes takes a millisecond to compile, and each name needs two. */
const LETTER = "[A-Za-z0-9\\u00c0-\\u1fff\\u3040-\\ud7ff]";

function wholeWords(source: string, text: string, flags: string): string[] {
  return text.match(new RegExp(`(?<!${LETTER})${source}(?!${LETTER})`, flags)) ?? [];
}

/** The name, then its other spellings in the text: with no extension, as a path or a module, with `-` for `_`. */
export function spellingsOf(name: string, text: string, dotted = false): string[] {
  const stem = dotted ? name : name.replace(EXTENSION, "");
  const loose = stem
    .split(/[./_-]/)
    .map(escapeRegExp)
    .join("[./_-]");
  const others = new Set(wholeWords(loose, stripEscapes(text).replaceAll(name, " "), "gi"));
  return [name, ...[...others].filter((other) => !nameFlaw(other)).sort()];
}

/** The names of a subject in a turn's text, the one for the claim first. There are none if it has no fit name. */
export function namesOf(subject: Subject, text: string): string[] {
  const name = shortName(subject);
  if (name === undefined || wholeWords(escapeRegExp(name), stripEscapes(text), "").length === 0) return [];
  return spellingsOf(name, text, subject.dotted);
}
