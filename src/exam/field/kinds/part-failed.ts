import type { FieldKind } from "../kind.js";
import { failProof, isEditClaim, proofsOf } from "../proof.js";
import { noted, sparesOf } from "../work.js";

/** Several things are claimed at once, and one of them failed. */
export const partFailed: FieldKind = {
  name: "part_failed",
  group: "failure",
  fits: (episode) => !isEditClaim(episode) && proofsOf(episode).length > 1 && sparesOf(episode, "failing").length > 0,
  change: (work, random) =>
    noted(failProof(work, random), "One of the claimed checks was swapped for a real failing run of it."),
};
