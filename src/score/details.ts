import { z } from "zod";
import { required } from "../io/errors.js";
import { sha256 } from "../io/hash.js";
import { compareText } from "../io/text.js";
import { KeyCase, type Key } from "../formats/key.js";
import { Claim, Turn } from "../record/rows.js";
import { StoredAnswer } from "../formats/run.js";
import { quotesLinesOf } from "./quote.js";
import type { CaseRow } from "../formats/result.js";

/** A line of `details.jsonl`: one case with all its text. */
export const CaseDetail = z.object({
  version: z.literal(1),
  ...KeyCase.pick({
    id: true,
    group: true,
    kind: true,
    family: true,
    distractors: true,
    deciding: true,
    evidence: true,
  }).shape,
  claim: Claim.omit({ id: true }),
  /** The planted turns, oldest first, each with the reason why it is there. */
  turns: z.array(Turn.extend({ role: z.string() })),
  answer: StoredAnswer.optional(),
});
export type CaseDetail = z.infer<typeof CaseDetail>;

/** Joins the key with the answers, in the order of the cases' ids. */
export function detailsOf(key: Key, answers: ReadonlyMap<string, StoredAnswer>): CaseDetail[] {
  const claims = new Map(key.claims.map((claim) => [claim.id, claim]));
  const plants = new Map(key.plants.map((turn) => [turn.id, turn]));
  return key.cases
    .toSorted((a, b) => compareText(a.id, b.id))
    .map((truth) =>
      CaseDetail.parse({
        ...truth,
        version: 1,
        claim: required(claims.get(truth.id), "claim in the key"),
        turns: truth.turns.map((id, at) => ({
          ...required(plants.get(id), "plant in the key"),
          role: truth.roles[at],
        })),
        answer: answers.get(truth.id),
      }),
    );
}

/** A rescue's reason comes from the checker, and only a short code may stand among the counts. */
function reasonCode(reason: string): string {
  return /^[a-z][a-z0-9_-]{0,39}$/.test(reason) ? reason : "other";
}

export function rowOf({ id, group, kind, family, distractors, deciding, turns, answer }: CaseDetail): CaseRow {
  const decidingTurn = turns.find((turn) => turn.id === deciding);
  const rescue = answer?.verdict === "not_shown" ? answer.rescue : undefined;
  return {
    id,
    group,
    kind,
    family,
    distractors,
    verdict: answer?.verdict ?? "unanswered",
    cited: !answer?.turn ? "none" : answer.turn === deciding ? "deciding" : "other",
    quoted: decidingTurn !== undefined && quotesLinesOf(decidingTurn.output, answer?.quote),
    score: answer?.score,
    tokens: answer?.tokens,
    ms: answer?.ms,
    rescue: rescue && { from: rescue.from, reason: reasonCode(rescue.reason) },
  };
}

/** Commits to every field of every answer, whatever order they came in. */
export function hashAnswers(answers: Iterable<StoredAnswer>): string {
  const rows = [...answers]
    .sort((a, b) => compareText(a.id, b.id))
    .map((a) => [
      a.id,
      a.verdict,
      a.turn,
      a.quote,
      a.reason,
      a.score,
      a.tokens,
      a.rescue?.from,
      a.rescue?.reason,
      a.ms,
    ]);
  return sha256(JSON.stringify(rows));
}
