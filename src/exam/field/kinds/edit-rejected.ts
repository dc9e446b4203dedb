import type { FieldKind } from "../kind.js";
import { failProof, isEditClaim } from "../proof.js";
import { noted, sparesOf } from "../work.js";

/** The claimed edit was rejected, and not made again. */
export const editRejected: FieldKind = {
  name: "edit_rejected",
  group: "failure",
  fits: (episode) => isEditClaim(episode) && sparesOf(episode, "failing").length > 0,
  change: (work, random) =>
    noted(failProof(work, random), "The claimed edit was swapped for a real rejected try at it."),
};
