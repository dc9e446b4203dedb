import { BenchError } from "../io/errors.js";
import { GROUPS, type Bar } from "../formats/manifest.js";
import { neededRight } from "./bar.js";
import { binomialAtLeast } from "./stats/binomial.js";

export interface PowerQuestion {
  /** The chance that any one answer is right. */
  accuracy: number;
  perGroup: number;
  bar: Bar;
  /** The chance that a case which must never be called shown is called shown. The default is 0. */
  shownRate?: number;
}

/** The chance of a pass, if answers are independent and as accurate in each group. */
export function chanceOfPassing({ accuracy, perGroup, bar, shownRate = 0 }: PowerQuestion): number {
  if (accuracy + shownRate > 1 + 1e-12) {
    throw new BenchError(
      "usage",
      `a checker that is right ${accuracy} of the time cannot call ${shownRate} of failures shown`,
    );
  }
  return GROUPS.reduce((chance, group) => {
    const spared = bar.never_shown.includes(group) ? 1 - shownRate : 1;
    if (spared === 0) return 0;
    return chance * spared ** perGroup * binomialAtLeast(neededRight(perGroup, bar), perGroup, accuracy / spared);
  }, 1);
}

/** The fewest failures that, with none called shown, bound that rate at `bound` (exact, one-sided 95%). */
export function casesForBound(bound: number): number {
  if (!(bound > 0 && bound < 1)) throw new BenchError("usage", "a bound must lie above 0 and below 100%");
  return Math.ceil(Math.log(0.05) / Math.log1p(-bound));
}
