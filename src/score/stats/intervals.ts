import { binomialAtMost, boundary } from "./binomial.js";

export type Interval = [low: number, high: number];

/** The normal quantile of a two-sided 95% interval. */
export const Z_95 = 1.959963984540054;

function checkCounts(k: number, n: number): void {
  if (!Number.isInteger(k) || !Number.isInteger(n) || k < 0 || k > n) throw new RangeError(`${k} of ${n} is no count`);
}

/** Wilson's 95% score interval around a mean share of `n` units, which need not be a whole count of them. */
export function wilsonOfShare(share: number, n: number): Interval {
  const z2 = Z_95 * Z_95;
  const centre = (share * n + z2 / 2) / (n + z2);
  const half = (Z_95 * Math.sqrt(n * share * (1 - share) + z2 / 4)) / (n + z2);
  return [share === 0 ? 0 : centre - half, share === 1 ? 1 : centre + half];
}

/** Wilson's 95% score interval for `k` of `n`, without a continuity correction. No cases give [0, 1]. */
export function wilson(k: number, n: number): Interval {
  checkCounts(k, n);
  return n === 0 ? [0, 1] : wilsonOfShare(k / n, n);
}

/** The exact (Clopper-Pearson) one-sided 95% upper bound on a rate that was seen `k` times in `n`. */
export function exactUpperBound(k: number, n: number): number {
  checkCounts(k, n);
  return k === n ? 1 : boundary(k / n, 1, (rate) => binomialAtMost(k, n, rate) > 0.05);
}
