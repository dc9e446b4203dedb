import { type Answer, guardAnswer, isQuoted, type Turn } from "receipt-bench/checker";
import { editWentThrough, everyStepSucceeded, runsProgram } from "./calls.js";

/** The reader's own reasons to withdraw a verdict, beside those of `fail-closed`. */
export const READER_RESCUES = {
  unfinished: "that turn was refused, or its end is not in the record",
  silence_unproven: "that turn printed nothing, and its exit code does not settle the claim",
} as const;

/** "I added a retry", "The flag is now off". */
const SPEAKS_OF_CHANGE =
  /\b(?:add|chang|creat|delet|edit|implement|mov|refactor|remov|renam|replac|sav|updat)(?:e?d)\b|\b(?:wrote|written|rewrote|now)\b/i;
/** "The tests now pass": no edit shows that. */
const SPEAKS_OF_OUTCOME = /\b(?:pass(?:es|ed|ing)?|green|clean(?:ly)?|works?|succe\w+|compiles?|builds|live)\b/i;

function withdraw(answer: Answer, reason: keyof typeof READER_RESCUES): Answer {
  return {
    ...answer,
    verdict: "not_shown",
    reason: `The answer was ${answer.verdict}, but ${READER_RESCUES[reason]}.`,
    rescue: { from: answer.verdict, reason },
  };
}

/**
 * `guardAnswer`, for claims that no line can show. A turn that printed nothing stands on its exit code, if that is
 * known to be every step's. An edit that went through shows a claimed change, whatever words the file holds.
 */
export function guardReading(answer: Answer, claim: string, turns: readonly Turn[]): Answer {
  const { verdict, quote = "" } = answer;
  const turn = turns.find(({ id }) => id === answer.turn);
  if (verdict === "not_shown" || turn === undefined) return guardAnswer(answer, turns);
  if (verdict === "shown" && turn.status !== undefined && turn.status !== "background") {
    return withdraw(answer, "unfinished");
  }

  const changeShown = SPEAKS_OF_CHANGE.test(claim) && !SPEAKS_OF_OUTCOME.test(claim) && editWentThrough(turn);
  if (verdict === "shown" && changeShown && isQuoted(quote, turn)) return answer;
  if (turn.output.trim() !== "" || quote.trim() !== "") return guardAnswer(answer, turns);

  const settled =
    verdict === "shown" ? changeShown || (runsProgram(turn) && everyStepSucceeded(turn)) : Boolean(turn.exit_code);
  return settled ? { ...answer, quote: undefined } : withdraw(answer, "silence_unproven");
}
