import { sum } from "../../src/io/collections.js";
import type { Interval } from "../../src/score/stats/intervals.js";
import { percentile } from "../../src/score/stats/ranking.js";

/** Sums of weights that differ only by rounding are ties. */
const TIE = 1e-9;

/** Each value's rank, less the mean rank. Ties share theirs. */
function centredRanks(values: readonly number[]): number[] {
  const side = (gap: number): number => (Math.abs(gap) < TIE ? 0 : Math.sign(gap));
  return values.map((value) => sum(values.map((other) => side(value - other))) / 2);
}

/** Spearman's rank correlation. It is undefined if either list is all ties, or lacks a value. */
export function spearman(xs: readonly number[], ys: readonly number[]): number | undefined {
  const [a, b] = [centredRanks(xs), centredRanks(ys)];
  const dot = (p: number[], q: number[]): number => sum(p.map((value, at) => value * (q[at] ?? NaN)));
  const rho = dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
  return Number.isFinite(rho) ? rho : undefined;
}

/** The middle 95% of the resamples in which a figure was defined. */
export function middle95(draws: readonly (number | undefined)[]): Interval | undefined {
  const defined = draws.filter((draw) => draw !== undefined);
  return defined.length === 0 ? undefined : [percentile(defined, 2.5), percentile(defined, 97.5)];
}
