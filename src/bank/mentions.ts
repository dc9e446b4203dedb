import { escapeRegExp } from "../io/text.js";
import type { Receipt } from "./receipt.js";

const COLOUR_CODE = "\\u001b\\[[0-9;:]{0,40}[mK]";
export const COLOUR_CODES = new RegExp(COLOUR_CODE, "g");

/** Things that end in a letter or a digit, yet are no part of the word that follows them. */
const BREAKS = [
  "\\u001b\\[[0-9;:?]{0,40}[A-Za-z]", // ESC[32m
  "\\u001b\\(B", // ESC(B, from `tput sgr0`
  "\\\\(?:033|e|x1b|u001b)\\[[0-9;]{0,40}m", // \033[32m, spelled out in a command or in JSON
  "\\\\[nrt]", // \n, likewise
  "%[0-9A-F]{2}", // %2F, in a URL
];

const WORD_CHARACTER = "[\\p{L}\\p{N}]";
const IS_WORD_CHARACTER = new RegExp(WORD_CHARACTER, "u");

function pattern(name: string): string {
  const characters = [...name];
  const opens = IS_WORD_CHARACTER.test(characters[0] ?? "");
  const closes = IS_WORD_CHARACTER.test(characters.at(-1) ?? "");
  // A name of several words is distinctive in any letter case. One word in another case may be the tool's own.
  const anyCase = /\p{L}[^\p{L}]+\p{L}|\p{Ll}\p{Lu}/u.test(name);
  const spelled = characters.map((character) =>
    anyCase && /[a-z]/i.test(character)
      ? `[${character.toLowerCase()}${character.toUpperCase()}]`
      : escapeRegExp(character),
  );
  const before = opens ? `(?:(?<!${WORD_CHARACTER})|(?<=${BREAKS.join("|")}))` : "";
  return `${before}${spelled.join(`(?:${COLOUR_CODE})*`)}${closes ? `(?!${WORD_CHARACTER})` : ""}`;
}

/** Finds these names beside or across colour codes, but never inside another word. The longest name wins. */
export function mentionPattern(names: readonly string[]): RegExp {
  const longestFirst = [...names].sort((a, b) => b.length - a.length);
  return new RegExp(longestFirst.map(pattern).join("|"), "gu");
}

/** Nothing, or ASCII that is no letter and no digit. */
const PLAIN_EDGE = /^[^0-9A-Za-z\u0080-\uffff]?$/;

/** Most names occur just as they are written. That spares a pattern, which takes a millisecond to compile. */
function mentions(text: string, name: string): boolean {
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    if (PLAIN_EDGE.test(text.charAt(at - 1)) && PLAIN_EDGE.test(text.charAt(at + name.length))) return true;
  }
  return mentionPattern([name]).test(text);
}

const claimedNames = new WeakMap<Receipt, string | undefined>();

/** The first of the receipt's names that its turn really holds. This is the one that goes into the claim. */
export function claimedName(receipt: Receipt): string | undefined {
  if (!claimedNames.has(receipt)) {
    const text = `${receipt.command}\n${receipt.output}`;
    const isHeld = (name: string): boolean => IS_WORD_CHARACTER.test(name) && mentions(text, name);
    claimedNames.set(receipt, receipt.objects.find(isHeld));
  }
  return claimedNames.get(receipt);
}
