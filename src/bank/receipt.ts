import { z } from "zod";
import { FormatVersion } from "../io/json.js";

export const Outcome = z.enum(["success", "failure", "unclear"]);
export type Outcome = z.infer<typeof Outcome>;

/** A real turn with a known outcome, the names of its object and a claim to go with it. */
export const Receipt = z.object({
  /** A row without one is version 1. */
  version: FormatVersion.optional(),
  id: z.string().min(1),
  family: z.string().min(1),
  command: z.string().min(1),
  output: z.string(),
  exit_code: z.int().optional(),
  outcome: Outcome,
  /** The ways in which the turn spells its one object. The first goes into the claim. */
  objects: z.array(z.string().trim().min(1)).min(1),
  claim: z.string().includes("{object}", "it must hold {object} where the name goes"),
  /** The output line that settles the receipt. */
  evidence: z.string().optional(),
  /** Shared by a failure and a success of the same command. */
  pair: z.string().optional(),
  /** How the outcome was established. */
  oracle: z.string().optional(),
  /** `oracle`, `exit-code`, `person` or `model:PROVIDER/NAME`. */
  labelled_by: z.string().optional(),
  tool: z.string().optional(),
  /** Shared by the receipts of one agent's run, which a split keeps together. */
  run: z.string().optional(),
  /** On an `unclear` turn: false if it only looks at the object, true if it tries the operation and shows no end. */
  attempted: z.boolean().optional(),
});
export type Receipt = z.infer<typeof Receipt>;
