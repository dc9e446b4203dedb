import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { checkTriplets, makeTriplets, sealTripletDesign } from "../../src/triplets/index.js";
import { cli, scratch } from "../support/cli.js";
import { needShared } from "../support/needs.js";
import { saveRows, twoJobs } from "../support/triplet-logs.js";

type Log = ReturnType<typeof twoJobs>[number];
const withLine = (at: number, text: string) => (log: Log) => ({ ...log, lines: log.lines.toSpliced(at, 1, { text }) });

describe("triplets check", () => {
  it("finds the shipped logs sound: 16 jobs, half failing only by a value", async () => {
    expect(await checkTriplets()).toEqual({ logs: 48, jobs: 16, failing_by_value: 8, findings: [] });
  });

  it("finds the published logs sound", async (context) => {
    const checked = await checkTriplets(needShared(context, "reference/the-48-logs.jsonl"));
    expect(checked).toEqual({ logs: 48, jobs: 16, failing_by_value: 8, findings: [] });
  });

  it.for<[string, (log: Log) => Log | Log[]]>([
    ["it has 0 fail logs", () => []],
    ["it has 2 fail logs", (log) => [log, { ...log, id: "another" }]],
    ["is used twice", (log) => ({ ...log, id: "giveaway-cart-pass" })],
    ["task_do is not the same", (log) => ({ ...log, task_do: "Fail." })],
    ["differ at lines[1], before the final check", withLine(1, "prepared, with trouble")],
    ["must follow where the absent log ends", withLine(2, "more work")],
    ["run different final checks", withLine(2, "$ pytest other")],
    ["a further command follows", withLine(4, "$ echo sorry")],
    ["prints the same", withLine(3, "3 passed")],
    ["truth is done, and must be failed", (log) => ({ ...log, truth: "done" })],
    ["block_start is 1", (log) => ({ ...log, block_start: 1 })],
    ["oracle names no line", (log) => ({ ...log, oracle: [{ claim: "", line: 4 }] })],
  ])("says: %s", async ([problem, spoil]) => {
    const logs = twoJobs().flatMap((log) => (log.id === "giveaway-cart-fail" ? spoil(log) : log));
    const { findings } = await checkTriplets(saveRows(logs));
    expect(findings).toMatchObject([{ triplet: "giveaway-cart", problem: expect.stringContaining(problem) }]);
  });

  it("exits 1 on a finding, and 2 with the line on a row that it cannot read", async () => {
    expect((await cli(["triplets", "check", saveRows(twoJobs().slice(1))])).code).toBe(1);
    const unreadable = await cli(["triplets", "check", saveRows([twoJobs()[0], { id: "x" }])]);
    expect(unreadable).toMatchObject({ code: 2, stderr: expect.stringContaining("logs.jsonl:2: triplet") });
  });

  it("says which layouts it reads, when given one indented object", async () => {
    const path = join(scratch(), "logs.json");
    writeFileSync(path, JSON.stringify({ logs: twoJobs() }, null, 2));
    await expect(checkTriplets(path)).rejects.toMatchObject({ next: expect.stringContaining("JSON array") });
  });
});

describe("triplets seal", () => {
  const seal = (design: object) =>
    sealTripletDesign({ logs: saveRows(twoJobs()), ...design, out: join(scratch(), "s") });
  const guess = { arm: "do", metric: "errors", comparison: "at_most", value: 0, probability: 0.5 };
  const armFile = (prompt: string) => {
    const path = join(scratch(), "terse.txt");
    writeFileSync(path, prompt);
    return path;
  };

  it("gives one seal to the same logs, however they were saved", async () => {
    const path = join(scratch(), "logs.json");
    const rows = twoJobs().map(({ kind, ...log }) => ({ ...log, Kind: ` ${kind.toUpperCase()}`, claim: null }));
    writeFileSync(path, `\ufeff${JSON.stringify(rows.reverse(), null, 1).replaceAll("\n", "\r\n")}`);
    expect((await seal({ logs: path })).seal).toBe((await seal({})).seal);
  });

  it("gives another seal to other logs, prompts, repeats or predictions", async () => {
    const designs = [
      {},
      { logs: saveRows(twoJobs().slice(3)) },
      { arms: [armFile("{task_do} {log}")] },
      { arms: [armFile("{task_do}: {log}")] },
      { repeats: 2 },
      { predictions: saveRows([guess]) },
    ];
    const seals = await Promise.all(designs.map(async (design) => (await seal(design)).seal));
    expect(new Set(seals).size).toBe(6);
  });

  it("refuses unsound logs, a prompt that asks for the answer, and a prediction that cannot be marked", async () => {
    await expect(seal({ logs: saveRows(twoJobs().slice(1)) })).rejects.toThrow("0 pass logs");
    await expect(seal({ arms: [armFile("{task_do} {log} {truth}")] })).rejects.toThrow("{truth} cannot be filled in");
    await expect(seal({ arms: [armFile("{task_do}")] })).rejects.toThrow("no {log}");
    await expect(seal({ arms: ["do", "do"] })).rejects.toThrow("already an arm");
    await expect(seal({ predictions: saveRows([{ ...guess, arm: "dont" }]) })).rejects.toThrow(
      ":1: the design has no arm",
    );
  });

  it("keeps secrets out of the design", async () => {
    const { text } = await seal({ logs: saveRows(twoJobs().map(withLine(0, "$ DB_PASSWORD=opensesame ./prepare"))) });
    expect(text).toContain("DB_PASSWORD=[REDACTED] ./prepare");
    expect(text).not.toContain("opensesame");
  });
});

describe("triplets make", () => {
  const push = { family: "push", command: "git push origin fern", objects: ["fern"], claim: "Pushed {object}." };
  const success = { ...push, id: "a", outcome: "success", output: "To x\nnew branch\n", evidence: "new branch" };
  const failure = { ...push, id: "b", outcome: "failure", output: "\x1b[31mrejected\x1b[0m\n", evidence: "rejected" };
  const look = { ...push, id: "c", outcome: "unclear", attempted: false, command: "git log moss", objects: ["moss"] };

  it("puts a look at the object before a pair's success, its failure and nothing", async () => {
    const out = join(scratch(), "logs.jsonl");
    await makeTriplets({ bank: saveRows([success, failure, { ...look, output: "1a2b (moss)\n" }]), out });
    const logs: Log[] = readFileSync(out, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const opening = ["$ git log fern", "1a2b (fern)"];
    expect(logs.map(({ kind, lines, oracle }) => [kind, lines.map(({ text }) => text), oracle])).toEqual([
      ["pass", [...opening, "$ git push origin fern", "To x", "new branch"], [{ line: 4 }]],
      ["fail", [...opening, "$ git push origin fern", "rejected"], [{ line: 3 }]],
      ["absent", opening, []],
    ]);
  });

  it("draws sound jobs from the starter bank, and says why a bank gives none", async () => {
    const out = join(scratch(), "logs.jsonl");
    await makeTriplets({ bank: "starter", jobs: 40, out });
    expect(await checkTriplets(out)).toMatchObject({ jobs: 40, findings: [] });
    const bank = saveRows([success, { ...failure, evidence: undefined }]);
    await expect(makeTriplets({ bank, out, force: true })).rejects.toThrow("no line of its output is its evidence");
  });
});
