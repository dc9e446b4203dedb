import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { spearman } from "../../scripts/carry-over/correlation.js";
import { correlate, MEASURES } from "../../scripts/carry-over/measure.js";
import { packageFile } from "../../src/io/package.js";
import { randomStream } from "../../src/io/random.js";
import { scratch } from "../support/cli.js";

it("gives Spearman's rho with tied ranks, and none for a constant", () => {
  // The ranks are 1 2 3 4 5 and 1 2 3.5 5 3.5, whose correlation is 8 / sqrt(10 × 9.5).
  expect(spearman([1, 2, 3, 4, 5], [5, 6, 7, 8, 7])).toBeCloseTo(0.820783, 6);
  expect(spearman([1, 2, 3], [4, 4, 4])).toBeUndefined();
});

it("weights each claim by those that it stands for", () => {
  const item = (weight, backed, right) => ({ cluster: "", weight, backed, right: [right] });
  const items = [item(6, true, true), item(2, true, false), item(2, false, false)];
  expect(Object.values(MEASURES).map((measure) => measure(items, 0))).toEqual([0.6, 0.75, 0.375]);
});

it("tells an exam that ranks checkers as real claims do from one that ranks them backwards", () => {
  const random = randomStream("test", "marks");
  const skills = [0.1, 0.3, 0.5, 0.7, 0.9];
  const marked = (chances) =>
    Array.from({ length: 200 }, (_, at) => ({
      cluster: `${at}`,
      weight: 1,
      backed: true,
      right: chances.map(random.chance),
    }));
  const exams = new Map(Object.entries({ backwards: marked(skills.toReversed()), alike: marked(skills) }));
  const [backwards, alike] = correlate(exams, marked(skills), "all", 100, random);
  expect([backwards.rho, alike.rho, alike.gain.rho]).toEqual([-1, 1, 2]);
  expect(alike.interval[0]).toBeGreaterThan(0.8);
});

it("gives the published figures from the published study and audit, and the manual has every row", () => {
  const out = join(scratch(), "out");
  const words = ["scripts/carry-over/main.ts", "results/studies/carry-over.tar.gz", "results/corpus-audit", out];
  execFileSync(process.execPath, ["--import", "tsx", ...words], { cwd: packageFile(".") });
  const text = (folder, name) => readFileSync(join(folder, name), "utf8");
  for (const name of ["tables.md", "scatter.svg"])
    expect(text(out, name)).toBe(text(packageFile("results/carry-over"), name));

  const rows = (page) => page.replace(/ +/g, " ").match(/^\| \w.*$/gm);
  expect(rows(text(packageFile("docs"), "carry-over.md"))).toEqual(rows(text(out, "tables.md")));
});
