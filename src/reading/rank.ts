import type { Turn } from "../record/rows.js";
import { isOrdinary, splitWords } from "./words.js";

export interface RankedTurn {
  turn: Turn;
  /** Higher when the turn has more to do with the claim. Always above 0. */
  relevance: number;
}

/** The turns that have to do with a claim, best first, and the later first among equals. */
export function rankTurns(claimText: string, turns: readonly Turn[]): RankedTurn[] {
  const words = [...new Set(splitWords(claimText))].filter((word) => !isOrdinary(word));
  const texts = turns.map((turn) => `${turn.command}\n${turn.output}`.toLowerCase());
  const weights = words.map((word) => 1 / Math.max(1, texts.filter((text) => text.includes(word)).length));
  const relevanceOf = (text = ""): number =>
    words.reduce((total, word, at) => total + (text.includes(word) ? (weights[at] ?? 0) : 0), 0);
  return turns
    .map((turn, at) => ({ turn, relevance: relevanceOf(texts[at]) }))
    .filter(({ relevance }) => relevance > 0)
    .reverse()
    .sort((a, b) => b.relevance - a.relevance);
}
