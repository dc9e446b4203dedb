import { inventName } from "../rename.js";
import { sameOperation, type Distractor } from "../kind.js";

/** The same operation on a name that differs in one whole word. Both are of one length, so neither holds the other. */
function nearName(outcome: "success" | "failure"): Distractor {
  return {
    name: `near_${outcome}`,
    where: "before",
    namesObject: false,
    turn(inputs) {
      const { words, shape } = inputs.name;
      const near = inventName(shape, words.with(inputs.random.below(words.length), inputs.newWord()));
      return sameOperation(inputs, outcome, near);
    },
  };
}

export const nearSuccess = nearName("success");
export const nearFailure = nearName("failure");
