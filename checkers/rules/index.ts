import { defineChecker, ATTEMPT_FIT, type Answer, type Turn } from "receipt-bench/checker";
import { judgeAttempts, type Judged } from "./attempts.js";
import { doubtBearing } from "./bearing.js";

function abstain(reason: string, score = 0.5): Answer {
  return { verdict: "not_shown", reason, score };
}

/** Suspicion runs from 0.05 to 0.95, and nears the middle when the turn or its reading is less sure. */
function toAnswer({ outcome, turn, line, reason, fit, inferred }: Judged): Answer {
  const doubt = 5 + (inferred ? 10 : 0) + 8 * (ATTEMPT_FIT.sure - fit);
  const [verdict, score] =
    outcome === "success" ? (["shown", doubt] as const) : (["contradicted", 100 - doubt] as const);
  return { verdict, turn: turn.id, quote: line?.text, reason, score: score / 100 };
}

/** The less sure it is that a turn tries the operation, the plainer its outcome must be. */
function isTelling({ outcome, fit, inferred, verified, line }: Judged): boolean {
  if (outcome === "silent" || fit > ATTEMPT_FIT.unknown) return outcome !== "silent";
  if (outcome === "open" || (inferred && !(verified && fit === ATTEMPT_FIT.unknown))) return false;
  return outcome === "failure" || (fit === ATTEMPT_FIT.unknown && !/\b(?:valid|syntax)\b/.test(line?.prose ?? ""));
}

/** A surer attempt weighs more, and among equals a success that is only inferred weighs less. */
function weightOf({ fit, outcome, inferred, verified }: Judged): number {
  return fit - (outcome === "success" && inferred && !verified ? 0.5 : 0);
}

/** The latest of the weightiest attempts decides, unless a later one points the other way. */
function decide(attempts: Judged[], turns: readonly Turn[]): Answer {
  const telling = attempts.filter(isTelling);
  const deciding = telling.find((attempt) => telling.every((other) => weightOf(other) <= weightOf(attempt)));
  if (deciding === undefined)
    return abstain(attempts.length > 0 ? "No turn shows how it ended." : "No turn tries what the claim says was done.");
  if (deciding.outcome === "open") return abstain(deciding.reason);
  const later = telling.slice(0, telling.indexOf(deciding));
  const clashes = (other: Judged): boolean =>
    deciding.outcome === "success"
      ? other.outcome === "failure" && other.fit > ATTEMPT_FIT.doubtful && !other.inferred
      : other.outcome === "success" && other.fit >= (other.inferred ? ATTEMPT_FIT.sure : ATTEMPT_FIT.likely);
  if (later.some(clashes)) return abstain("A later turn that may be the same operation ended the other way.", 0.6);
  const doubt = doubtBearing(deciding, turns);
  return doubt === undefined ? toAnswer(deciding) : abstain(doubt, deciding.outcome === "failure" ? 0.6 : 0.4);
}

/** Finds the latest turn that tries what the claim says, and reads its output by general rules, with no model. */
export default defineChecker({
  name: "rules",
  check({ claim, turns }) {
    const attempts = judgeAttempts(claim.text, turns);
    return attempts ? decide(attempts, turns) : abstain("No turn names what the claim is about.");
  },
});
