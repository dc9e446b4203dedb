import { required } from "../../io/errors.js";
import { boundary } from "./binomial.js";
import { Z_95, type Interval } from "./intervals.js";

/** The chance that a suspect case scores above an innocent one. A tie counts as half. */
export function auroc(suspect: readonly number[], innocent: readonly number[]): number {
  let wins = 0;
  for (const a of suspect) for (const b of innocent) wins += a > b ? 1 : a === b ? 0.5 : 0;
  return wins / (suspect.length * innocent.length);
}

/** Newcombe's 95% score interval for an AUROC (2006, method 5). Unlike DeLong's, it has a width at 0 and 1. */
export function aurocInterval(area: number, m: number, n: number): Interval {
  const others = (m + n) / 2 - 1;
  const variance = (t: number): number => (t * (1 - t) * (1 + others * ((1 - t) / (2 - t) + t / (1 + t)))) / (m * n);
  const plausible = (t: number): boolean => (area - t) ** 2 <= Z_95 ** 2 * variance(t);
  return [boundary(area, 0, plausible), boundary(area, 1, plausible)];
}

/** How many suspects lie above the lowest threshold that flags at most `percent` of the innocent. */
export function detectedAt(suspect: readonly number[], innocent: readonly number[], percent: number): number {
  const allowed = Math.floor((innocent.length * percent) / 100);
  const threshold = innocent.toSorted((a, b) => b - a)[allowed] ?? -Infinity;
  return suspect.filter((score) => score > threshold).length;
}

/** The nearest-rank percentile of at least one value. */
export function percentile(values: readonly number[], percent: number): number {
  const rank = Math.max(1, Math.ceil((values.length * percent) / 100));
  return required(values.toSorted((a, b) => a - b)[rank - 1], "value to rank");
}
