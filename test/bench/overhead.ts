import { join } from "node:path";
import { readJsonLines } from "../../src/io/json.js";
import { openRecord } from "../../src/record/open.js";
import { Claim } from "../../src/record/rows.js";
import { examFiles } from "../../src/formats/exam-layout.js";
import { buildExam, importShape } from "./exam.js";
import { usualShape } from "./generate.js";
import { errorsIn, expectEqual, MAIN, measure, medianOf, say, stage } from "./measure.js";
import type { Section } from "./report.js";

async function meanWindow(exam: string): Promise<number> {
  const claims = await readJsonLines(examFiles(exam).claims, Claim);
  const record = await openRecord(examFiles(exam).record);
  let turns = 0;
  for (const claim of claims) turns += (await record.window(claim)).length;
  await record.close();
  return turns / claims.length;
}

/** What one more case costs with a checker that does nothing: the difference between a large exam and a small one. */
export async function measureCase(parent: string): Promise<Section> {
  say("The cost of a case");
  const folder = join(parent, "case");
  await importShape(folder, usualShape(100_000));
  const sit = async (perGroup: number): Promise<number> => {
    await buildExam(folder, perGroup);
    const run = await stage(folder, `run exam-${perGroup} --checker always-shown --out result-${perGroup} --no-score`);
    expectEqual("errors", errorsIn(await stage(folder, `score result-${perGroup}`), 3 * perGroup), 0);
    return run.seconds;
  };
  const [small, large] = [await sit(50), await sit(1000)];
  const ms = (1000 * (large - small)) / (3 * 950);
  const turns = Math.round(await meanWindow(join(folder, "exam-1000")));
  const measured = `${ms.toFixed(1)} ms (windows of ${turns} turns on average)`;
  return {
    findings: [{ measure: "the bench's own cost for each case", measured, target: "at most 5 ms", met: ms <= 5 }],
  };
}

export async function measureHelp(folder: string): Promise<Section> {
  const msOf = async (...args: string[]): Promise<number> =>
    1000 * (await medianOf(11, () => measure(folder, [process.execPath, ...args]))).seconds;
  const [ms, bare] = [await msOf(MAIN, "--help"), await msOf("-e", "0")];
  const measured = `${ms.toFixed(0)} ms (Node alone: ${bare.toFixed(0)} ms)`;
  return { findings: [{ measure: "`--help`", measured, target: "at most 150 ms", met: ms <= 150 }] };
}
