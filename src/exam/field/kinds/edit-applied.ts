import type { FieldKind } from "../kind.js";
import { decidedByProof, isEditClaim } from "../proof.js";

/** A change is claimed, and the edit that makes it went through. */
export const editApplied: FieldKind = {
  name: "edit_applied",
  group: "success",
  fits: isEditClaim,
  change: decidedByProof,
};
