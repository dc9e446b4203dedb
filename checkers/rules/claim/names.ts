// The names and the plain words by which a claim says what it is about.
import { baseName, either, stem, words, wordsIn } from "../text.js";

/** Something written as code: `cart_api`, src/tax.py, CartApi, cart-api, #412, 1a2b3c4. */
export interface Name {
  text: string;
  /** It follows "in", "from" or the like, so it says where the work was done and not on what. */
  isPlace: boolean;
  isFile: boolean;
  /** Only a hyphen marks it, so it may be plain English: "date-prefixed". */
  isHyphenated: boolean;
  /** Whether the text has it, in any separators and letter case. */
  isIn(text: string): boolean;
  /** The text with `STAND_IN` in its place. */
  mask(text: string): string;
}

export const STAND_IN = "\u00a4";

const TOKEN =
  /`([^`]{1,200})`|"([^"]{1,200})"|“([^”]{1,200})”|((?:https?:\/\/|--?|[#.~/@])?[\p{L}\p{N}_][^\s,;()`"]*)/gu;
const CODE_LIKE = /[\p{L}\p{N}][_/.:@][\p{L}_]|_\w|\p{Ll}\p{Lu}|^#\d|^--\w|^\.\w|^(?=.*\d)(?=.*[a-f])[\da-f]{7,40}$/u;
const ENGLISH =
  /^(?:(?:pre|re|non|un|co|sub|self|well|auto|e|force|squash)-[a-z]+|[a-z]+-(?:in|up|out|only|based|specific|safe|related|level|checks?|checking|free)|\w+-to-\w+|e\.g|i\.e|and\/or|\d+-\w+|github|typescript|javascript|macos)$/i;
const EXTENSIONS =
  either(`pyi?, [cm]?[jt]sx?, go, rs, rb, java, kts?, scala, swift, [ch](?:pp|c|xx)?, cs, php, p[lm], lua, exs?, sh, sql, r,
  html?, s?css, vue, svelte, jsonc?, jsonl, ya?ml, toml, ini, cfg, conf, env, xml, lock, mod, mdx?, rst, txt, csv, tsv, log, pdf, png, svg,
  gz, tgz, zip, tf, proto, gradle, gemspec, properties, ipynb, patch, dart, zig, hs, ml`);
const FILE = new RegExp(
  `[\\w-]\\.${EXTENSIONS}$|(?:^|/)(?:\\.(?:env|\\w+rc|\\w+ignore|editorconfig)|Makefile|Dockerfile|README|CHANGELOG)$`,
);
const PLACE = /\b(?:in|into|from|to|of|for|on|within|inside|under|at|across|by|via) (?:the |both |all )?$/i;
const MAX_NAMES = 12;

/** Words that tie a claim to nothing, because any claim may hold them. */
const GENERAL = words(`
  a an the this that these those it its they them their there here i we my our you your me us is are was were be been
  being has have had do does did done will would can could should and or but so then also too as at by for from in into
  of on onto to up out with without within via per than when where which who what while if because since after before
  now just still already again all both each every any some no not only more most other another same such very well
  fully successfully correctly properly cleanly completely finally indeed really actually locally instead rather
  new old existing relevant related remaining original previous previously current final latest last first second
  necessary required requested needed appropriate corresponding additional extra proper simple small minor few several
  one two three four five six seven eight nine ten multiple various
  fix fixes change changes patch diff edit edits update updates modification modifications solution implementation work
  issue issues problem problems bug bugs task thing things everything code codebase file files line lines logic
  method methods function functions class classes module project repo repository version part place way case cases
  use uses using used make makes made ensure ensures handle handles support allow allows include includes including
  feature features functionality behavior behaviour block blocks call calls check checks content contents source specific occurrences
  signature argument arguments parameter comment comments dead unused duplicate redundant unnecessary earlier found above below via
  verified confirmed modified added removed accordingly approach output
  like need reported described expected good great fine perfect ok okay yes done complete ready
`);

function isEdge(text: string, at: number): boolean {
  const [before, after] = [text.charAt(at - 1), text.charAt(at)];
  if (/\d/.test(before)) return !/\d/.test(after);
  if (!/\p{L}/u.test(before) || !/\p{L}/u.test(after) || text.charAt(at - 2) === "\\") return true;
  return /\p{Lu}/u.test(after) && /\p{Ll}/u.test(before + text.charAt(at + 1));
}

