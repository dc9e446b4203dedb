// The one thing in which the scoring versions differ: which quote the strict bar credits.
import type { Scoring } from "../formats/scoring.js";
import { bareLine, isQuoted, renderLines } from "../terminal/index.js";

/**
 * One or more whole lines, in any order. A line that the terminal overwrote counted only if that release's `rules`
 * read it as a failure. The scorer holds no such opinion, so there the mark that was `given` at the time stands.
 */
function quotedInVersion1(quote: string, turn: { output: string }, given = true): boolean {
  const parts = quote.split("\n").filter((line) => bareLine(line) !== "");
  const lasting = new Set([...renderLines(turn.output), ...turn.output.split("\n")].map(bareLine));
  return parts.length > 0 && parts.every((part) => lasting.has(bareLine(part)) || (given && isQuoted(part, turn)));
}

export const QUOTE_RULES: Record<Scoring, typeof quotedInVersion1> = { 1: quotedInVersion1, 2: isQuoted };
