// Shares of a population, from labels on a stratified sample of it. With a checker's verdicts as the strata, this is
// stratified prediction-powered inference: the checker's own rates, corrected by its error in each stratum.
import { groupBy, sum } from "../../io/collections.js";
import { binomialAtLeast, binomialAtMost, boundary } from "./binomial.js";
import { Z_95, type Interval } from "./intervals.js";

/** With fewer clusters, their spread is too rough an estimate, and the units are taken as independent. */
export const LEAST_CLUSTERS = 10;

/** One member of the population. */
export interface Unit {
  stratum: string;
  cluster: string;
  /** Absent if it was not drawn. `outside` is no part of the share's base, and `skipped` was drawn but has no label. */
  outcome?: "hit" | "miss" | "outside" | "skipped";
}

export interface Estimate {
  /** Null if a stratum has no label, or no labelled unit is in the base. */
  rate: number | null;
  interval: Interval;
}

/** For a stratum in which every unit of the base is known to be a hit (1) or a miss (0). */
export type Known = (stratum: string) => 0 | 1 | undefined;

interface Stratum {
  name: string;
  size: number;
  labelled: number;
  /** Of the labelled: how many are in the base, and how many of those are hits. */
  based: number;
  hits: number;
  skipped: number;
  known?: number;
}

function strataOf(units: readonly Unit[], known?: Known): Stratum[] {
  return [...groupBy(units, ({ stratum }) => stratum)].map(([name, own]) => {
    const count = (wanted: Unit["outcome"]): number => own.filter(({ outcome }) => outcome === wanted).length;
    const [hits, based] = [count("hit"), count("hit") + count("miss")];
    return {
      name,
      size: own.length,
      labelled: based + count("outside"),
      based,
      hits,
      skipped: count("skipped"),
      known: known?.(name),
    };
  });
}

/** Clopper and Pearson's exact 95% limits, which hold at a count of zero. */
function exactLimits(k: number, n: number): number[] {
  return [
    k === 0 ? 0 : boundary(k / n, 0, (rate) => binomialAtLeast(k, n, rate) > 0.025),
    k === n ? 1 : boundary(k / n, 1, (rate) => binomialAtMost(k, n, rate) > 0.025),
  ];
}

/** The estimated number of the stratum's units that are in the base, and the share of them that are hits. */
const baseOf = ({ size, based, labelled }: Stratum): number => (size * based) / labelled;
const shareIn = ({ known, hits, based }: Stratum): number => known ?? (based === 0 ? 0 : hits / based);

function rateOf(strata: readonly Stratum[]): number {
  return sum(strata.map((stratum) => baseOf(stratum) * shareIn(stratum))) / sum(strata.map(baseOf));
}

/**
 * Moves each proportion that was estimated to its exact limits in turn, and adds the rate's shifts in quadrature (Zou
 * and Donner's MOVER). `between` is the variance that the labels' own limits do not cover.
 */
function intervalOf(strata: readonly Stratum[], between: number): Interval {
  const [rate, base] = [rateOf(strata), sum(strata.map(baseOf))];
  if (base === 0) return [0, 1];
  const shifts = strata.flatMap((stratum) => {
    const { size, labelled, based, hits, known } = stratum;
    const rest = { base: base - baseOf(stratum), hits: rate * base - baseOf(stratum) * shareIn(stratum) };
    const shift = (own: number, share: number): number =>
      own + rest.base === 0 ? 0 : (rest.hits + own * share) / (rest.base + own) - rate;
    const shares = known === undefined && based === 0 ? [0, 1] : [shareIn(stratum)];
    return [
      exactLimits(based, labelled).flatMap((inBase) => shares.map((share) => shift(size * inBase, share))),
      known === undefined && based > 0 ? exactLimits(hits, based).map((share) => shift(baseOf(stratum), share)) : [],
    ];
  });
  const arm = (furthest: typeof Math.max): number =>
    Math.sqrt(between + sum(shifts.map((some) => furthest(0, ...some) ** 2)));
  return [Math.max(0, rate - arm(Math.min)), Math.min(1, rate + arm(Math.max))];
}

/** Student's two-sided 95% quantile, by the Cornish-Fisher series. It is within 0.002 from 9 degrees of freedom. */
function studentQuantile(freedom: number): number {
  const z = Z_95;
  return z + (z ** 3 + z) / (4 * freedom) + (5 * z ** 5 + 16 * z ** 3 + 3 * z) / (96 * freedom ** 2);
}

