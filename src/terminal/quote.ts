import { renderOutput, stripEscapes } from "./render.js";

function bare(line: string): string {
  return stripEscapes(line).trim().replace(/\s+/g, " ");
}

/** Whether `quote` is a whole, non-blank line of the turn's output, raw or rendered. Colours and spacing do not count. */
export function isQuoted(quote: string, turn: { output: string }): boolean {
  const wanted = bare(quote);
  if (wanted === "" || quote.trim().includes("\n")) return false;
  const matches = (line: string): boolean => bare(line) === wanted;
  return renderOutput(turn.output).some(matches) || turn.output.split("\n").some(matches);
}
