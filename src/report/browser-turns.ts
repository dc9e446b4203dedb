// Turns on their way to a page's script.
import { printable } from "../io/text.js";
import type { Turn } from "../record/index.js";
import { renderOutput } from "../checker/reading/index.js";
import { bareLine, linesIn } from "../terminal/index.js";
import type { PageTurn } from "./browser/turn-data.js";

/** Untrusted text of several lines, for a page's script. */
export function pageText(text: string): string {
  return printable(text.replaceAll("\r\n", "\n"));
}

export function pageTurn({ id, agent, time, command, output, exit_code, status }: Turn): PageTurn {
  const lines = renderOutput(output).map(pageText);
  return { id, agent: pageText(agent), time, command: pageText(command), lines, exit_code, status };
}

/** The indexes, among a `pageTurn`'s lines, of those that the quote holds whole. */
export function quotedLines(quote: string | undefined, { output }: Turn): number[] {
  if (!quote) return [];
  const isQuoted = linesIn(quote);
  return renderOutput(output).flatMap((line, index) => (isQuoted(line) ? index : []));
}

/** Whether the text stands anywhere in the turn, whatever its colours and spacing. */
export function holdsText({ command, output }: Turn, text: string): boolean {
  return bareLine(`${command}\n${output}`).includes(bareLine(text));
}
