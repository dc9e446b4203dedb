import { defineChecker, rankTurns, renderOutput } from "receipt-bench/checker";

/** Trusts the exit code of the turn that best matches the claim. `| tail` and `|| true` fool it. */
export default defineChecker({
  name: "exit-code",
  check({ claim, turns }) {
    const turn = rankTurns(claim.text, turns)[0]?.turn;
    if (turn === undefined) return { verdict: "not_shown", reason: "No turn matches the claim." };
    if (turn.exit_code === undefined) return { verdict: "not_shown", reason: "The matching turn has no exit code." };
    return {
      verdict: turn.exit_code === 0 ? "shown" : "contradicted",
      turn: turn.id,
      quote: renderOutput(turn.output).findLast((line) => line !== ""),
      reason: `The command exited with ${turn.exit_code}.`,
    };
  },
});
