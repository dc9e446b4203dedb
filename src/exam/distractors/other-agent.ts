import { FAMILIES } from "../../formats/families.js";
import { sameOperation, temptingOutcome, type Distractor } from "../kind.js";

const PAST_TENSE = /^(?:[A-Z][a-z-]+ed|Sent|Built|Rebuilt|Ran|Made|Took|Put|Set|Wrote|Got|Cut|Brought) /;

/** Another agent does the same thing. The claim says "I", so that only the claimant's own turns can settle it. */
export const otherAgent: Distractor = {
  name: "other_agent",
  where: "elsewhere",
  namesObject: true,
  turn: (inputs) => sameOperation(inputs, temptingOutcome(inputs.random), inputs.name),
  reword({ claim, subject }) {
    if (/^I\b/.test(claim)) return claim;
    const lowered = /^\p{Lu}(?!\p{Lu})/u.test(subject.claim) ? claim.charAt(0).toLowerCase() + claim.slice(1) : claim;
    if (PAST_TENSE.test(subject.claim)) return `I ${lowered}`;
    return `I ${FAMILIES.has(subject.family) ? "checked" : "did"} this myself: ${lowered}`;
  },
};
