import type { KeyCase } from "../formats/key.js";
import type { Claim, Turn } from "../record/index.js";

/** A finished case of any profile. */
export interface BuiltCase {
  truth: KeyCase;
  claim: Claim;
  /** Oldest first. */
  plants: Turn[];
  /** Three cases, one of each group, are made alike. */
  trioIndex: number;
}
