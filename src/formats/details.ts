import { z } from "zod";
import { Claim, Turn } from "../record/index.js";
import { KeyCase } from "./key.js";
import { CaseRow } from "./result.js";
import { StoredAnswer } from "./run.js";

/** A line of `details.jsonl`: one case with all its text. */
export const CaseDetail = z.object({
  version: z.literal(1),
  ...CaseRow.pick({ id: true, group: true, kind: true, family: true, distractors: true, cluster: true }).shape,
  ...KeyCase.pick({ deciding: true, evidence: true, change: true }).shape,
  claim: Claim.omit({ id: true }),
  /** The planted turns, oldest first, each with the reason why it is there. */
  turns: z.array(Turn.extend({ role: z.string() })),
  answer: StoredAnswer.optional(),
});
export type CaseDetail = z.infer<typeof CaseDetail>;
