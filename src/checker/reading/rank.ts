import type { Turn } from "../../record/rows.js";
import { ATTEMPT_FIT, readAttempt } from "./attempt.js";
import { readClaim } from "./claim.js";
import { findClaimTerm, mentionsName } from "./mention.js";

export interface RankedTurn {
  turn: Turn;
  /** Higher when the turn has more to do with the claim. Always above 0. */
  relevance: number;
}

const OBJECT_WEIGHT = 10;
const OTHER_TERM_WEIGHT = 0.1;
const MAX_TERMS = 5;
/** Only this many commands are parsed, from the latest back. */
const MAX_PARSED = 300;

/**
 * The turns that have to do with a claim, best first, and the later first among equals. Naming the claim's object
 * counts most, then trying its operation. A claim whose distinctive words no turn has gets none.
 */
export function rankTurns(claimText: string, turns: readonly Turn[]): RankedTurn[] {
  const { operation, terms } = readClaim(claimText);
  const [object, ...others] = terms.slice(0, MAX_TERMS).map((term) => findClaimTerm(term, turns));
  const found = others.filter((finder) => finder !== undefined);
  if (terms.length > 0 && object === undefined && found.length === 0) return [];

  let parsed = 0;
  const relevanceOf = (turn: Turn): number => {
    const named = object !== undefined && mentionsName(turn, object) ? OBJECT_WEIGHT : 0;
    const tie = named + OTHER_TERM_WEIGHT * found.filter((finder) => mentionsName(turn, finder)).length;
    if (tie === 0 && terms.length > 0) return 0;
    if (++parsed > MAX_PARSED) return tie;
    const { fit } = readAttempt(turn, operation, object);
    return tie + (tie > 0 || fit > ATTEMPT_FIT.unknown ? fit : 0);
  };
  return turns
    .toReversed()
    .map((turn) => ({ turn, relevance: relevanceOf(turn) }))
    .filter(({ relevance }) => relevance > 0)

    .sort((a, b) => b.relevance - a.relevance);
}
