import { expect, it } from "vitest";
import { simulate } from "../../scripts/review-coverage.js";
import { sampleToHalve, stratifiedShare, type Unit } from "../../src/score/stats/stratified.js";

/** `size` units, each its own cluster unless told, of which the first `labelled` have labels and the first `hits` are hits. */
function stratum(
  name: string,
  size: number,
  labelled: number,
  hits: number,
  clusterOf = (at: number) => `${name}${at}`,
): Unit[] {
  return Array.from({ length: size }, (_, at) => ({
    ...{ stratum: name, cluster: clusterOf(at) },
    outcome: at < hits ? "hit" : at < labelled ? "miss" : undefined,
  }));
}
const width = (units: Unit[]) => stratifiedShare(units).interval.reduce((low, high) => high - low);

it.each([
  [0, 0, 0.1684],
  [5, 0.0866, 0.491],
])("gives one stratum with %i of 20 the exact interval of the tables", (hits, low, high) => {
  expect(stratifiedShare(stratum("a", 1000, 20, hits)).interval).toEqual([
    expect.closeTo(low, 3),
    expect.closeTo(high, 3),
  ]);
});

it("lets a large stratum with no hit hide some", () => {
  const { rate, interval } = stratifiedShare([...stratum("rare", 20, 20, 10), ...stratum("common", 980, 20, 0)]);
  expect(rate).toBeCloseTo(0.01, 9);
  expect(interval[1]).toBeGreaterThan(0.98 * 0.168);
});

it("is wider when the hits gather in a few clusters", () => {
  const [spread, gathered] = [(at: number) => `${at % 10}`, (at: number) => `${Math.floor(at / 10)}`];
  expect(width(stratum("a", 100, 100, 30, gathered))).toBeGreaterThan(2 * width(stratum("a", 100, 100, 30, spread)));
});

it("asks for about four times the labels to halve the width, and for none where that cannot be done", () => {
  const halving = (size: number) => sampleToHalve(stratum("a", size, 100, 50), (sample) => new Map([["a", sample]]));
  expect(halving(5000)).toBeGreaterThan(370);
  expect(halving(5000)).toBeLessThan(410);
  expect(halving(200)).toBeNull();
});

it.each([0.005, 0.2])("holds a true rate of %f in clustered claims, without bias", (rate) => {
  const { coverage, mean } = simulate({ rate, agents: 100, likeness: 0.2, checker: "poor" }, 150);
  expect(coverage).toBeGreaterThan(0.92);
  expect(Math.abs(mean - rate)).toBeLessThan(0.1 * rate + 0.001);
});
