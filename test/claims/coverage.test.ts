import { expect, it } from "vitest";
import { simulate, type World } from "../../scripts/review-coverage.js";

const REVIEWS = 200;

it.each<World>([
  { rate: 0.005, agents: 100, likeness: 0, checker: "poor" },
  { rate: 0.05, agents: 100, likeness: 0.2, checker: "good" },
  { rate: 0.2, agents: 20, likeness: 0.2, checker: "poor" },
])("a corrected rate is unbiased, and its interval holds the truth, in %j", (world) => {
  const { coverage, mean, width } = simulate(world, REVIEWS);
  // 95%, less two standard errors.
  expect(coverage).toBeGreaterThan(0.92);
  expect(Math.abs(mean - world.rate)).toBeLessThan(0.001 + world.rate / 10);
  expect(width).toBeLessThan(0.06 + world.rate);
});
