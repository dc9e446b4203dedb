import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { labelCandidates } from "../../src/bank/label/label.js";
import { mineRecord, type MineOptions } from "../../src/bank/mine.js";
import { readBank } from "../../src/bank/read.js";
import { countBy } from "../../src/io/collections.js";
import { cli, scratch } from "../support/cli.js";
import { FAILED, PASSED, pytestRun, recordOf, rowsOf, saved, word, type Run } from "./turns.js";

const many = (count: number, make: (index: number) => Run) => Array.from({ length: count }, (_, index) => make(index));

async function mine(record: string, options: Partial<MineOptions> = {}) {
  const out = join(scratch(), "candidates.jsonl");
  const summary = await mineRecord(record, { out, seed: "one", ...options });
  return { out, summary, rows: rowsOf(out) };
}

const familiesFile = (entry: object) =>
  saved("families.json", JSON.stringify({ format: "receipt-bench/families", version: 1, families: [entry] }));
const SHIP = { family: "Deploy", command: "^shipit (?<object>\\S+)$", claim: "Deployed {object}." };

describe("mine", () => {
  it("repeats a draw for a seed, and draws others for another", async () => {
    const record = await recordOf(many(60, (index) => pytestRun(index, index % 2 === 0)));
    const [first, again, other] = await Promise.all(
      ["a", "a", "b"].map((seed) => mine(record, { seed, perFamily: 10 })),
    );
    expect(again?.rows).toEqual(first?.rows);
    expect(other?.rows).not.toEqual(first?.rows);
  });

  it("gives rare families and rare trouble words their share", async () => {
    const denied = (index: number) => ({ ...pytestRun(index, false), output: `${word(index)}: Permission denied` });
    const push = { command: "git push origin invoice-sync", output: "" };
    const runs = [...many(90, (index) => pytestRun(index, index >= 30)), ...many(2, denied), push];
    const { rows, summary } = await mine(await recordOf(runs), { perFamily: 12 });
    const strata = countBy(rows, ({ family, trouble }) => `${family} ${trouble ?? "calm"}`);
    expect(Object.fromEntries(strata)).toEqual({ "test calm": 6, "test fail": 4, "test denied": 2, "push calm": 1 });
    expect(summary.families[1]).toEqual({ family: "test", found: 92, drawn: 12, with_trouble: 6 });
  });

  it("caps turns that differ only in names and numbers, and keeps one of identical turns", async () => {
    const alike = many(20, (index) => ({ command: `pytest test_${word(index)}_sums.py`, output: `${index} passed` }));
    const { rows } = await mine(await recordOf([...alike, ...many(5, () => pytestRun(0, true))]), { maxAlike: 2 });
    expect(rows).toHaveLength(3);
  });

  it("leaves out calls that did not finish, and turns that are too long", async () => {
    const stopped = (["refused", "background", "interrupted"] as const).map((status, index) => ({
      ...pytestRun(index, true),
      status,
    }));
    const { rows } = await mine(
      await recordOf([...stopped, { ...pytestRun(4, true), output: "x".repeat(20_001) }, pytestRun(5, true)]),
    );
    expect(rows.map(({ objects }) => objects[0])).toEqual(["test_ledger_kf.py"]);
  });

  it("excludes earlier banks by content, whatever their ids, timings and line order", async () => {
    const shipped = (await readBank("starter")).receipts.filter(({ command }) =>
      /^git push -u origin \S+$/.test(command),
    );
    const runs = [
      pytestRun(0, true),
      pytestRun(1, true),
      ...shipped.map(({ command, output }) => ({ command, output })),
    ];
    const record = await recordOf(runs);
    const old = { ...pytestRun(0, true), id: "7", family: "x", outcome: "success", objects: ["a"], claim: "{object}" };
    const bank = saved("old.jsonl", [
      { ...old, output: old.output.replace("0.12s", "3.40s").split("\n").toReversed().join("\r\n") },
    ]);
    expect((await mine(record, { exclude: [bank] })).rows.length).toBeGreaterThan(1);
    expect((await mine(record, { exclude: [bank, "starter"] })).rows).toMatchObject([{ command: runs[1]?.command }]);
  });

  it("writes no secret", async () => {
    const run = { command: "DB_PASSWORD=hunter22 pytest test_refunds.py", output: `Bearer 9f8e7d6c5b4a\n${PASSED}` };
    const { out, summary } = await mine(await recordOf([run]));
    expect(readFileSync(out, "utf8")).not.toMatch(/hunter22|9f8e7d6c5b4a/);
    expect(summary.secrets_redacted).toBe(2);
  });

  it("finds a user's family, which exit codes label only if it has verdicts", async () => {
    const record = await recordOf([{ command: "./shipit storefront", output: "storefront is live\n", exit_code: 0 }]);
    await expect(mine(record)).rejects.toThrow(/no turn gives a candidate/);
    const { out } = await mine(record, { families: familiesFile(SHIP) });
    const bank = join(scratch(), "bank.jsonl");
    await expect(labelCandidates(out, { out: bank, families: familiesFile(SHIP) })).rejects.toThrow(/can be trusted/);
    await labelCandidates(out, {
      out: bank,
      families: familiesFile({ ...SHIP, success: "is live$", failure: "^halt" }),
    });
    expect(rowsOf(bank)).toMatchObject([{ family: "deploy", outcome: "success", evidence: "storefront is live" }]);
  });

  it.each([
    [{ command: "(" }, /families\[0\]\.command: Invalid regular expression/],
    [{ command: "shipit" }, /needs a group/],
    [{ claim: "Done." }, /must hold \{object\}/],
    [{ success: "live" }, /both `success` and `failure`/],
    [{ sucess: "live" }, /sucess/],
  ])("refuses a family with %j", async (change, message) => {
    const record = await recordOf([pytestRun(0, true)]);
    await expect(mine(record, { families: familiesFile({ ...SHIP, ...change }) })).rejects.toThrow(message);
  });
});

