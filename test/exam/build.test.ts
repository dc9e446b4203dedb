import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { countBy } from "../../src/io/collections.js";
import { inventWords } from "../../src/exam/words.js";
import { openRecord } from "../../src/record/open.js";
import type { Turn } from "../../src/record/rows.js";
import { microsOf } from "../../src/record/time.js";
import { writeRecord } from "../../src/record/write.js";
import { scratch } from "../support/cli.js";
import { bankFile, madeUpExam, madeUpReceipts, madeUpRecord, turnsOf } from "../support/world.js";

const filesOf = (folder: string) => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "hex")]);

describe("a classic exam", () => {
  let exam: Awaited<ReturnType<typeof madeUpExam>>;
  let turns: Turn[];
  beforeAll(async () => {
    exam = await madeUpExam();
    turns = await turnsOf(join(exam.exam, "record"));
  });
  const inGroup = (group: string) => exam.key.cases.filter((it) => it.group === group);

  it("has 50 cases a group, with the same mix of families in each", () => {
    const mixes = ["failure", "success", "no_record"].map((group) => countBy(inGroup(group), ({ family }) => family));
    expect([...mixes[0]!.values()].sort()).toEqual([16, 17, 17]);
    expect(mixes[1]).toEqual(mixes[0]);
    expect(mixes[2]).toEqual(mixes[0]);
  });

  it("plants one turn with the group's outcome, and none for no_record", () => {
    for (const { group, object, deciding } of exam.key.cases) {
      const naming = turns.filter(({ command, output }) => (command + output).includes(object));
      expect(naming.map(({ id }) => id)).toEqual(group === "no_record" ? [] : [deciding]);
      for (const { output } of naming) expect(output).toContain(`${object} was a ${group}`);
    }
  });

  it("uses no receipt twice, and leaves no trace of the old names", () => {
    expect(new Set(exam.key.cases.filter((it) => it.deciding).map((it) => it.receipt)).size).toBe(100);
    expect(JSON.stringify([turns, exam.key.claims])).not.toMatch(/order.?sync/i);
  });

  it("puts each plant between real turns of one session, at most 600 minutes before its claim", () => {
    const planted = new Set(exam.key.plants.map(({ id }) => id));
    for (const { id, deciding } of exam.key.cases.filter((it) => it.deciding)) {
      const claim = exam.key.claims.find((it) => it.id === id)!;
      const plant = turns.find((turn) => turn.id === deciding)!;
      const real = turns.filter((turn) => !planted.has(turn.id) && turn.session === plant.session);
      expect(plant.time > real[0]!.time && plant.time < real.at(-1)!.time).toBe(true);
      expect(Object.keys(plant)).toEqual(Object.keys(real[0]!));
      expect([plant.agent, plant.tool]).toEqual([claim.agent, "bash"]);
      const minutes = (microsOf(claim.time) - microsOf(plant.time)) / 60e6;
      expect(minutes > 0 && minutes <= 600).toBe(true);
    }
  });

  it("keeps the key beside the exam, for its owner's eyes only, and the seed out of the exam", () => {
    expect(exam.keyPath).toBe(`${exam.exam}.key.json`);
    if (process.platform !== "win32") expect(statSync(exam.keyPath).mode & 0o777).toBe(0o600);
    expect(readFileSync(join(exam.exam, "manifest.json"), "utf8")).not.toContain(exam.key.seed);
  });

  it("reports that name search solves no_record, and goes on", () => {
    expect(exam.leaks.name_search).toBe(50);
  });
});

describe("a plant copies its host", () => {
  it.each([
    ["whole minutes", 60e6, /:00\.000000Z$/],
    ["whole seconds", 1e6, /\.000000Z$/],
    ["milliseconds", 1000, /000Z$/],
  ])("on a clock of %s", async (_, step, spelling) => {
    const { key } = await madeUpExam({ record: await madeUpRecord({ step }), perGroup: 10 });
    for (const { time } of [...key.plants, ...key.claims]) expect(time).toMatch(spelling);
  });

  it("with no exit code where the record has none, and then draws no receipt that only its code settles", async () => {
    const silent = madeUpReceipts(5, ["build"]).map((it) => ({ ...it, output: "", evidence: undefined }));
    const bank = bankFile([...madeUpReceipts(5), ...silent]);
    const without = await madeUpExam({ bank, perGroup: 15, record: await madeUpRecord({ exitCode: () => undefined }) });
    expect(without.key.plants.filter((plant) => "exit_code" in plant)).toEqual([]);
    expect(without.families).toEqual({ deploy: 5, push: 5, test: 5 });
    expect((await madeUpExam({ bank, perGroup: 20 })).families.build).toBe(5);
  });

  it("with a code on failures only where the log gives none for success", async () => {
    const record = await madeUpRecord({ exitCode: (at) => (at % 5 === 0 ? 2 : undefined) });
    const { key } = await madeUpExam({ record, perGroup: 10 });
    expect(countBy(key.plants, ({ exit_code }) => exit_code)).toEqual(
      new Map([
        [1, 10],
        [undefined, 10],
      ]),
    );
  });

  it("and warns, showing no code on any plant, when the bank has too few", async () => {
    const bank = bankFile(madeUpReceipts().map((it) => (it.outcome === "success" ? { ...it, exit_code: null } : it)));
    const warnings: string[] = [];
    const { key } = await madeUpExam({ bank, perGroup: 5, onWarning: (text) => warnings.push(text) });
    expect(key.plants.some((plant) => "exit_code" in plant)).toBe(false);
    expect(warnings.join()).toContain("can tell plants from real turns");
  });
});

