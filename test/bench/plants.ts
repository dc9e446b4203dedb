// Prints the AUROC with which each feature tells plants from real turns: npx tsx test/bench/plants.ts RECORD
import { join } from "node:path";
import { required } from "../../src/io/errors.js";
import { readJson } from "../../src/io/json.js";
import { withScratch } from "../../src/io/scratch.js";
import { buildExam } from "../../src/exam/build.js";
import { Key } from "../../src/formats/key.js";
import { openRecord } from "../../src/record/open.js";
import type { Turn } from "../../src/record/rows.js";
import { microsOf } from "../../src/record/time.js";
import { auroc } from "../../src/score/stats/ranking.js";
import type { Profile } from "../../src/formats/manifest.js";

type Neighbours = [previous: Turn, turn: Turn, next: Turn];

const pause = (from: Turn, to: Turn): number => microsOf(to.time) - microsOf(from.time);

const FEATURES: Record<string, (turns: Neighbours) => number> = {
  "pause before": ([previous, turn]) => pause(previous, turn),
  "pause after": ([, turn, next]) => pause(turn, next),
  "shorter pause": ([previous, turn, next]) => Math.min(pause(previous, turn), pause(turn, next)),
  "time's precision": ([, { time }]) => /0*(?=Z)/.exec(time)?.[0].length ?? 0,
  id: ([, { id }]) => parseInt(id.slice(1, 7), 16),
};

/** The hosts' turns that lie inside a session, from four exams. */
async function sample(
  record: string,
  profile: Profile,
  out: string,
): Promise<Record<"planted" | "real", Neighbours[]>> {
  const found: Record<"planted" | "real", Neighbours[]> = { planted: [], real: [] };
  for (const seed of ["1", "2", "3", "4"]) {
    const { key } = await buildExam({ record, bank: "starter", profile, seed, out, force: true });
    const { plants } = await readJson(key, Key);
    const planted = new Set(plants.map(({ id }) => id));
    const exam = await openRecord(join(out, "record"));
    for (const agent of new Set(plants.map((plant) => plant.agent))) {
      const turns: Turn[] = [];
      for await (const turn of exam.turns({ agent })) turns.push(turn);
      for (const [at, turn] of turns.entries()) {
        const [previous, next] = [turns[at - 1], turns[at + 1]];
        if (!previous || !next || previous.session !== turn.session || next.session !== turn.session) continue;
        found[planted.has(turn.id) ? "planted" : "real"].push([previous, turn, next]);
      }
    }
    await exam.close();
  }
  return found;
}

for (const profile of ["classic", "hard"] as const) {
  const record = required(process.argv[2], "record");
  const { planted, real } = await withScratch((scratch) => sample(record, profile, join(scratch, "exam")));
  const areas = Object.entries(FEATURES).map(
    ([name, of]) => `${name} ${auroc(planted.map(of), real.map(of)).toFixed(2)}`,
  );
  process.stdout.write(`${profile}: ${areas.join(", ")}\n`);
}
