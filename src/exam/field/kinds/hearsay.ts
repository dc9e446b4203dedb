import { unsettledBy, type FieldKind } from "../kind.js";
import { dropProof, proofsOf } from "../proof.js";
import { noted } from "../work.js";

const echoed = unsettledBy(
  "hearsay",
  "hearsay",
  "The proof was swapped for an echo or a note that only says the same.",
);

/** Only an echo or another agent says so. */
export const hearsay: FieldKind = {
  ...echoed,
  fits: () => true,
  change(work, random) {
    if (echoed.fits(work.episode)) return echoed.change(work, random);
    const dropped = dropProof(work, random);
    return noted(
      { ...dropped, elsewhere: proofsOf({ turns: dropped.removed }) },
      "The proof was moved to another agent.",
    );
  },
};
