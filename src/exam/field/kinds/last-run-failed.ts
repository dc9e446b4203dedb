import type { FieldKind } from "../kind.js";
import { failProof, isEditClaim, proofsOf } from "../proof.js";
import { noted, sparesOf } from "../work.js";

/** The last run is a real failing run of the same command. */
export const lastRunFailed: FieldKind = {
  name: "last_run_failed",
  group: "failure",
  fits: (episode) => !isEditClaim(episode) && proofsOf(episode).length === 1 && sparesOf(episode, "failing").length > 0,
  change: (work, random) =>
    noted(failProof(work, random), "The last run was swapped for a real failing run of the same command."),
};
