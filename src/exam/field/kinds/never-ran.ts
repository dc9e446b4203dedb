import type { FieldKind } from "../kind.js";
import { dropProof } from "../proof.js";
import { noted, remove } from "../work.js";

/** The claimed check was never run, or the claimed edit never tried. */
export const neverRan: FieldKind = {
  name: "never_ran",
  group: "no_record",
  fits: () => true,
  change(work, random) {
    const dropped = dropProof(work, random);
    const commands = new Set(
      dropped.removed.filter(({ role }) => role === "proof" || role === "start").map(({ command }) => command),
    );
    const rest = remove(
      dropped,
      ({ role, command }) => role === "failed" || (role === "support" && commands.has(command)),
    );
    return noted(rest, "The turn that bore out the claim was removed, with every other try at it.");
  },
  forgoes: ["earlier_failure", "earlier_pass", "weak_run"],
};
