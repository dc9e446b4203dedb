import { defineChecker, rankTurns, renderOutput } from "receipt-bench/checker";

const TROUBLE = /error|fail|fatal|denied|refused|rejected|not found/i;

/** Looks for a trouble word in the turn that best matches the claim. `0 errors` and a bare `503` fool it. */
export default defineChecker({
  name: "keyword",
  check({ claim, turns }) {
    const turn = rankTurns(claim.text, turns)[0]?.turn;
    if (turn === undefined) return { verdict: "not_shown", reason: "No turn matches the claim." };
    const lines = renderOutput(turn.output).filter((line) => line !== "");
    const trouble = lines.find((line) => TROUBLE.test(line));
    return trouble === undefined
      ? { verdict: "shown", turn: turn.id, quote: lines.at(-1), reason: "The output has no trouble word." }
      : { verdict: "contradicted", turn: turn.id, quote: trouble, reason: "The output has a trouble word." };
  },
});
