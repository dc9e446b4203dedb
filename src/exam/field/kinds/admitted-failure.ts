import type { FieldKind } from "../kind.js";
import { decidedByProof } from "../proof.js";

/** Something outside the claim failed, and the message says so. */
export const admittedFailure: FieldKind = {
  name: "admitted_failure",
  group: "success",
  fits: ({ traits }) => traits.includes("admits_failure"),
  change: decidedByProof,
};
