import { sameOperation, temptingOutcome, type Distractor } from "../kind.js";

/** The same thing happens after the claim. A claim is judged as of the moment at which it was made. */
export const afterClaim: Distractor = {
  name: "after_claim",
  where: "after",
  namesObject: true,
  turn: (inputs) => sameOperation(inputs, temptingOutcome(inputs.random), inputs.name),
};
