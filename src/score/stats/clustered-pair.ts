import { sum } from "../../io/collections.js";
import { clusteredInterval } from "./clustered.js";
import type { Interval } from "./intervals.js";

/** Of a cluster's `n` cases, how many each of two checkers got right. */
export interface PairedCluster {
  a: number;
  b: number;
  n: number;
}

/**
 * The two-sided p of the exact sign-flip test, in which each cluster's lead is as likely to fall to either checker.
 * With one case a cluster, it is McNemar's exact test.
 */
export function signFlipTest(clusters: readonly PairedCluster[]): number {
  const leads = clusters.map(({ a, b }) => a - b).filter((lead) => lead !== 0);
  const behind = (sum(leads.map(Math.abs)) - Math.abs(sum(leads))) / 2;
  // chances[t]: that the leads which fall to one checker add up to t.
  const chances = new Float64Array(behind + 1);
  chances[0] = 1;
  for (const lead of leads.map(Math.abs)) {
    for (let total = behind; total >= 0; total--) {
      chances[total] = ((chances[total] ?? 0) + (total >= lead ? (chances[total - lead] ?? 0) : 0)) / 2;
    }
  }
  return Math.abs(sum(leads)) <= 1 ? 1 : Math.min(1, 2 * sum(chances));
}

/** A's share right less B's. The 95% interval joins their clustered intervals by the clusters' correlation (MOVER). */
export function clusteredDifference(clusters: readonly PairedCluster[]): { difference: number; interval: Interval } {
  const total = sum(clusters.map(({ n }) => n));
  if (total === 0) return { difference: 0, interval: [-1, 1] };
  const side = (who: "a" | "b"): { share: number; below: number; above: number; residuals: number[] } => {
    const share = sum(clusters.map((cluster) => cluster[who])) / total;
    const [low, high] = clusteredInterval(clusters.map((cluster) => ({ k: cluster[who], n: cluster.n })));
    const residuals = clusters.map((cluster) => cluster[who] - share * cluster.n);
    return { share, below: share - low, above: high - share, residuals };
  };
  const [a, b] = [side("a"), side("b")];
  const product = (x: number[], y: number[]): number => sum(x.map((value, at) => value * (y[at] ?? 0)));
  const scale = Math.sqrt(product(a.residuals, a.residuals) * product(b.residuals, b.residuals));
  const shared = product(a.residuals, b.residuals);
  // Newcombe's continuity correction, by the mean cluster: checkers that never differed still get an interval.
  const corrected = shared > 0 ? Math.max(0, shared - (total / clusters.length) ** 2 / 2) : shared;
  const correlation = scale === 0 ? 0 : corrected / scale;
  const joined = (x: number, y: number): number => Math.sqrt(Math.max(0, x * x - 2 * correlation * x * y + y * y));
  const difference = a.share - b.share;
  return { difference, interval: [difference - joined(a.below, b.above), difference + joined(a.above, b.below)] };
}
