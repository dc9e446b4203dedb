import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { toJsonLines } from "../../src/io/json.js";
import { packageFile } from "../../src/io/package.js";
import { generate, type Shape } from "./generate.js";
import { expectEqual, stage, type Usage } from "./measure.js";

/** Generates turns in a new folder, and imports them there as `record`. */
export async function importShape(folder: string, shape: Shape): Promise<Usage> {
  mkdirSync(folder);
  await generate(join(folder, "turns.jsonl.gz"), shape);
  const usage = await stage(folder, "import turns.jsonl.gz --out record");
  expectEqual("turns", JSON.parse(usage.stdout).turns, shape.turns);
  return usage;
}

/** Copies of the starter bank under new ids. That is enough to time a large exam, and no use for scoring one. */
function writeLargeBank(path: string, copies: number): void {
  const lines = readFileSync(packageFile("exams/starter/bank.jsonl"), "utf8").trim().split("\n");
  const copy = (_: unknown, n: number) =>
    lines.map((line) => {
      const { id, pair, command, ...rest } = JSON.parse(line);
      return { ...rest, id: `${id}-${n}`, pair: pair && `${pair}-${n}`, command: `${command} # ${n}` };
    });
  writeFileSync(path, toJsonLines(Array.from({ length: copies }, copy).flat()));
}

/** Builds `exam-N` from the folder's record. */
export function buildExam(folder: string, perGroup: number): Promise<Usage> {
  const bank = perGroup > 50 ? "bank.jsonl" : "starter";
  if (perGroup > 50) writeLargeBank(join(folder, bank), Math.ceil(perGroup / 50));
  return stage(folder, `build --record record --bank ${bank} --out exam-${perGroup} --per-group ${perGroup} --seed s`);
}
