import { isNeeded, WORD, type Episode } from "../../bank/index.js";
import { inCaseOf } from "../shape.js";

// An escaped line end or a colour code is no part of the word after it.
const WORD_OR_ESCAPE = new RegExp(`\\\\[nrt]|\x1b\\[[\\d;]*[A-Za-z]|${WORD.source}`, "g");

/** An episode's names in the singular, so that "the migration tests" still points at `migrations`. */
export function stemsOf({ names }: Episode): string[] {
  const stems = names.map((name) => name.toLowerCase()).filter((name) => !isNeeded(name));
  return [...new Set(stems.map((name) => name.replace(/(?<=\w{3}[^s])s$/, "")))];
}

/** Swaps each stem for its invented word, in any letter case, and inside snake and camel case too. */
export function renamer(invented: ReadonlyMap<string, string>): (text: string) => string {
  const respell = (word: string): string => {
    const lower = word.toLowerCase();
    const plural = lower.endsWith("s") ? invented.get(lower.slice(0, -1))?.concat("s") : undefined;
    const swapped = invented.get(lower) ?? plural;
    return swapped === undefined ? word : inCaseOf(word, swapped);
  };
  return (text) => (invented.size === 0 ? text : text.replace(WORD_OR_ESCAPE, respell));
}
