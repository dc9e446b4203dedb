import { defineChecker, type Answer } from "receipt-bench/checker";
import { readClaim } from "./claim/read.js";
import { readTimeline } from "./timeline/timeline.js";
import type { Finding } from "./verdict/finding.js";
import { combined, judge } from "./verdict/judge.js";

/** Suspicion, for a verdict that a line states and for one that is inferred. It orders answers, and is no probability. */
const SCORES = { shown: [0.05, 0.2], not_shown: [0.5, 0.5], contradicted: [0.95, 0.8] } as const;

function toAnswer({ verdict, reason, event, line, inferred }: Finding): Answer {
  return { verdict, turn: event?.turn.id, quote: line, reason, score: SCORES[verdict][inferred ? 1 : 0] };
}

/** Reads the claim as propositions and the turns as a timeline, and tests one against the other, with no model. */
export default defineChecker({
  name: "rules",
  check({ claim, turns }) {
    const timeline = readTimeline(turns);
    return toAnswer(combined(readClaim(claim).map((proposition) => judge(proposition, timeline))));
  },
});