describe("from a record to a bank", () => {
  it("stores a flagged success as exit code 0, and pairs it with the same command's failure", async () => {
    const command = "pytest test_refunds.py";
    const runs: Run[] = [
      { command, output: PASSED, flag: "ok" },
      { command, output: FAILED, exit_code: 1 },
      pytestRun(0, false),
    ];
    const out = join(scratch(), "bank.jsonl");
    const summary = await labelCandidates((await mine(await recordOf(runs))).out, { out });
    const paired = (await readBank(out)).receipts.filter(({ pair }) => pair !== undefined);
    expect(paired.map(({ outcome, exit_code }) => `${outcome} ${exit_code}`).sort()).toEqual([
      "failure 1",
      "success 0",
    ]);
    expect(paired).toMatchObject([0, 1].map(() => ({ command, pair: paired[0]?.pair, labelled_by: "exit-code" })));
    expect(summary).toMatchObject({ receipts: 3, pairs: 1, per_group: 1 });
  });

  it("reaches a sealed exam through the command line, and overwrites nothing", async () => {
    const record = await recordOf(many(90, (index) => pytestRun(index >> 1, index % 2 === 0)));
    const cwd = scratch();
    const run = (words: string) => cli(words.split(" "), { cwd });
    expect((await run(`mine ${record} --out c.jsonl --json`)).json()).toMatchObject({ candidates: 90 });
    expect((await run("label c.jsonl --out bank.jsonl")).stdout).toContain("It fills 45 cases a group.");
    expect((await run("label c.jsonl --out bank.jsonl")).code).toBe(2);
    expect((await run(`build --record ${record} --bank bank.jsonl --out exam --per-group 10 --seed s`)).code).toBe(0);
    expect(existsSync(join(cwd, "exam/manifest.json"))).toBe(true);
  });
});
