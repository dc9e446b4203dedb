import { rmSync } from "node:fs";
import { join } from "node:path";
import { buildExam, importShape } from "./exam.js";
import { type Shape, usualShape } from "./generate.js";
import { errorsIn, say, stage } from "./measure.js";
import { megabytes, type Section, seconds, table } from "./report.js";

/** Where every window is huge, a few cases show the cost of each. */
const SHAPES: [name: string, shape: Shape, perGroup: number][] = [
  ["one agent, 200,000 turns in a day", { turns: 200_000, agents: 1, perDay: 200_000 }, 2],
  ["100,000 one-run agents, 3 turns each", { turns: 300_000, agents: 100_000, perDay: 140 }, 50],
  ["a 20 MB output among 280 turns", { turns: 280, agents: 1, perDay: 140, largestOutput: 20e6 }, 5],
  ["1,000 cases a group, 100,000 turns", usualShape(100_000), 1000],
];

export async function measureShapes(parent: string): Promise<Section> {
  const rows: string[][] = [];
  for (const [name, shape, perGroup] of SHAPES) {
    say(name);
    const folder = join(parent, "shape");
    const imported = await importShape(folder, shape);
    const built = await buildExam(folder, perGroup);
    const run = await stage(folder, `run exam-${perGroup} --checker rules --out result`);
    const costs = [imported, built, run].map((usage) => `${seconds(usage.seconds)}, ${megabytes(usage.peakBytes)}`);
    rows.push([name, ...costs, (3 * perGroup).toLocaleString("en-US"), `${errorsIn(run, 3 * perGroup)}`]);
    rmSync(folder, { recursive: true });
  }
  const head = ["Shape", "import", "build", "run `rules` and score", "Cases", "Errors"];
  return { findings: [], details: `The awkward shapes: wall time and peak memory.\n\n${table(head, rows)}` };
}
