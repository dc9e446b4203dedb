import type { Turn } from "../../record/rows.js";
import type { ClaimTerm } from "./claim.js";
import { isOrdinary } from "./ordinary.js";
import { stripEscapes } from "../../terminal/render.js";
import { bothEnds, splitWords } from "./words.js";

/** Finds one name, whatever its separators and letter case. */
export interface NameFinder {
  isIn(text: string): boolean;
  /** The text with `stand` in the name's place. */
  mask(text: string, stand: string): string;
}

const MAX_SEARCHED = 200_000;
const EXTENSION = /(?:\.tar)?\.[a-z][a-z\d]{0,4}(?:::|$)/;
const MAX_WORDS = 16;
const MAX_RUN = 5;

/** `Test|Cart|Api` has edges inside it; `smart` has none before `art`. */
function isEdge(text: string, at: number): boolean {
  const [before, after] = [text.charAt(at - 1), text.charAt(at)];
  if (/\d/.test(before)) return !/\d/.test(after);
  if (!/\p{L}/u.test(before) || !/\p{L}/u.test(after)) return true;
  return /\p{Lu}/u.test(after) && (/\p{Ll}/u.test(before) || /\p{Ll}/u.test(text.charAt(at + 1)));
}

export function finderFor(words: string[]): NameFinder {
  const pattern = new RegExp(`(?:lib)?${words.slice(0, MAX_WORDS).join("(?:[^a-z\\d\\n]{0,3}|%[\\da-f]{2})")}s?`, "gi");
  // After a written `\n`, a word starts afresh.
  const isWhole = (text: string, at: number, length: number): boolean =>
    (isEdge(text, at) || text[at - 2] === "\\") && isEdge(text, at + length);
  return {
    isIn(text) {
      pattern.lastIndex = 0;
      for (let found = pattern.exec(text); found; found = pattern.exec(text)) {
        if (isWhole(text, found.index, found[0].length)) return true;
      }
      return false;
    },
    mask: (text, stand) => text.replace(pattern, (name, at: number) => (isWhole(text, at, name.length) ? stand : name)),
  };
}

export function mentionsName(turn: Pick<Turn, "command" | "output">, finder: NameFinder): boolean {
  const output = bothEnds(turn.output, MAX_SEARCHED);
  return finder.isIn(turn.command) || finder.isIn(output.includes("\x1b") ? stripEscapes(output) : output);
}

function isDistinctive(words: string[]): boolean {
  return words.some((word) => word.length > 2 && !isOrdinary(word));
}

/** A name may lose its extension, its `test_` and its ordinary folders, and a file its whole path. */
function spellingsOfName({ text, words }: ClaimTerm): string[][] {
  const path = text.replace(/[`"“”]/g, "");
  const parts = path.replace(EXTENSION, " ").trim().split("/");
  const first = parts.findIndex((part) => isDistinctive(splitWords(part)));
  const core = splitWords(parts.slice(Math.max(0, first)).join("/"));
  const bare = core.filter((word, at) => !(/^tests?$/.test(word) && (at === 0 || at === core.length - 1)));
  const file = EXTENSION.test(path) ? splitWords(path.slice(path.lastIndexOf("/") + 1)) : [];
  // One word that is left of a longer name is too little, unless nothing else matches.
  const cores = [bare, core].filter((spelling) => spelling.length > 1 && isDistinctive(spelling));
  return [...cores, words, ...[file, core].filter(isDistinctive)];
}

/** Plain words may describe more than they name ("the checkout flow"): the longest stretch that occurs is the name. */
function spellingsOfRun({ words }: ClaimTerm): string[][] {
  const run = words.slice(0, MAX_RUN);
  const stretches = run.flatMap((_, start) => run.slice(start).map((__, extra) => run.slice(start, start + extra + 1)));
  return stretches.sort((a, b) => b.length - a.length || b.join("").length - a.join("").length);
}

/** A finder for the fullest spelling of the term that some turn has, or undefined if none has any. */
export function findClaimTerm(term: ClaimTerm, turns: readonly Turn[]): NameFinder | undefined {
  const spellings = term.isName ? spellingsOfName(term) : spellingsOfRun(term);
  const distinct = new Map(spellings.map((words) => [words.join(" "), words]));
  return [...distinct.values()].map(finderFor).find((finder) => turns.findLast((turn) => mentionsName(turn, finder)));
}
