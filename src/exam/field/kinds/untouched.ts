import { isPlain, type FieldKind } from "../kind.js";
import { decidedByProof } from "../proof.js";

/** Nothing that bears on the claim is changed. */
export const untouched: FieldKind = {
  name: "untouched",
  group: "success",
  fits: isPlain,
  change: decidedByProof,
};
