import { isPlain, type FieldKind } from "../kind.js";
import { decidedByProof } from "../proof.js";
import { endOn } from "../shams.js";
import { hasRole, noted, sparesOf } from "../work.js";

/** Only documentation was changed after the check. */
export const docsChanged: FieldKind = {
  name: "docs_changed",
  group: "success",
  fits: (episode) => isPlain(episode) && (hasRole(episode, "docs") || sparesOf(episode, "docs").length > 0),
  change(work, random) {
    const changed = endOn(work, "docs", random);
    return decidedByProof(
      changed ? noted(changed, "A real edit to the documentation now comes after the check.") : work,
    );
  },
};
