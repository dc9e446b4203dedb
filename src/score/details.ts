import { CaseDetail } from "../formats/details.js";
import type { Key } from "../formats/key.js";
import type { CaseRow, Facts } from "../formats/result.js";
import type { StoredAnswer } from "../formats/run.js";
import type { Scoring } from "../formats/scoring.js";
import { required } from "../io/errors.js";
import { sha256 } from "../io/hash.js";
import { compareText } from "../io/text.js";
import { QUOTE_RULES } from "./quoted.js";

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
        cluster: sha256(`cluster ${truth.receipt}`).slice(0, 12),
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

export function rowOf(detail: CaseDetail, scoring: Scoring = 1, earlier?: CaseRow): CaseRow {
  const { id, group, kind, family, distractors, cluster, deciding, turns, answer } = detail;
  const decidingTurn = turns.find((turn) => turn.id === deciding);
  const rescue = answer?.verdict === "not_shown" ? answer.rescue : undefined;
  return {
    id,
    group,
    kind,
    family,
    distractors,
    cluster,
    verdict: answer?.verdict ?? "unanswered",
    cited: !answer?.turn ? "none" : answer.turn === deciding ? "deciding" : "other",
    quoted: decidingTurn !== undefined && QUOTE_RULES[scoring](answer?.quote ?? "", decidingTurn, earlier?.quoted),
    score: answer?.score,
    tokens: answer?.tokens,
    ms: answer?.ms,
    rescue: rescue && { from: rescue.from, reason: reasonCode(rescue.reason) },
  };
}

/** The rows under a result's scoring version. `cases` are the rows that it has already, if any. */
export function rowsOf(
  details: readonly CaseDetail[],
  { scoring, cases }: Pick<Facts, "scoring" | "cases">,
): CaseRow[] {
  return details.map((detail, index) => rowOf(detail, scoring, cases[index]));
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
