import { describe, expect, it } from "vitest";
import seedrandom from "seedrandom";
import { clusteredDifference, signFlipTest } from "../../src/score/stats/clustered-pair.js";
import { clusteredInterval } from "../../src/score/stats/clustered.js";
import { wilson } from "../../src/score/stats/intervals.js";
import { mcnemar, pairedDifference } from "../../src/score/stats/paired.js";

const STUDIES = 1000;

/** `share` is its true share right. On `tied` of the receipts it is always right or always wrong. */
type Checker = { share: number; tied: number };

/** A bank is drawn afresh for each study, and each seed draws about 150 of its receipts. */
function simulate(label: string, bank: number, seeds: number, a: Checker, b: Checker, alike = 0) {
  const random = seedrandom(label);
  const found = { share: 0, naive: 0, difference: 0, rejected: 0, naiveRejected: 0 };
  const holds = ([low, high]: [number, number], truth: number) => Number(low <= truth && truth <= high);
  for (let study = 0; study < STUDIES; study++) {
    const clusters = [];
    const all = { a: 0, n: 0, onlyA: 0, onlyB: 0 };
    for (let receipt = 0; receipt < bank; receipt++) {
      const hardness = random();
      const chances = [a, b].map(({ share, tied }) =>
        random() < tied ? Number((random() < alike ? hardness : random()) < share) : share,
      );
      const cluster = { a: 0, b: 0, n: 0 };
      for (let draw = 0; draw < seeds * Math.ceil(150 / bank); draw++) {
        if (random() > 150 / bank / Math.ceil(150 / bank)) continue;
        const [x, y] = chances.map((chance) => Number(random() < chance)) as [number, number];
        Object.assign(cluster, { a: cluster.a + x, b: cluster.b + y, n: cluster.n + 1 });
        Object.assign(all, { a: all.a + x, n: all.n + 1, onlyA: all.onlyA + +(x > y), onlyB: all.onlyB + +(y > x) });
      }
      if (cluster.n > 0) clusters.push(cluster);
    }
    found.share += holds(clusteredInterval(clusters.map(({ a: k, n }) => ({ k, n }))), a.share);
    found.naive += holds(wilson(all.a, all.n), a.share);
    found.difference += holds(clusteredDifference(clusters).interval, a.share - b.share);
    found.rejected += Number(signFlipTest(clusters) < 0.05);
    found.naiveRejected += Number(mcnemar(all.onlyA, all.onlyB) < 0.05);
  }
  const rates = Object.fromEntries(Object.entries(found).map(([name, count]) => [name, count / STUDIES]));
  if (process.env.SHOW_SIMULATION) console.log(label, JSON.stringify(rates));
  return rates as typeof found;
}

describe("clusters, in simulated studies of two equally good checkers", () => {
  it.each([
    // receipts, seeds, share right, tied for A, tied for B, alike
    [180, 3, 0.8, 1, 1, 0],
    [180, 3, 0.97, 1, 1, 0],
    [180, 3, 0.9, 1, 1, 0.9],
    [180, 3, 0.9, 1, 0, 0],
    [180, 3, 0.9, 0, 0, 0],
    [600, 3, 0.6, 0.5, 0.5, 0.5],
    [40, 3, 0.85, 0.7, 0.7, 0],
  ])("%i receipts, %i seeds, %f right, tied %f and %f, alike %f", (bank, seeds, share, tiedA, tiedB, alike) => {
    const label = [bank, seeds, share, tiedA, tiedB, alike].join(" ");
    const rates = simulate(label, bank, seeds, { share, tied: tiedA }, { share, tied: tiedB }, alike);
    // 1,000 studies measure 95% to within about 0.7 points, so 93% is three such errors below it.
    expect(rates.share).toBeGreaterThan(0.93);
    expect(rates.difference).toBeGreaterThan(0.93);
    expect(rates.rejected).toBeLessThan(0.07);
    if (tiedB === 1) expect([rates.naive < 0.85, rates.naiveRejected > 0.12]).toEqual([true, true]);
  });

  it("still finds a real difference, and covers it", () => {
    const rates = simulate("power", 180, 3, { share: 0.95, tied: 1 }, { share: 0.8, tied: 1 });
    expect(rates.rejected).toBeGreaterThan(0.9);
    expect(rates.difference).toBeGreaterThan(0.93);
  });
});

describe("the paired test over clusters", () => {
  const single = (both: number, onlyA: number, onlyB: number, neither: number) =>
    [both, onlyA, onlyB, neither].flatMap((count, at) =>
      Array.from({ length: count }, () => ({ a: +(at < 2), b: +(at % 2 === 0), n: 1 })),
    );

  it("is McNemar's test and Newcombe's interval where no receipt comes twice", () => {
    expect(signFlipTest(single(91, 54, 4, 1)).toPrecision(6)).toBe("3.16995e-12");
    const { interval } = pairedDifference({ both: 36, only_a: 12, only_b: 2, neither: 9 });
    expect(clusteredDifference(single(36, 12, 2, 9)).interval).toEqual(interval.map((end) => expect.closeTo(end, 10)));
  });

  it("counts a receipt once, however many seeds drew it", () => {
    const thrice = single(0, 4, 0, 0).map(({ a }) => ({ a: a * 3, b: 0, n: 3 }));
    expect(signFlipTest(thrice)).toBe(2 / 16);
    // Of the 8 ways to sign 3, 2 and 1, the totals 6, 4, -4 and -6 are as far out as 3 + 2 - 1.
    expect(signFlipTest([3, 2, -1].map((lead) => ({ a: Math.max(lead, 0), b: Math.max(-lead, 0), n: 3 })))).toBe(0.5);
  });
});
