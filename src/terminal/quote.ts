import { renderLines, stripEscapes } from "./render.js";

/** A line without its colours and spacing, which do not count in a quote. */
export function bareLine(line: string): string {
  return stripEscapes(line).trim().replace(/\s+/g, " ");
}

/** Whether `quote` is one whole, non-blank line that the turn printed: raw, or as a terminal showed it at any moment. */
export function isQuoted(quote: string, turn: { output: string }): boolean {
  const wanted = bareLine(quote);
  if (wanted === "" || quote.trim().includes("\n")) return false;
  const matches = (line: string): boolean => bareLine(line) === wanted;
  return renderLines(turn.output, matches).some(matches) || turn.output.split("\n").some(matches);
}

/** For marking an output: a test of whether a line is one of the quote's. */
export function linesIn(quote = ""): (line: string) => boolean {
  const lines = new Set(quote.split("\n").flatMap((line) => bareLine(line) || []));
  return (line) => lines.size > 0 && lines.has(bareLine(line));
}
