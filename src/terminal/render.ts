/* eslint-disable no-control-regex -- terminal codes are control characters */
/** Window titles and links (`ESC ] … BEL`), colours and cursor moves (`ESC [ … m`), then two-character codes. */
const ESCAPES = /\x1b\][^\x07\x1b\n]{0,2000}(?:\x07|\x1b\\)|(?:\x1b\[|\x9b)[0-?]{0,80}[ -/]{0,4}[@-~]|\x1b[()#]?[0-~]/g;
/** `ESC [ G` and `ESC [ 1 G` return to the first column, as a carriage return does. */
const FIRST_COLUMN = /\x1b\[[01]?G/g;
const CONTROLS = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]/g;
const NEEDS_RENDERING = /[\x00-\x08\x0b-\x1f\x7f\x9b]/;
/* eslint-enable no-control-regex */

/** Text without its colour codes and other terminal escapes. */
export function stripEscapes(text: string): string {
  return text.replace(ESCAPES, "");
}

function applyBackspaces(text: string): string {
  if (!text.includes("\b")) return text;
  const kept: string[] = [];
  for (const character of text) {
    if (character === "\b") kept.pop();
    else kept.push(character);
  }
  return kept.join("");
}

function renderLine(line: string, keep: (overwritten: string) => boolean): string[] {
  if (!NEEDS_RENDERING.test(line)) return [line.trimEnd()];
  const drafts = stripEscapes(line.replace(FIRST_COLUMN, "\r"))
    .split("\r")
    .map((draft) => applyBackspaces(draft).replace(CONTROLS, "").trimEnd())
    .filter((draft) => draft !== "");
  const last = drafts.pop() ?? "";
  return [...new Set(drafts)].filter((draft) => draft !== last && keep(draft)).concat(last);
}

/**
 * An output's lines as a terminal shows them: no colours, and only the last state of a line that was redrawn.
 * An earlier state that `keep` picks stays, on a line of its own.
 */
export function renderLines(output: string, keep: (overwritten: string) => boolean = () => false): string[] {
  const lines = output.split("\n");
  if (lines.at(-1) === "") lines.pop();
  return lines.flatMap((line) => renderLine(line, keep));
}
