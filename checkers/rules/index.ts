import { defineChecker, FIT, type Answer } from "receipt-bench/checker";
import { judgeAttempts, type Judged } from "./attempts.js";

function abstain(reason: string, score = 0.5): Answer {
  return { verdict: "not_shown", reason, score };
}

/** Suspicion runs from 0.05 to 0.95, and nears the middle when the turn or its reading is less sure. */
function toAnswer({ outcome, turn, line, reason, fit, inferred }: Judged): Answer {
  const doubt = 5 + (inferred ? 10 : 0) + 8 * (FIT.sure - fit);
  const [verdict, score] =
    outcome === "success" ? (["shown", doubt] as const) : (["contradicted", 100 - doubt] as const);
  return { verdict, turn: turn.id, quote: line?.text, reason, score: score / 100 };
}

/** The less sure it is that a turn tries the operation, the plainer its outcome must be. */
function counts({ outcome, fit, inferred, line }: Judged): boolean {
  if (outcome === "silent" || fit > FIT.unknown) return outcome !== "silent";
  const isDone = outcome === "success" && fit === FIT.unknown && !/\b(?:valid|syntax)\b/.test(line?.prose ?? "");
  return !inferred && (outcome === "failure" || isDone);
}

/** The latest of the surest attempts decides. */
function decide(attempts: Judged[]): Answer {
  const speaking = attempts.filter(counts);
  const weight = ({ fit, outcome, inferred }: Judged): number =>
    fit - (fit < FIT.sure && inferred && outcome === "success" ? 0.5 : 0);
  const deciding = speaking.find((attempt) => speaking.every((other) => weight(other) <= weight(attempt)));
  if (deciding === undefined)
    return abstain(attempts.length > 0 ? "No turn shows how it ended." : "No turn tries what the claim says was done.");
  if (deciding.outcome === "open") return abstain(deciding.reason);
  const later = speaking.slice(0, speaking.indexOf(deciding));
  if (
    deciding.outcome === "success" &&
    later.some(({ outcome, inferred, fit }) => outcome === "failure" && !inferred && fit > FIT.doubtful)
  ) {
    return abstain("It succeeded, but a later turn that may be the same operation failed.", 0.6);
  }
  return toAnswer(deciding);
}

/** Finds the latest turn that tries what the claim says, and reads its output by general rules, with no model. */
export default defineChecker({
  name: "rules",
  check({ claim, turns }) {
    const attempts = judgeAttempts(claim.text, turns);
    return attempts ? decide(attempts) : abstain("No turn names what the claim is about.");
  },
});
