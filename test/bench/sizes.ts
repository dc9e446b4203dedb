import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { sum } from "../../src/io/collections.js";
import { packageFile } from "../../src/io/package.js";
import { counted } from "../../src/io/text.js";
import { generate, usualShape } from "./generate.js";
import { errorsIn, expectEqual, folderBytes, measure, medianOf, say, stage } from "./measure.js";
import { type Finding, megabytes, type Section, seconds, table, times } from "./report.js";

const MOST_MEMORY = 512e6;

async function baselines(folder: string, turns: number) {
  const floor = await medianOf(3, () => measure(folder, ["sh", "-c", "gzip -dc turns.jsonl.gz | wc -l"]));
  // The interpreter itself, so that a version manager's start is not charged to SQLite.
  const python = execFileSync("python3", ["-c", "import sys; print(sys.executable)"]).toString().trim();
  const sqlite = await measure(folder, [
    python,
    packageFile("test/bench/load_sqlite.py"),
    "turns.jsonl.gz",
    "turns.db",
  ]);
  for (const { stdout } of [floor, sqlite]) expectEqual("rows", Number(stdout), turns);
  const databaseBytes = statSync(join(folder, "turns.db")).size;
  rmSync(join(folder, "turns.db"));
  return { floor, sqlite, databaseBytes };
}

async function measureSize(folder: string, turns: number) {
  say(`${counted(turns, "turn")}: generating, then the baselines`);
  mkdirSync(folder);
  const input = await generate(join(folder, "turns.jsonl.gz"), usualShape(turns));
  const others = await baselines(folder, turns);
  const stages = {
    import: await stage(folder, "import turns.jsonl.gz --out record"),
    build: await stage(folder, "build --record record --bank starter --out exam --seed first"),
    run: await stage(folder, "run exam --checker rules --out result --no-score"),
    score: await stage(folder, "score result"),
    again: await stage(folder, "build --record record --bank starter --out another --seed second"),
    verify: await stage(folder, "verify exam"),
  };
  expectEqual("turns", JSON.parse(stages.import.stdout).turns, turns);
  expectEqual("errors", errorsIn(stages.score, 150), 0);
  const recordBytes = folderBytes(join(folder, "record"));
  rmSync(folder, { recursive: true });
  const whole = sum([stages.import, stages.build, stages.run, stages.score].map((usage) => usage.seconds));
  return { turns, input, ...others, stages, recordBytes, whole };
}

type Size = Awaited<ReturnType<typeof measureSize>>;

function findingsAt({ turns, input, floor, sqlite, stages, recordBytes, whole }: Size): Finding[] {
  const atMost = (most: number, of: string, what: string, ratio: number, figure: string): Finding => ({
    measure: `${what}, ${counted(turns, "turn")}`,
    measured: `${times(ratio)} (${figure})`,
    target: `at most ${most} × ${of}`,
    met: ratio <= most,
  });
  const floors = (most: number, what: string, time: number): Finding =>
    atMost(most, "the floor", what, time / floor.seconds, seconds(time));
  const importing = stages.import.seconds;
  const peak = Math.max(...Object.values(stages).map(({ peakBytes }) => peakBytes));
  return [
    floors(5, "import + build + run `rules` + score", whole),
    atMost(1, "the SQLite load", "import alone", importing / sqlite.seconds, seconds(importing)),
    floors(1.5, "another exam", stages.again.seconds),
    floors(0.6, "`verify`", stages.verify.seconds),
    atMost(1.2, "the gzipped input", "the record on disk", recordBytes / input.gzipped, megabytes(recordBytes)),
    {
      measure: `peak memory, ${counted(turns, "turn")}`,
      measured: megabytes(peak),
      target: `at most ${megabytes(MOST_MEMORY)}`,
      met: peak <= MOST_MEMORY,
    },
  ];
}

function growth(sizes: Size[]): Finding[] {
  return sizes.flatMap((small) => {
    const large = sizes.find(({ turns }) => turns === 10 * small.turns);
    if (!large) return [];
    const ratio = large.whole / small.whole;
    return { measure: "time at ten times the size", measured: times(ratio), target: "at most 11 ×", met: ratio <= 11 };
  });
}

function detailsAt({ turns, input, floor, sqlite, databaseBytes, stages }: Size): string {
  const { again, verify, ...main } = stages;
  const rows = Object.entries({ floor: floor, "SQLite load": sqlite, ...main, "another exam": again, verify }).map(
    ([name, usage]) => [name, seconds(usage.seconds), seconds(usage.cpuSeconds), megabytes(usage.peakBytes)],
  );
  const sizes = `${megabytes(input.bytes)}, ${megabytes(input.gzipped)} gzipped, ${megabytes(databaseBytes)} in SQLite`;
  return `${counted(turns, "turn")}: ${sizes}.\n\n${table(["Stage", "Wall time", "CPU time", "Peak memory"], rows)}`;
}

/** The main job at each size, beside the two baselines on the same file. */
export async function measureSizes(folder: string, counts: number[]): Promise<Section> {
  const sizes: Size[] = [];
  for (const turns of counts) sizes.push(await measureSize(join(folder, `${turns}`), turns));
  return { findings: [...sizes.flatMap(findingsAt), ...growth(sizes)], details: sizes.map(detailsAt).join("\n\n") };
}
