// Each checker's marks on the exams and on the real claims, and how alike the two rank the checkers.
import { groupBy, sum } from "../../src/io/collections.js";
import { required } from "../../src/io/errors.js";
import type { Random } from "../../src/io/random.js";
import type { Interval } from "../../src/score/stats/intervals.js";
import { middle95, spearman } from "./correlation.js";

/** An exam's case or a labelled claim. */
export interface Item {
  /** Its receipt, episode or agent. Items of one cluster are drawn together. */
  cluster: string;
  /** How many it stands for. */
  weight: number;
  /** Whether the right verdict is `shown`. */
  backed: boolean;
  /** For each checker, in one order. */
  right: boolean[];
}

function shareRight(items: readonly Item[], checker: number): number {
  const weightOf = (some: readonly Item[]): number => sum(some.map(({ weight }) => weight));
  return weightOf(items.filter(({ right }) => right[checker])) / weightOf(items);
}

const ofKind = (items: readonly Item[], backed: boolean): Item[] => items.filter((item) => item.backed === backed);

/** The ways to score a checker, each the same on an exam and on real claims. */
export const MEASURES = {
  all: shareRight,
  backed: (items, checker) => shareRight(ofKind(items, true), checker),
  balanced: (items, checker) => sum([true, false].map((backed) => shareRight(ofKind(items, backed), checker))) / 2,
} satisfies Record<string, (items: readonly Item[], checker: number) => number>;

export interface Estimate {
  rho: number | null;
  /** Over other cases and claims, for these checkers. */
  interval: Interval | null;
  /** Over other checkers too, as if these were a random sample. */
  interval_over_checkers: Interval | null;
}

export interface Correlation extends Estimate {
  exam: string;
  /** This exam's rho less the first exam's, on the same resamples. */
  gain: Estimate;
}

function redrawn<T>(values: readonly T[], random: Random): T[] {
  return values.map(() => random.pick(values));
}

/** Spearman's rho between each exam's scores and the scores on real claims, with bootstrap intervals. */
export function correlate(
  exams: ReadonlyMap<string, readonly Item[]>,
  claims: readonly Item[],
  measure: keyof typeof MEASURES,
  resamples: number,
  random: Random,
): Correlation[] {
  const checkers = [...required(claims[0], "labelled claim").right.keys()];
  const sets = [claims, ...exams.values()];
  const scoresOf = (items: readonly Item[]): number[] => checkers.map((at) => MEASURES[measure](items, at));
  const rhos = ([real = [], ...onExams]: number[][], chosen: number[]): (number | undefined)[] => {
    const of = (scores: number[]): number[] => chosen.map((at) => scores[at] ?? NaN);
    return onExams.map((scores) => spearman(of(scores), of(real)));
  };

  const clusters = sets.map((items) => [...groupBy(items, ({ cluster }) => cluster).values()]);
  const draws = Array.from({ length: resamples }, () => clusters.map((own) => scoresOf(redrawn(own, random).flat())));
  const found = rhos(sets.map(scoresOf), checkers);
  const fixed = draws.map((scores) => rhos(scores, checkers));
  const varied = draws.map((scores) => rhos(scores, redrawn(checkers, random)));
  const estimate = (figure: (rhos: (number | undefined)[]) => number | undefined): Estimate => ({
    rho: figure(found) ?? null,
    interval: middle95(fixed.map(figure)) ?? null,
    interval_over_checkers: middle95(varied.map(figure)) ?? null,
  });
  const less = (a?: number, b?: number): number | undefined => (a === undefined || b === undefined ? undefined : a - b);
  return [...exams.keys()].map((exam, at) => ({
    exam,
    ...estimate((all) => all[at]),
    gain: estimate((all) => less(all[at], all[0])),
  }));
}
