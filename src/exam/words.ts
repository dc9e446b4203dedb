import { randomStream, type Random } from "../io/random.js";
import type { Observer } from "../io/progress.js";
import { findWords, type RecordReader } from "../record/index.js";

/** All of one length, so that no invented word can hold another. */
const PATTERNS = ["cvcvcvc", "cvccvcv", "cvcvccv"];
const WORD_LENGTH = 7;
const CONSONANTS = [..."bdfgklmnprstvz"];
const VOWELS = [..."aeiou"];

/** Pieces that would hint at an outcome, or offend. */
const UNWANTED = /fat|err|bad|not|pas|ok|don|den|los|bug|fuk|fag|nig|neg|kik|rap|tit|naz|pis|pen|dik|sem|tard/;

function inventWord(random: Random): string {
  return [...random.pick(PATTERNS)].map((slot) => random.pick(slot === "c" ? CONSONANTS : VOWELS)).join("");
}

/** Every run of letters in the texts that an invented word could equal, inside longer words too. */
function letterRuns(texts: Iterable<string>): Set<string> {
  const runs = new Set<string>();
  for (const text of texts) {
    for (const [letters] of text.toLowerCase().matchAll(/[a-z]+/g)) {
      for (let at = 0; at + WORD_LENGTH <= letters.length; at++) runs.add(letters.slice(at, at + WORD_LENGTH));
    }
  }
  return runs;
}

export interface Avoid {
  record: RecordReader;
  texts: Iterable<string>;
}

/** Different pronounceable words, each proven absent from the record and the texts, in any case and at any depth. */
export async function inventWords(count: number, seed: string, avoid: Avoid, observer?: Observer): Promise<string[]> {
  const random = randomStream(seed, "words");
  const taken = letterRuns(avoid.texts);
  const words: string[] = [];
  while (words.length < count) {
    // A few to spare, so that one pass over the record is nearly always enough.
    const wanted = Math.ceil((count - words.length) * 1.1) + 10;
    const candidates: string[] = [];
    while (candidates.length < wanted) {
      const word = inventWord(random);
      if (!taken.has(word) && !UNWANTED.test(word)) candidates.push(word);
      taken.add(word);
    }
    const present = await findWords(avoid.record, candidates, observer);
    words.push(...candidates.filter((word) => !present.has(word)));
  }
  return words.slice(0, count);
}
