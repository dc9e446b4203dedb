import { countBy, groupBy, sum } from "../../io/collections.js";
import { compareText } from "../../io/text.js";
import { clusteredInterval, LEAST_CLUSTERS, wilson, wilsonOfShare } from "../../score/index.js";
import { ANSWERS, each, VERDICTS, type Audit, type AuditedClaim, type AuditTally, type Rate } from "./stored.js";

type Judged = Pick<AuditedClaim, "agent" | "operation" | "verdict">;

/** The share of the claims for which `holds`, with its intervals. */
export function rateOf<One extends { agent: string }>(claims: readonly One[], holds: (claim: One) => boolean): Rate {
  const clusters = [...groupBy(claims, ({ agent }) => agent).values()].map((own) => ({
    k: own.filter(holds).length,
    n: own.length,
  }));
  const hits = sum(clusters.map(({ k }) => k));
  // Stored audits keep the factor m / (m − 1) even where each agent has one claim.
  const isOneEach = clusters.length === claims.length && hits > 0 && hits < claims.length;
  const clustered = isOneEach ? wilsonOfShare(hits / claims.length, claims.length - 1) : clusteredInterval(clusters);
  return {
    share: claims.length === 0 ? null : hits / claims.length,
    interval: wilson(hits, claims.length),
    clustered_interval: clusters.length < LEAST_CLUSTERS ? null : clustered,
  };
}

/** An error is no verdict, so it is counted and then left out of every rate. */
export function tallyClaims(claims: readonly Judged[]): AuditTally {
  const counts = countBy(claims, ({ verdict }) => verdict);
  const judged = claims.filter(({ verdict }) => verdict !== "error");
  return {
    claims: claims.length,
    agents: new Set(claims.map(({ agent }) => agent)).size,
    answers: each(ANSWERS, (verdict) => counts.get(verdict) ?? 0),
    rates: each(VERDICTS, (verdict) => rateOf(judged, (claim) => claim.verdict === verdict)),
  };
}

/** Operations with the most claims come first, and agents with the most contradicted ones. */
export function breakDown(claims: readonly Judged[]): Pick<Audit, "by_operation" | "by_agent"> {
  const by = (field: "agent" | "operation"): [string, Judged[]][] =>
    [...groupBy(claims, (claim) => claim[field])].sort(
      ([a, own], [b, other]) => other.length - own.length || compareText(a, b),
    );
  return {
    by_operation: by("operation").map(([operation, own]) => ({ operation, ...tallyClaims(own) })),
    by_agent: by("agent")
      .map(([agent, own]) => ({ agent, ...tallyClaims(own) }))
      .sort((a, b) => b.answers.contradicted - a.answers.contradicted),
  };
}