/**
 * The squared half-width that is owed to the population being a sample itself: the strata's sizes vary, and a cluster's
 * units are alike. It is the cluster-robust variance of the linearised rate, less the part that lies within strata.
 */
function betweenPart(units: readonly Unit[], strata: readonly Stratum[]): number {
  const [rate, base] = [rateOf(strata), sum(strata.map(baseOf))];
  const byName = new Map(strata.map((stratum) => [stratum.name, stratum]));
  const totals = new Map<string, number>();
  let [within, independent] = [0, 0];
  for (const { stratum: name, cluster, outcome } of units) {
    const stratum = byName.get(name);
    if (!stratum) continue;
    const mean = (stratum.based / stratum.labelled) * (shareIn(stratum) - rate);
    const own = outcome === "hit" ? 1 - rate : outcome === "miss" ? -rate : outcome === "outside" ? 0 : mean;
    const residual = ((own - mean) * stratum.size) / stratum.labelled;
    totals.set(cluster, (totals.get(cluster) ?? 0) + mean + residual);
    within += residual ** 2;
    independent += mean ** 2;
  }
  const count = totals.size;
  if (count < LEAST_CLUSTERS) return (Z_95 ** 2 * independent) / base ** 2;
  const clustered = (count / (count - 1)) * sum([...totals.values()].map((total) => total ** 2));
  return (studentQuantile(count - 1) ** 2 * Math.max(independent, clustered - within)) / base ** 2;
}

/** The strata as they would be if each skipped unit, and all of a stratum with no label, were a hit (1) or a miss (0). */
function atWorst(strata: readonly Stratum[], way: 0 | 1): Stratum[] {
  return strata.map((stratum) => {
    const { labelled, based, hits, known } = stratum;
    const added = labelled === 0 ? stratum.size : stratum.skipped;
    const inBase = known === undefined || known === way ? added : 0;
    return { ...stratum, labelled: labelled + added, based: based + inBase, hits: hits + way * inBase };
  });
}

/**
 * The share of hits in the base, with a 95% interval for populations like this one. The interval holds whatever labels
 * the skipped units should have had.
 */
export function stratifiedShare(units: readonly Unit[], known?: Known): Estimate {
  const strata = strataOf(units, known);
  const labelled = strata.filter((stratum) => stratum.labelled > 0);
  const rate = rateOf(labelled);
  if (Number.isNaN(rate)) return { rate: null, interval: [0, 1] };
  const between = betweenPart(units, labelled);
  const isWhole = labelled.length === strata.length;
  const cases =
    isWhole && strata.every(({ skipped }) => skipped === 0)
      ? [strata]
      : [atWorst(strata, 0), atWorst(strata, 1), ...(isWhole ? [strata] : [])];
  const limits = cases.flatMap((some) => intervalOf(some, between));
  return { rate: isWhole ? rate : null, interval: [Math.min(...limits), Math.max(...limits)] };
}

/**
 * The least size of sample at which the interval would be half as wide, if the new labels fell as these did. `allot`
 * shares a size among the strata. Null if not even labelling every unit would do it.
 */
export function sampleToHalve(
  units: readonly Unit[],
  allot: (size: number) => ReadonlyMap<string, number>,
): number | null {
  const strata = strataOf(units);
  const { rate, interval } = stratifiedShare(units);
  if (rate === null) return null;
  const between = betweenPart(units, strata);
  const halves = (size: number): boolean => {
    const allotted = allot(size);
    const grown = strata.map((stratum) => {
      const labelled = Math.max(stratum.labelled, allotted.get(stratum.name) ?? 0);
      const scaled = (count: number): number => Math.round((count * labelled) / stratum.labelled);
      return { ...stratum, labelled, based: scaled(stratum.based), hits: scaled(stratum.hits) };
    });
    const [low, high] = intervalOf(grown, between);
    return high - low <= (interval[1] - interval[0]) / 2;
  };
  if (!halves(units.length)) return null;
  let [tooFew, enough] = [sum(strata.map(({ labelled }) => labelled)), units.length];
  while (enough - tooFew > 1) {
    const size = (tooFew + enough) >> 1;
    if (halves(size)) enough = size;
    else tooFew = size;
  }
  return enough;
}
