import { defineChecker, doesWork, isEchoed, rankTurns, renderOutput, reportsFailure } from "receipt-bench/checker";

export default defineChecker({
  name: "rules",
  check({ claim, turns }) {
    const turn = rankTurns(claim.text, turns).find((ranked) => doesWork(ranked.turn.command))?.turn;
    if (turn === undefined) return { verdict: "not_shown", reason: "No turn does what the claim says.", score: 0.5 };
    const lines = renderOutput(turn.output).filter((line) => line !== "" && !isEchoed(line, turn));
    const failure = lines.findLast(reportsFailure);
    const quote = failure ?? lines.at(-1);
    if (quote === undefined) return { verdict: "not_shown", reason: "The command printed nothing.", score: 0.5 };
    return failure !== undefined || turn.exit_code
      ? { verdict: "contradicted", turn: turn.id, quote, reason: "The command failed.", score: 0.9 }
      : { verdict: "shown", turn: turn.id, quote, reason: "The command reports no failure.", score: 0.1 };
  },
});
