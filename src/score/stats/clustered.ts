import { sum } from "../../io/collections.js";
import { wilsonOfShare, type Interval } from "./intervals.js";

/** `k` hits among the `n` cases that share an agent, a receipt or a job. */
export interface Cluster {
  k: number;
  n: number;
}

/** How many independent cases would tell as much about the `share` as these clusters do. Never more than there are. */
function effectiveSize(clusters: readonly Cluster[], share: number, total: number): number {
  const count = clusters.length;
  // Where no spread can be measured, each cluster counts as one case.
  if (count === 1 || count === total || share === 0 || share === 1) return count;
  const variance = ((count / (count - 1)) * sum(clusters.map(({ k, n }) => (k - share * n) ** 2))) / total ** 2;
  return Math.min(total, (share * (1 - share)) / variance);
}

/**
 * A 95% interval for a share whose cases come in clusters: Wilson's, at the effective sample size. With one case a
 * cluster it is Wilson's own, and with fewer than about ten clusters it is too narrow. No cases give [0, 1].
 */
export function clusteredInterval(clusters: readonly Cluster[]): Interval {
  const filled = clusters.filter(({ n }) => n > 0);
  const total = sum(filled.map(({ n }) => n));
  if (total === 0) return [0, 1];
  const share = sum(filled.map(({ k }) => k)) / total;
  return wilsonOfShare(share, effectiveSize(filled, share, total));
}
