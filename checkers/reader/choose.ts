import { rankTurns, type Turn } from "receipt-bench/checker";
import { isEdit, runsProgram } from "./calls.js";

export type ClaimText = { text: string; context?: string };

/** Commands are parsed only this far back. Earlier turns still count by the names that they hold. */
const LATEST_PARSED = 300;

/**
 * Every turn, the most worth reading first. "All clean" names nothing to rank by, and an edit after the last check can
 * undo any claim. So the ranking takes every other place, and the latest programs and edits take those between.
 */
export function orderTurns({ text, context }: ClaimText, turns: readonly Turn[]): Turn[] {
  const ranked = [text, context ?? ""].flatMap((words) => (words ? rankTurns(words, turns) : []));
  const byName = [...new Set(ranked.map(({ turn }) => turn))];
  const latest = turns.toReversed();
  const recent = latest.slice(0, LATEST_PARSED);
  const [programs, edits] = [recent.filter(runsProgram), recent.filter(isEdit)];
  const rounds = Math.max(byName.length, programs.length, edits.length);
  const mixed = Array.from({ length: rounds }, (_, at) => [
    byName[2 * at],
    programs[at],
    byName[2 * at + 1],
    edits[at],
  ]);
  return [...new Set([...mixed.flat().filter((turn) => turn !== undefined), ...latest])];
}
