/**
 * What one line says. `failure` and `success` are stated outright. `trouble` only hints at a failure, `warning` states
 * one that may not matter, `zero` counts nothing done, and `amount` counts something done.
 */
export type SignKind = "failure" | "warning" | "trouble" | "zero" | "pending" | "success" | "amount" | "none";

export interface Sign {
  kind: SignKind;
  /** As the output has it. */
  line: string;
  /** With the claim's names masked, and without paths or fields. */
  prose: string;
  /** It counts something done, whatever else it says. */
  counts?: boolean;
}

/** A line that holds several signs has the first of these. */
export const BY_WEIGHT: readonly SignKind[] = ["failure", "warning", "pending", "trouble", "zero", "success", "amount"];
