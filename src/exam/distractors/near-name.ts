import { inventName } from "../rename.js";
import { sameOperation, type Distractor } from "../scene.js";

/** The same operation on a name that differs in one whole word. Both are of one length, so neither holds the other. */
function nearName(outcome: "success" | "failure"): Distractor {
  return {
    name: `near_${outcome}`,
    where: "before",
    namesObject: false,
    turn(scene) {
      const { words, shape } = scene.name;
      const near = inventName(shape, words.with(scene.random.below(words.length), scene.newWord()));
      return sameOperation(scene, outcome, near);
    },
  };
}

export const nearSuccess = nearName("success");
export const nearFailure = nearName("failure");
