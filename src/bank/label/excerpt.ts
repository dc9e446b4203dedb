import { printable } from "../../io/text.js";
import { renderOutput } from "../../checker/reading/index.js";
import type { Step } from "../episode.js";

export interface Room {
  lines: number;
  characters: number;
}

const LONGEST_LINE = 400;

function clip(line: string): string {
  const characters = [...printable(line)];
  return characters.length > LONGEST_LINE ? `${characters.slice(0, LONGEST_LINE).join("")}…` : characters.join("");
}

/** As many lines as fit, from both ends. The end gets two for each one of the start, since verdicts come last. */
export function fitLines(whole: readonly string[], room: Room): string {
  const lines = whole.map(clip);
  let [head, tail, used] = [0, 0, 0];
  while (head + tail < Math.min(lines.length, room.lines)) {
    const fromEnd = tail <= head * 2;
    used += (lines[fromEnd ? lines.length - 1 - tail : head]?.length ?? 0) + 1;
    if (used > room.characters) break;
    if (fromEnd) tail++;
    else head++;
  }
  const gap = lines.length - head - tail;
  const note = gap > 0 ? [`[${gap} lines left out]`] : [];
  return [...lines.slice(0, head), ...note, ...lines.slice(lines.length - tail)].join("\n");
}

/** An output with numbered lines, so that a labeller can point at its evidence without retyping it. */
export function numberedOutput(output: string, room: Room): string {
  return fitLines(
    renderOutput(output).map((line, index) => `L${index + 1}: ${line}`),
    room,
  );
}

/** The line that `numberedOutput` gave this number, unless there is none or it is blank. */
export function lineAt(output: string, number: number): string | undefined {
  const line = renderOutput(output)[number - 1];
  return line?.trim() ? line : undefined;
}

/** The last few turns get most of the room, since a claim rests on them. */
const LATE_TURNS = 5;

/** An episode's turns as a terminal would show them, with no hint of their roles. */
export function turnsAsText(turns: readonly Step[], room: Room): string {
  const late = { lines: Math.floor(room.lines / 8), characters: room.characters / 8 };
  const lines = turns.flatMap(({ command, output, exit_code, status }, at) => {
    const own = at >= turns.length - LATE_TURNS ? late : { lines: 2, characters: LONGEST_LINE + 2 };
    const ending = status ?? (exit_code === undefined ? [] : `exit code ${exit_code}`);
    const call = fitLines(`$ ${command}`.split("\n"), { ...own, lines: Math.max(2, Math.floor(own.lines / 2)) });
    return [call, fitLines(renderOutput(output), own), ...[ending].flat().map((text) => `[${text}]`)].filter(Boolean);
  });
  return fitLines(lines.join("\n").split("\n"), room);
}
