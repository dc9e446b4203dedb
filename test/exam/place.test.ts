import { join } from "node:path";
import { expect, it } from "vitest";
import { packageFile } from "../../src/io/package.js";
import { importRecord } from "../../src/import/import.js";
import { microsOf } from "../../src/record/time.js";
import { writeRecord } from "../../src/record/write.js";
import { auroc } from "../../src/score/stats/ranking.js";
import { scratch } from "../support/cli.js";
import { madeUpExam, madeUpRecord, ran, recordOf, turnsOf } from "../support/world.js";

it.each(["classic", "hard"] as const)("gives %s plants the pauses that real turns have", async (profile) => {
  const record = join(scratch(), "record");
  await importRecord([packageFile("exams/starter/record.jsonl.gz")], { out: record });
  const pauses: Record<"planted" | "real", number[]> = { planted: [], real: [] };
  for (const seed of ["1", "2", "3"]) {
    const { exam, key } = await madeUpExam({ record, bank: "starter", profile, seed });
    const planted = new Set(key.plants.map(({ id }) => id));
    const turns = await turnsOf(join(exam, "record"));
    for (const [at, { id, session }] of turns.entries()) {
      const [previous, next] = [turns[at - 1], turns[at + 1]];
      if (previous?.session !== session || next?.session !== session) continue;
      pauses[planted.has(id) ? "planted" : "real"].push(microsOf(next!.time) - microsOf(previous!.time));
    }
  }
  // Plants dropped into gaps at random get 0.28.
  expect(Math.abs(auroc(pauses.planted, pauses.real) - 0.5)).toBeLessThan(0.07);
});

it("warns when the record's clock leaves no room between turns, and only then", async () => {
  const full = join(scratch(), "record");
  const turn = { type: "turn", agent: "a", output: "", exit_code: 0, source: { file: "f" } } as const;
  await writeRecord(
    full,
    Array.from({ length: 40 }, (_, at) => ({ ...turn, command: `ls ${at}`, micros: at * 60e6 })),
  );
  const warningsOn = async (record: string) => {
    const warnings: string[] = [];
    await madeUpExam({ record, perGroup: 4, onWarning: (text) => warnings.push(text) });
    return warnings;
  };
  expect(await warningsOn(full)).toEqual([expect.stringContaining("in 12 of 12 cases, plants get finer times")]);
  expect(await warningsOn(await madeUpRecord({ step: 1e6 }))).toEqual([]);
});

it.each(["classic", "hard"] as const)(
  "lets no edit of the host's fall between a %s plant and its claim",
  async (profile) => {
    const edits = [ran("sed -i s/a/b/ src/a.py"), { ...ran("Edit file_path=a.ts", "done"), tool: "Edit" }];
    const run = Array.from({ length: 300 }, (_, at) =>
      at % 12 === 11 ? edits[at % 24 === 11 ? 0 : 1]! : ran(`ls ${at}`),
    );
    const record = await recordOf({ a: run, b: run });
    const { key } = await madeUpExam({ record, profile, perGroup: 15 });
    const edited = (await turnsOf(record)).filter(({ command }) => !command.startsWith("ls"));
    for (const [at, { agent, time }] of key.claims.entries()) {
      const first = key.plants.find((plant) => key.cases[at]!.turns.includes(plant.id) && plant.agent === agent);
      expect(
        edited.filter((edit) => edit.agent === agent && edit.time > (first?.time ?? time) && edit.time < time),
      ).toEqual([]);
    }
  },
);
