import { required } from "../io/errors.js";
import { claimedName, COLOUR_CODES, mentionPattern, type Receipt } from "../bank/index.js";
import { fill, inCaseOf, shapeOf, type Shape } from "./shape.js";

export interface InventedName {
  text: string;
  /** At least two, so that a near-identical name can differ in one of them. */
  words: string[];
  shape: Shape;
}

export function nameOf(receipt: Receipt): string {
  return required(claimedName(receipt), `name in receipt ${receipt.id}`);
}

export function wordsNeeded(name: string): number {
  return Math.max(2, shapeOf(name).words.length);
}

/** Shares invented words among `count` places. The last place takes all that are left, run together. */
function share(words: string[], count: number): string[] {
  return [...words.slice(0, count - 1), words.slice(count - 1).join("")];
}

export function inventName(shape: Shape, words: string[]): InventedName {
  const shared = share(words, shape.words.length);
  return { text: fill(shape, (_, index) => required(shared[index], "invented word")), words, shape };
}

/** How one spelling of the receipt's object is written under the new name. */
function respeller(original: string, name: InventedName): (spelling: string) => string {
  const old = shapeOf(original).words.map((word) => word.toLowerCase());
  if (old.length > name.words.length) return () => name.text;
  const invented = share(name.words, old.length);
  const byWord = new Map(old.map((word, index) => [word, required(invented[index], "invented word")]));
  byWord.set(old.join(""), invented.join(""));
  return (spelling) => {
    const shape = shapeOf(spelling);
    if (spelling === original) return name.text;
    if (spelling.toLowerCase() === original.toLowerCase() && shape.words.length !== old.length) {
      return inCaseOf(required(shape.words[0], "word"), name.text.toLowerCase());
    }
    // An alias that shares no word with the name, such as an id, would hide that it is the same object.
    if (!shape.words.some((word) => byWord.has(word.toLowerCase()))) return name.text;
    const inOrder = shape.words.join(" ").toLowerCase() === old.join(" ");
    return fill(shape, (word, index) => (inOrder ? invented[index] : byWord.get(word.toLowerCase())) ?? word);
  };
}

export type Renamed = Pick<Receipt, "command" | "output" | "exit_code" | "evidence" | "claim">;

const patterns = new WeakMap<Receipt, RegExp>();

/** The receipt with every spelling of its object replaced, in one pass. */
export function rename(receipt: Receipt, name: InventedName): Renamed {
  const pattern = patterns.get(receipt) ?? mentionPattern(receipt.objects.filter((text) => /[\p{L}\p{N}]/u.test(text)));
  patterns.set(receipt, pattern);
  const respell = respeller(nameOf(receipt), name);
  const replace = (text: string): string =>
    // Colour codes from inside a name follow it, so that the new name stays in one piece.
    text.replace(
      pattern,
      (found) => respell(found.replace(COLOUR_CODES, "")) + (found.match(COLOUR_CODES) ?? []).join(""),
    );
  return {
    command: replace(receipt.command),
    output: replace(receipt.output),
    exit_code: receipt.exit_code,
    evidence: receipt.evidence === undefined ? undefined : replace(receipt.evidence),
    claim: receipt.claim.split("{object}").map(replace).join(name.text),
  };
}
