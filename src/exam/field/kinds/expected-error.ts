import type { FieldKind } from "../kind.js";
import { decidedByProof } from "../proof.js";

/** The claim is that something is refused, so the right output is an error. */
export const expectedError: FieldKind = {
  name: "expected_error",
  group: "success",
  fits: ({ traits }) => traits.includes("expects_error"),
  change: decidedByProof,
};
