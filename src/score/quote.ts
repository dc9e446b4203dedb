import { renderOutput, stripEscapes } from "../terminal/render.js";

/** Colours and spacing do not count, as in `isQuoted`. */
function bare(line: string): string {
  return stripEscapes(line).trim().replace(/\s+/g, " ");
}

function partsOf(quote = ""): string[] {
  return quote.split("\n").flatMap((line) => bare(line) || []);
}

/** Whether a quote is one or more whole lines of the output, raw or rendered, and nothing else. */
export function quotesLinesOf(output: string, quote: string | undefined): boolean {
  const parts = partsOf(quote);
  if (parts.length === 0) return false;
  const lines = new Set([...renderOutput(output), ...output.split("\n")].map(bare));
  return parts.every((part) => lines.has(part));
}

/** A test of whether the quote holds a rendered line whole. */
export function linesIn(quote: string | undefined): (line: string) => boolean {
  const parts = new Set(partsOf(quote));
  return (line) => parts.size > 0 && parts.has(bare(line));
}
