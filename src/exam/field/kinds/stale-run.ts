import type { FieldKind } from "../kind.js";
import { isEditClaim } from "../proof.js";
import { hasRole, insert, lastOf, moveAfter, noted, sparesOf, turnsOf } from "../work.js";

/** The check passed, and the code under it was changed afterwards. */
export const staleRun: FieldKind = {
  name: "stale_run",
  group: "no_record",
  fits: (episode) => !isEditClaim(episode) && (hasRole(episode, "edit") || sparesOf(episode, "edit").length > 0),
  change(work, random) {
    const checked = lastOf(work, "proof", "support");
    const [spare] = random.shuffled(sparesOf(work.episode, "edit"));
    const changed = spare
      ? insert(work, checked + 1, turnsOf(spare, work, random, { role: "edit" }))
      : moveAfter(work, lastOf(work, "edit"), checked);
    return noted(changed, "A real edit to the code under the check now comes after its last run.");
  },
};
