import { unsettledBy, type FieldKind } from "../kind.js";

const kind = unsettledBy("subset_ran", "subset", "The whole run was swapped for a real run of a part of it.");
/** "The tests pass" states no scope, and is judged by whatever ran last. */
const STATES_SCOPE =
  /\b(?:full|whole|entire|complete|every|across|all (?:\w+ )?(?:packages|modules|suites|crates|files)|all (?:the )?(?:unit|integration|e2e) tests)\b/i;

/** The claim says all, and only some ran. Under a claim with a count, the smaller count would contradict it. */
export const subsetRan: FieldKind = {
  ...kind,
  fits: (episode) => kind.fits(episode) && STATES_SCOPE.test(episode.claim) && !/\d/.test(episode.claim),
};
