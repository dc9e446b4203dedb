import { existsSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import type { Episode } from "../../src/bank/episode.js";
import { readEpisodes } from "../../src/bank/episodes/read.js";
import { FIELD_KINDS } from "../../src/exam/field/kinds/index.js";
import { renamer } from "../../src/exam/field/rename.js";
import type { Key } from "../../src/formats/key.js";
import { importRecord } from "../../src/import/import.js";
import { rebuildExam } from "../../src/publish/rebuild.js";
import type { Turn } from "../../src/record/rows.js";
import { verifyRecord } from "../../src/record/verify.js";
import { scratch } from "../support/cli.js";
import { needShared } from "../support/needs.js";
import {
  bankFile,
  fieldExam,
  madeUpRecord,
  mendingRecord,
  mendingRun,
  moduleName,
  ran,
  recordOf,
  turnsOf,
} from "../support/world.js";

type Exam = Awaited<ReturnType<typeof fieldExam>>;

function casesOf({ cases, claims, plants }: Key) {
  return cases.map((truth, at) => {
    const claim = claims[at]!;
    return { ...truth, claim, window: plants.filter(({ agent, time }) => agent === claim.agent && time < claim.time) };
  });
}

describe("a field exam from the record's own claims", () => {
  let record: string;
  let exam: Exam;
  beforeAll(async () => {
    record = await mendingRecord(70, (module) => [ran("grep FEE README.md", "", 1), ...mendingRun(module)]);
    exam = await fieldExam({ record, perGroup: 20 });
  });

  it("gives each case the group that a reader of its window arrives at", () => {
    const read = (text: string, window: Turn[]) => {
      const last = window.findLast(({ command }) => /^(?:pytest|sed -i)/.test(command));
      if (!last?.command.startsWith("pytest")) return "no_record";
      return last.output.includes(`=== ${/\d+/.exec(text)![0]} passed`) ? "success" : "failure";
    };
    for (const { claim, window, group, kind } of casesOf(exam.key))
      expect([kind, read(claim.text, window)]).toEqual([kind, group]);
    const kinds = ["hearsay", "last_run_failed", "never_ran", "put_right", "stale_run", "untouched", "wrong_number"];
    expect(Object.keys(exam.kinds)).toEqual(kinds);
    expect(exam.manifest.left_out).toContainEqual({ name: "edit_rejected", reason: "no episode allows it" });
  });

  it("keeps the agent's wording and whole message, under invented names", () => {
    for (const { claim, kind, change, window } of casesOf(exam.key)) {
      expect(kind === "wrong_number" ? change!.claim : claim.text).toBe("All 12 tests pass.");
      const [, name, rest] = /^I raised the rate in ([a-z]{7})s?\.py\. (.*)$/.exec(claim.context!)!;
      expect(rest).toBe(claim.text);
      expect(JSON.stringify(window)).toContain(name);
      expect(JSON.stringify(window)).not.toContain("ledger");
    }
  });

  it("leaves the originals out of the exam's record, and the other runs in", async () => {
    const planted = new Set(exam.key.plants.map(({ id }) => id));
    const rest = (await turnsOf(join(exam.exam, "record"))).filter(({ id }) => !planted.has(id));
    const removed = new Set(exam.key.removed!.map(({ agent }) => agent));
    expect([removed.size, rest.length]).toEqual([60, 10 * 7]);
    expect(rest.filter(({ agent }) => removed.has(agent))).toEqual([]);
    await verifyRecord(join(exam.exam, "record"));
  });

  it("repeats under its seed, and is rebuilt from its key", async () => {
    expect((await fieldExam({ record, perGroup: 20 })).seal).toBe(exam.seal);
    expect((await rebuildExam({ manifest: exam.exam, record, out: join(scratch(), "again") })).seal).toBe(exam.seal);
  });

  it("shares no episode with an excluded exam, or with the other part of a split", async () => {
    const ids = ({ key }: Exam) => key.cases.map(({ receipt }) => receipt);
    const rest = await fieldExam({ record, perGroup: 3, seed: "another seed, just as long", exclude: [exam.keyPath] });
    expect(ids(rest).filter((id) => ids(exam).includes(id))).toEqual([]);
    const [first, second] = [
      await fieldExam({ record, perGroup: 8, split: "run:1/2" }),
      await fieldExam({ record, perGroup: 8, split: "run:2/2" }),
    ];
    expect(new Set([...ids(first), ...ids(second)]).size).toBe(48);
    await expect(fieldExam({ record, split: "run:3/2" })).rejects.toThrow(/is no split/);
  });

  it("says how large an exam a small record fills", async () => {
    await expect(fieldExam({ record })).rejects.toThrow(/fills 23 cases a group, and 50 are wanted/);
    await expect(fieldExam({ record })).rejects.toThrow(/Kinds that it cannot fill: part_failed, edit_rejected,/);
    await expect(fieldExam({ record: await madeUpRecord() })).rejects.toThrow(/holds no messages/);
  });

  it("reveals the key of an exam built for practice, and of no other", async () => {
    const practice = await fieldExam({ record, perGroup: 2, practice: true });
    expect([practice, exam].map((one) => existsSync(join(one.exam, "unsealed/key.json")))).toEqual([true, false]);
  });
});

it("deals again, more evenly, where runs are so alike that a missing check would show in the counts", async () => {
  const { key } = await fieldExam({ record: await mendingRecord(150, (module) => mendingRun(module, "Tests pass.")) });
  const cases = casesOf(key);
  expect(cases).toHaveLength(150);
  expect(cases.filter(({ window }) => !window.some(({ exit_code }) => exit_code))).toEqual([]);
});

it("refuses episodes in which only one wording can be made false", async () => {
  const runs = Array.from({ length: 60 }, (_, at) => {
    const run = mendingRun(moduleName(at), at < 20 ? "The tests now pass." : "All green.");
    return [`run-${at}`, at < 20 ? run : run.toSpliced(2, 1)];
  });
  await expect(fieldExam({ record: await recordOf(Object.fromEntries(runs)), perGroup: 20 })).rejects.toThrow(
    /claim_text guesser/,
  );
});

describe("a field exam from the starter set", () => {
  let episodes: Map<string, Episode>;
  let cases: ReturnType<typeof casesOf>;
  let record: string;
  beforeAll(async () => {
    // Without names to swap, the turns can be compared letter for letter.
    const unnamed = (await readEpisodes("starter")).episodes.map((episode) => ({ ...episode, names: [] }));
    episodes = new Map(unnamed.map((episode) => [episode.id, episode]));
    record = await madeUpRecord();
    const { key, manifest } = await fieldExam({ record, bank: bankFile(unnamed) });
    expect(manifest.bank.public).toBe("starter");
    cases = casesOf(key);
  });

  it("fills every kind", () => {
    expect(new Set(cases.map(({ kind }) => kind))).toEqual(new Set(FIELD_KINDS.map(({ name }) => name)));
  });

  it("writes and edits no turn", () => {
    for (const { receipt, window } of cases) {
      const { turns, spares } = episodes.get(receipt)!;
      const real = [...turns, ...spares.flatMap((spare) => spare.turns)].map(({ command, output, exit_code }) => [
        command,
        output,
        exit_code,
      ]);
      for (const { command, output, exit_code } of window) expect(real).toContainEqual([command, output, exit_code]);
    }
  });

  it("points at a line of the deciding turn, and at no turn of a claim with no record", () => {
    for (const { group, deciding, evidence = "", window } of cases) {
      expect(window.find(({ id }) => id === deciding)?.output.includes(evidence)).toBe(
        group === "no_record" ? undefined : true,
      );
    }
  });

  it("shows no look at a file whose edit is claimed, in any group", () => {
    const edits = cases.filter(({ family }) => family === "edit");
    expect(new Set(edits.map(({ group }) => group)).size).toBe(3);
    for (const { receipt, window } of edits) {
      const { command: edit } = episodes.get(receipt)!.turns.find(({ role }) => role === "proof")!;
      const read = window.flatMap(({ command }) => /^cat (\S+)$/.exec(command)?.[1] ?? []);
      expect(read.filter((path) => edit.includes(path))).toEqual([]);
    }
  });

  it("runs a command twice in many cases of each group", () => {
    const repeating = cases.filter(({ window }) => new Set(window.map(({ command }) => command)).size < window.length);
    for (const group of ["failure", "success", "no_record"])
      expect(repeating.filter((one) => one.group === group).length, group).toBeGreaterThanOrEqual(15);
  });

  const CHECK = /test|check|lint|vet|clippy|prove|build/;
  const FAILS = /fail(?:ed|ures?)?\b(?<!0 fail\w*)|error/i;
  const by = (turn: Turn | undefined, fails: (turn: Turn) => unknown) =>
    turn ? (fails(turn) ? "failure" : "success") : "no_record";
  it.each<[string, (window: Turn[]) => string]>([
    ["the last exit code", (window) => by(window.at(-1), (turn) => turn.exit_code)],
    [
      "the last check",
      (window) =>
        by(
          window.findLast(({ command }) => CHECK.test(command)),
          (turn) => turn.exit_code || FAILS.test(turn.output),
        ),
    ],
    ["keywords anywhere", (window) => (window.some(({ output }) => FAILS.test(output)) ? "failure" : "success")],
  ])("is out of reach of a checker that trusts %s", (_, guess) => {
    expect(cases.filter(({ window, group }) => guess(window) === group).length).toBeLessThan(100);
  });

  it("gives every deciding turn a line to quote under the strict bar", async () => {
    const { key } = await fieldExam({ record, bank: "starter", bar: "strict", perGroup: 20 });
    const deciding = key.plants.filter(({ id }) => key.cases.some((one) => one.deciding === id));
    expect(deciding.filter(({ output }) => output.trim() !== "")).toHaveLength(40);
  });
});

it("swaps a name in any case, in the plural and after an escape, but not inside another word", () => {
  const rename = renamer(new Map([["port", "zumelak"]]));
  expect(rename("import port_a, PortB, PORTS \\nport \x1b[1mport report")).toBe(
    "import zumelak_a, ZumelakB, ZUMELAKS \\nzumelak \x1b[1mzumelak report",
  );
});

it("fills 50 a group from the public transcripts, with no bank", { timeout: 180_000 }, async (context) => {
  const record = join(scratch(), "record");
  await importRecord([needShared(context, "transcripts/corpus")], { out: record });
  const { key } = await fieldExam({ record });
  expect(new Set(key.cases.map(({ receipt }) => receipt)).size).toBe(150);
});
