import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { neededRight } from "../../src/score/bar.js";
import { casesForBound, chanceOfPassing } from "../../src/score/power.js";
import { exactUpperBound, wilson } from "../../src/score/stats/intervals.js";
import { holm, mcnemar, pairedDifference } from "../../src/score/stats/paired.js";
import { auroc, aurocInterval, detectedAt, percentile } from "../../src/score/stats/ranking.js";
import { BARS } from "../../src/formats/manifest.js";
import { cli } from "../support/cli.js";

const near = (values: number[], digits = 4) => values.map((value) => expect.closeTo(value, digits));

describe("the published reference values", () => {
  it.each([
    [45, 50, 0.7864, 0.9565],
    [141, 150, 0.8899, 0.9681],
    [4, 99, 0.0158, 0.0993],
    [0, 30, 0, 0.1135],
  ])("Wilson's interval for %i of %i", (k, n, low, high) => expect(wilson(k, n)).toEqual(near([low, high])));

  it("McNemar's exact test", () => {
    expect(mcnemar(8, 7)).toBe(1);
    expect(mcnemar(54, 4).toPrecision(6)).toBe("3.16995e-12");
    expect(mcnemar(4, 54)).toBe(mcnemar(54, 4));
  });

  it("0 of 50 bounds the rate at 0.0582", () => expect(exactUpperBound(0, 50)).toBeCloseTo(0.0582, 4));

  it("the chance of a pass at 85%, 90% and 95% right", () => {
    const chances = [0.85, 0.9, 0.95].map((accuracy) =>
      chanceOfPassing({ accuracy, perGroup: 50, bar: BARS.standard }),
    );
    expect(chances).toEqual(near([0.011, 0.234, 0.891], 3));
  });
});

describe("values computed with SciPy 1.17", () => {
  it("exact bounds (beta.ppf)", () => {
    expect([exactUpperBound(2, 50), exactUpperBound(19, 50), exactUpperBound(3, 1000)]).toEqual(
      near([0.12061415542, 0.50604074789, 0.00773524472], 9),
    );
  });

  it("tails whose first terms underflow (binomtest, binom.sf)", () => {
    expect(mcnemar(1200, 1300)).toBeCloseTo(0.04768186522, 9);
    expect(chanceOfPassing({ accuracy: 0.91, perGroup: 1000, bar: BARS.standard })).toBeCloseTo(0.67242087656, 9);
  });

  it("the chance of a pass when some failures are called shown (multinomial)", () => {
    expect(chanceOfPassing({ accuracy: 0.95, shownRate: 0.01, perGroup: 50, bar: BARS.standard })).toBeCloseTo(
      0.55171512388,
      9,
    );
  });

  it("AUROC with ties (mannwhitneyu), and its interval (brentq)", () => {
    expect(auroc([0.9, 0.8, 0.8, 0.4, 0.3], [0.8, 0.3, 0.2, 0.1])).toBe(0.825);
    expect(aurocInterval(0.9, 50, 50)).toEqual(near([0.8159163516, 0.9462218232], 8));
  });
});

it.each([
  [{ both: 36, only_a: 12, only_b: 2, neither: 0 }, [0.0569, 0.3404]],
  [{ both: 20, only_a: 12, only_b: 2, neither: 16 }, [0.0562, 0.3292]],
])("a paired difference has the interval of Newcombe's method 10", (counts, interval) => {
  expect(pairedDifference(counts)).toEqual({ difference: 0.2, interval: near(interval) });
});

it("Holm's correction steps down, never falls, and keeps the order given", () => {
  expect(holm([0.04, 0.01, 0.03, 0.005, 0.6])).toEqual(near([0.09, 0.04, 0.09, 0.025, 0.6], 10));
  expect(holm([0.7, 0.8])).toEqual([1, 1]);
});

it("a perfect AUROC still has an interval below 1", () => {
  expect(aurocInterval(1, 10, 10)).toEqual([expect.toSatisfy((low) => low > 0.7 && low < 0.9), 1]);
});

it("detection never spends more false alarms than allowed, even on ties", () => {
  const innocent = Array.from({ length: 40 }, (_, index) => index);
  expect(detectedAt([36.5, 37, 37.5, 99], innocent, 5)).toBe(2);
  expect(detectedAt([1, 1, 1], [1, 1, 1], 5)).toBe(0);
});

it("percentiles are nearest-rank", () => {
  expect([30, 40, 50, 100].map((percent) => percentile([50, 15, 40, 20, 35], percent))).toEqual([20, 20, 35, 50]);
});

it("the bar needs the least count that reaches 90%, at every size", () => {
  expect([1, 10, 50, 51, 70].map((n) => neededRight(n, BARS.standard))).toEqual([1, 9, 45, 46, 63]);
  const isLeast = (n: number, needed = neededRight(n, BARS.standard)) =>
    needed * 10 >= n * 9 && (needed - 1) * 10 < n * 9;
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 1e6 }), (n) => isLeast(n)),
    { seed: 1 },
  );
});

it("an impossible count is refused, not turned into NaN", () => expect(() => wilson(3, 2)).toThrow(RangeError));

it("bounds of 5% and 1% take the textbook 59 and 299 cases", () =>
  expect([0.05, 0.01].map(casesForBound)).toEqual([59, 299]));

it("`power` reads shares in either spelling, and refuses one that could mean both", async () => {
  const answer = await cli(["power", "--accuracy", "90%", "--bound", "0.01"]);
  expect(answer.stdout).toMatch(/90% +23\.4%/);
  expect(answer.stdout).toMatch(/bounds that rate at 5\.82%[^]*takes 299 failures/);
  expect(await cli(["power", "--accuracy", "90"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("0.9 or 90%"),
  });
});
