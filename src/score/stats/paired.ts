import { binomialAtMost } from "./binomial.js";
import { wilson, type Interval } from "./intervals.js";

/** How many of the same cases each of two checkers got right. */
export interface PairedCounts {
  both: number;
  only_a: number;
  only_b: number;
  neither: number;
}

/** The two-sided p of McNemar's exact test. */
export function mcnemar(onlyA: number, onlyB: number): number {
  if (Math.abs(onlyA - onlyB) <= 1) return 1;
  return Math.min(1, 2 * binomialAtMost(Math.min(onlyA, onlyB), onlyA + onlyB, 0.5));
}

function correlation({ both, only_a, only_b, neither }: PairedCounts): number {
  const margins = (both + only_a) * (only_b + neither) * (both + only_b) * (only_a + neither);
  const excess = both * neither - only_a * only_b;
  const corrected = excess > 0 ? Math.max(0, excess - (both + only_a + only_b + neither) / 2) : excess;
  return margins === 0 ? 0 : corrected / Math.sqrt(margins);
}

/** A's share right less B's, with Newcombe's 95% score interval for paired data (1998, method 10). */
export function pairedDifference(counts: PairedCounts): { difference: number; interval: Interval } {
  const n = counts.both + counts.only_a + counts.only_b + counts.neither;
  if (n === 0) return { difference: 0, interval: [-1, 1] };
  const arms = (right: number): [below: number, above: number] => {
    const [low, high] = wilson(right, n);
    return [right / n - low, high - right / n];
  };
  const [belowA, aboveA] = arms(counts.both + counts.only_a);
  const [belowB, aboveB] = arms(counts.both + counts.only_b);
  const phi = correlation(counts);
  const combined = (x: number, y: number): number => Math.sqrt(Math.max(0, x * x - 2 * phi * x * y + y * y));
  const difference = (counts.only_a - counts.only_b) / n;
  return { difference, interval: [difference - combined(belowA, aboveB), difference + combined(aboveA, belowB)] };
}

/** Holm's step-down correction. The corrected values come in the order given. */
export function holm(ps: readonly number[]): number[] {
  const corrected = [...ps];
  let floor = 0;
  for (const [rank, [index, p]] of [...ps.entries()].sort((a, b) => a[1] - b[1]).entries()) {
    floor = Math.max(floor, Math.min(1, (ps.length - rank) * p));
    corrected[index] = floor;
  }
  return corrected;
}
