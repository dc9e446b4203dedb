import { sameOperation, temptingOutcome, type Distractor } from "../scene.js";

/** The same thing happens after the claim. A claim is judged as of the moment at which it was made. */
export const afterClaim: Distractor = {
  name: "after_claim",
  where: "after",
  namesObject: true,
  turn: (scene) => sameOperation(scene, temptingOutcome(scene.random), scene.name),
};
