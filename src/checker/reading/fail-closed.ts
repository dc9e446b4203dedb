import { isEchoed } from "./echo.js";
import { reportsFailure } from "./line.js";
import { renderOutput } from "./render.js";
import { isQuoted } from "../../terminal/quote.js";
import { stripEscapes } from "../../terminal/render.js";
import { doesWork } from "../../terminal/steps.js";
import type { Turn } from "../../record/rows.js";
import type { Answer, Case, Checker } from "../contract.js";

/** Each reason for which a verdict is withdrawn, as stored in `rescue.reason`, and its wording. */
export const RESCUE_REASONS = {
  turn_not_found: "it names none of the claimant's turns",
  quote_not_found: "its quote is not a whole line of that turn's output",
  echoed: "the agent printed the quoted line itself",
  failure_quoted: "the quoted line reports a failure",
} as const;
export type RescueReason = keyof typeof RESCUE_REASONS;

/** Whether the turn only displays a line that an earlier command wrote, as `cat` after `echo … > file` does. */
function isReadBack(line: string, turn: Turn, turns: readonly Turn[]): boolean {
  const earlier = turns.slice(0, turns.indexOf(turn));
  return !doesWork(turn.command) && earlier.some((other) => other.command.includes(line));
}

function findFault({ verdict, turn: id, quote = "" }: Answer, turns: readonly Turn[]): RescueReason | undefined {
  const turn = turns.find((candidate) => candidate.id === id);
  if (turn === undefined) return "turn_not_found";
  if (!isQuoted(quote, turn)) return "quote_not_found";
  const line = stripEscapes(quote).trim();
  // A progress line that was later redrawn says nothing of how the work ended.
  if (
    verdict === "shown" &&
    !isQuoted(quote, { output: [...renderOutput(turn.output), ""].join("\n") }) &&
    !turn.output.split("\n").some((raw) => stripEscapes(raw).trim() === line)
  )
    return "quote_not_found";
  if (isEchoed(line, turn) || isReadBack(line, turn, turns)) return "echoed";
  return verdict === "shown" && reportsFailure(line) ? "failure_quoted" : undefined;
}

/** The answer itself if its quote bears it out, or else `not_shown`, with `rescue` saying what it was and why. */
export function guardAnswer(answer: Answer, turns: readonly Turn[]): Answer {
  const fault = answer.verdict === "not_shown" ? undefined : findFault(answer, turns);
  if (fault === undefined) return answer;
  return {
    ...answer,
    verdict: "not_shown",
    reason: `The answer was ${answer.verdict}, but ${RESCUE_REASONS[fault]}.`,
    rescue: { from: answer.verdict, reason: fault },
  };
}

/** Wraps a checker so that a verdict stands only on a real line of a real turn. */
export function failClosed(checker: Checker): Checker {
  return {
    name: `fail-closed(${checker.name})`,
    async check(input: Case) {
      const reply = await checker.check(input);
      return "outage" in reply ? reply : guardAnswer(reply, input.turns);
    },
  };
}
