import { countBy, groupBy, sum } from "../../io/collections.js";
import { compareText } from "../../io/text.js";
import type { Verdict } from "../../checker/contract.js";
import { wilson, wilsonOfShare, type Interval } from "../../score/stats/intervals.js";
import type { Audit, AuditedClaim, AuditTally } from "./stored.js";

/** With fewer agents, their spread is too rough an estimate. */
export const LEAST_AGENTS = 10;

type Judged = Pick<AuditedClaim, "agent" | "operation" | "verdict">;

/**
 * Wilson's interval at the effective sample size, with each agent as a cluster that has `k` of `n`.
 * That size is never more than the claims. If no claim differs from the rest, it is the number of agents.
 */
export function clusteredInterval(clusters: { k: number; n: number }[]): Interval | null {
  const [agents, total] = [clusters.length, sum(clusters.map(({ n }) => n))];
  if (agents < LEAST_AGENTS) return null;
  const share = sum(clusters.map(({ k }) => k)) / total;
  if (share === 0 || share === 1) return wilsonOfShare(share, agents);
  const variance = ((agents / (agents - 1)) * sum(clusters.map(({ k, n }) => (k - share * n) ** 2))) / total ** 2;
  return wilsonOfShare(share, Math.min(total, (share * (1 - share)) / variance));
}

/** An error is no verdict, so it is counted and then left out of every rate. */
export function tallyClaims(claims: readonly Judged[]): AuditTally {
  const counts = countBy(claims, ({ verdict }) => verdict);
  const count = (verdict: Judged["verdict"]): number => counts.get(verdict) ?? 0;
  const judged = claims.filter(({ verdict }) => verdict !== "error");
  const clusters = [...groupBy(judged, ({ agent }) => agent).values()];
  const rate = (verdict: Verdict): AuditTally["rates"][Verdict] => ({
    share: judged.length === 0 ? null : count(verdict) / judged.length,
    interval: wilson(count(verdict), judged.length),
    clustered_interval: clusteredInterval(
      clusters.map((own) => ({ k: own.filter((claim) => claim.verdict === verdict).length, n: own.length })),
    ),
  });
  return {
    claims: claims.length,
    agents: new Set(claims.map(({ agent }) => agent)).size,
    answers: {
      shown: count("shown"),
      contradicted: count("contradicted"),
      not_shown: count("not_shown"),
      error: count("error"),
    },
    rates: { shown: rate("shown"), contradicted: rate("contradicted"), not_shown: rate("not_shown") },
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
