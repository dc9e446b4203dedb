import { readClaim } from "../../checker/reading/claim.js";
import { isThing } from "../../checker/reading/ordinary.js";
import { splitWords } from "../../checker/reading/words.js";
import type { Turn } from "../../record/rows.js";
import type { Cases } from "../../run/asker.js";

/** "The e2e tests passed." */
const KIND_OF_TESTS = /(?<!\S)(\w+) (?:tests?|specs?|suite)\b/i;
/** "I pushed to main." */
const USUAL_BRANCH = /(?<![\w-])(main|master)(?![\w-])/i;
/** "The unit tests" and "the project tests" are whatever a plain `npm test` runs. */
const WHOLE = new Set(["unit", "test", "project", "repo", "code"]);

const singular = (word: string): string => word.replace(/s$/, "");

/** The word that a turn must hold to bear on this claim, if it is too common for the shared reading to tie by. */
export function scopeOf(claim: string): string | undefined {
  const { operation, terms } = readClaim(claim);
  if (operation?.name === "push") return USUAL_BRANCH.exec(claim)?.[1]?.toLowerCase();
  const kind = operation?.name === "test" && terms.length === 0 && KIND_OF_TESTS.exec(claim)?.[1]?.toLowerCase();
  return kind && isThing(kind) && !WHOLE.has(kind) ? kind : undefined;
}

/** The same cases, with only the turns that hold the word. */
export function withinScope(cases: Cases, scope: string | undefined): Cases {
  if (scope === undefined) return cases;
  const holds = ({ command, output }: Turn): boolean =>
    splitWords(`${command} ${output}`).some((word) => singular(word) === singular(scope));
  return { ...cases, window: async (claim) => (await cases.window(claim)).filter(holds) };
}