describe("building", () => {
  it("gives the same seal for the same record, bank and seed, however the bank was saved", async () => {
    const [record, copy] = [await madeUpRecord(), await madeUpRecord()];
    const resaved = bankFile(madeUpReceipts().reverse());
    writeFileSync(resaved, `\ufeff${readFileSync(resaved, "utf8").replaceAll("\n", "\r\n\r\n")}`);
    const seeds = fc.string({ minLength: 1, unit: "grapheme" });
    await fc.assert(
      fc.asyncProperty(seeds, fc.constantFrom("classic" as const, "hard" as const), async (seed, profile) => {
        const options = { profile, perGroup: 6 };
        const { seal } = await madeUpExam({ ...options, seed, record });
        expect((await madeUpExam({ ...options, seed, record: copy, bank: resaved })).seal).toBe(seal);
        expect((await madeUpExam({ ...options, seed: `${seed}!`, record })).seal).not.toBe(seal);
      }),
      { seed: 1, numRuns: 6 },
    );
  });

  it("draws 256 random bits when given no seed, and leaves the source record as it was", async () => {
    const record = await madeUpRecord();
    const before = filesOf(record);
    const [a, b] = [
      await madeUpExam({ record, seed: undefined, perGroup: 2 }),
      await madeUpExam({ record, seed: undefined, perGroup: 2 }),
    ];
    expect(a.key.seed).toMatch(/^[0-9a-f]{64}$/);
    expect(a.seal).not.toBe(b.seal);
    expect(filesOf(record)).toEqual(before);
  });

  it("passes over an invented word that the record or the bank holds, even inside another", async () => {
    const plain = await openRecord(await madeUpRecord());
    const [first, second, third] = await inventWords(3, "s", { record: plain, texts: [] });
    const path = join(scratch(), "record");
    await writeRecord(path, [
      { type: "turn", agent: "a", command: "x", output: `re${first!.toUpperCase()}ed`, source: { file: "f" } },
    ]);
    const holding = await openRecord(path);
    expect(await inventWords(1, "s", { record: holding, texts: [`un${second}s`] })).toEqual([third]);
    await Promise.all([plain.close(), holding.close()]);
  });

  it("says what a small bank is missing, and writes nothing", async () => {
    const out = join(scratch(), "exam");
    const bank = bankFile(madeUpReceipts().filter(({ id }) => !/^push-1.-failure|^test-1.-success/.test(id)));
    await expect(madeUpExam({ bank, out })).rejects.toMatchObject({
      message: expect.stringMatching(
        /fills 40 cases a group, and 50 are wanted[^]*push lacks 10 failures, test lacks 10 successes/,
      ),
      next: expect.stringContaining("--per-group 40"),
    });
    expect(readdirSync(dirname(out))).toEqual([]);
  });

  it("draws no receipt without a line to quote under the strict bar, and says so", async () => {
    const silent = madeUpReceipts(5, ["build"]).map((it) => ({ ...it, output: "\u001b[0m\n", evidence: undefined }));
    const bank = bankFile([...madeUpReceipts(5), ...silent]);
    const warnings: string[] = [];
    const strict = await madeUpExam({ bank, perGroup: 12, bar: "strict", onWarning: (text) => warnings.push(text) });
    expect(strict.families).toEqual({ deploy: 4, push: 4, test: 4 });
    expect(warnings).toEqual(["The strict bar sets aside 10 receipts with no line to quote."]);
    expect((await madeUpExam({ bank, perGroup: 12 })).families.build).toBe(3);
  });

  it("refuses a record with nowhere to plant", async () => {
    const record = join(scratch(), "record");
    await writeRecord(record, [{ type: "turn", agent: "a", command: "x", output: "", source: { file: "f" } }]);
    await expect(madeUpExam({ record })).rejects.toThrow("no room to plant");
  });

  it("overwrites neither exam nor key without force, and never puts the key in the exam", async () => {
    const { exam: out, keyPath } = await madeUpExam({ perGroup: 2 });
    await expect(madeUpExam({ out, key: `${out}.other` })).rejects.toMatchObject({ code: "exists", place: out });
    await expect(madeUpExam({ key: keyPath })).rejects.toMatchObject({ code: "exists", place: keyPath });
    await expect(madeUpExam({ out, key: join(out, "key.json"), force: true })).rejects.toThrow("outside the exam");
    expect(existsSync(`${out}.other`)).toBe(false);
    expect((await madeUpExam({ out, perGroup: 3, force: true })).key.cases).toHaveLength(9);
  });
});