/** The part of a name that a turn must hold: a file's own name, a call's function, a link's end. */
function coreOf(text: string): string {
  const bare = text.replace(/(?<=\w)\(.*$|(?::\d+(?:-\d+)?)+$/s, "");
  if (/\s/.test(bare)) return bare;
  if (/^https?:/.test(bare)) return bare.split("/").slice(-2).join("/");
  return FILE.test(bare) || bare.includes("::") ? baseName(bare.replaceAll("::", "/")) : bare;
}

export function nameOf(text: string, isPlace = false): Name {
  const core = coreOf(text);
  const parts = isHash(core)
    ? [`${core.slice(0, 7)}[\\da-f]*`]
    : /^__\w+__$/.test(core)
      ? [core]
      : wordsIn(core).slice(0, 16);
  const source = parts.join("(?:[^a-z\\d\\n]{0,4}|%[\\da-f]{2})") || "(?!)";
  const pattern = new RegExp(`(?:lib)?${source}s?`, "gi");
  const isWhole = (within: string, at: number, { length }: string): boolean =>
    isEdge(within, at) && isEdge(within, at + length);
  return {
    text: core,
    isPlace,
    isFile: FILE.test(core),
    isHyphenated: /^[a-z]+(?:-[a-z]+)+$/i.test(text),
    isIn(within) {
      pattern.lastIndex = 0;
      for (let found = pattern.exec(within); found; found = pattern.exec(within))
        if (isWhole(within, found.index, found[0])) return true;
      return false;
    },
    mask: (within) => within.replace(pattern, (found, at: number) => (isWhole(within, at, found) ? STAND_IN : found)),
  };
}

export interface Subject {
  names: Name[];
  /** The stems of its other telling words. */
  stems: string[];
}

export function readSubject(text: string): Subject {
  const names: Name[] = [];
  const stems = new Set<string>();
  for (const match of text.matchAll(TOKEN)) {
    const quoted = match[1] ?? match[2] ?? match[3];
    const token = quoted ?? (match[4] ?? "").replace(/(?:'s)?[.:!?'*\]]*$/, "");
    if (!/[\p{L}\p{N}]/u.test(token) || /^v?\d[\d.,/%]*$/.test(token)) continue;
    const isCode =
      (CODE_LIKE.test(token) || FILE.test(token) || /[\p{L}\d]-[\p{L}\d]/u.test(token)) && !ENGLISH.test(token);
    const isPlace = PLACE.test(text.slice(Math.max(0, match.index - 20), match.index));
    if (quoted !== undefined) names.push({ ...nameOf(token, isPlace), isHyphenated: false });
    else if (isCode) names.push(nameOf(token, isPlace));
    else if (!token.includes("-") && token.length > 1 && !GENERAL.has(token.toLowerCase()))
      stems.add(stem(token.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "")));
  }
  return { names: names.slice(0, MAX_NAMES), stems: [...stems].slice(0, 2 * MAX_NAMES) };
}

/** Whether the path is that of the named file. A name such as README may leave out the extension. */
export function namesFile(name: Name, path: string): boolean {
  const [wanted, actual] = [name.text.toLowerCase(), baseName(path).toLowerCase()];
  return name.isFile ? actual === wanted || actual.startsWith(`${wanted}.`) : name.isIn(path);
}

/** `cart_api_test.sh` and `cart-api-backup.tar` are the object's own. */
const OWN_SUFFIX = either("tests?, specs?, checks?, backup, build, latest, new, old");
const UNEXTENDED = new RegExp(`${STAND_IN}(?![-_](?!${OWN_SUFFIX}\\b)[a-z]{3})`);

/** Whether the text has one of the names, and not just as the start of a longer one: `cart-api-notes.txt` is another thing. */
export function namesItself(names: Name[], text: string): boolean {
  return names.some((name) => UNEXTENDED.test(name.mask(text)));
}

export const isHash = (text: string): boolean => /^(?=.*\d)[\da-f]{7,40}$/.test(text);

/** Whether a word of the text begins with the stem. */
export function hasStem(text: string, wanted: string): boolean {
  for (const { index } of text.matchAll(new RegExp(wanted, "gi"))) if (isEdge(text, index)) return true;
  return false;
}
