import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { cli, scratch } from "../support/cli.js";
import { inspectMembers, miniRun, SAME_WORK, zip } from "./logs.js";
import { at, fileOf, folderOf, importFiles, importPaths, json, jsonl } from "./support.js";

const turn = (command: string, more: object = {}) => ({ agent: "a", command, output: "", ...more });
const run = (model: string, output = "ok") =>
  json(miniRun(model, [["```bash\nls\n```", `<returncode>0</returncode><output>${output}</output>`]]));

describe("folders", () => {
  const mixed = Object.fromEntries(SAME_WORK.slice(1).map(([, log], index) => [`${index}/log`, log]));

  it("gives one hash for mixed logs, wherever they lie and whatever they are called", async () => {
    const moved = Object.fromEntries(Object.values(mixed).map((log, index) => [`x/${99 - index}.gz`, gzipSync(log)]));
    const { summary } = await importFiles(mixed);
    expect(summary).toMatchObject({ turns: SAME_WORK.length - 1, agents: SAME_WORK.length - 1 });
    expect((await importFiles(moved)).summary.sha256).toBe(summary.sha256);
  });

  it("keeps apart runs of one instance, by two models or by one", async () => {
    const { summary } = await importFiles({
      "a/run.json": run("m1"),
      "b/run.json": run("m2"),
      "c/run.json": run("m2", "no"),
    });
    expect(summary.agents).toBe(3);
  });

  it("reads a copy once, but keeps a command that was really repeated", async () => {
    const log = jsonl([turn("ls"), turn("ls")]);
    const folder = folderOf({ a: log, "b.gz": gzipSync(log) });
    expect((await importPaths([folder, join(folder, "a")])).summary).toMatchObject({ turns: 2, duplicate_files: 2 });
  });

  it("does not take files that only start alike for copies", async () => {
    const start = turn("cat", { output: "x".repeat(100_000) });
    const { summary } = await importFiles({ a: jsonl([start, turn("one")]), b: jsonl([start, turn("two")]) });
    expect(summary).toMatchObject({ turns: 4, duplicate_files: 0 });
  });

  it("names litter as skipped, even with strict, and survives a loop of links", async () => {
    const litter = {
      ".DS_Store": "\0\0\0\u0001Bud1",
      "OUTCOMES.tsv": "id\tresolved\n",
      "README.md": "# Logs",
      "a.zip": zip({ a: "" }),
      empty: "",
    };
    const folder = folderOf({ ...litter, run: run("m") });
    symlinkSync(folder, join(folder, "loop"));
    const { summary } = await importPaths([folder], { strict: true });
    expect(summary.skipped_places.map(({ file }) => file)).toEqual(
      Object.keys(litter).map((name) => join(folder, name)),
    );
    expect(summary).toMatchObject({ turns: 1, skipped: 5 });
  });
});

describe("bad input", () => {
  const deep = `{"agent":"a","text":"x","d":${"[".repeat(5000)}${"]".repeat(5000)}}`;
  const bad = [
    '{"agent":"a","comm',
    jsonl([turn("x", { time: "soon" })]),
    '{"agent":"a","command":4,"output":""}',
    "[1]",
    deep,
    '{"agent":"\xff","text":""}',
  ];
  const log = Buffer.from([...bad, jsonl([turn("last")])].map((line) => line.trim()).join("\n"), "latin1");

  it("locates each corrupt line and reads the rest", async () => {
    const { summary, turns } = await importPaths([fileOf(log)]);
    expect(summary.skipped_places.map(({ line }) => line)).toEqual([1, 2, 3, 4, 5, 6]);
    expect(turns).toMatchObject([{ command: "last" }]);
  });

  it("stops at the first with strict, and leaves nothing behind", async () => {
    const out = join(scratch(), "record");
    const path = fileOf(`${jsonl([turn("a"), turn("b", { exit_code: "no" })])}{oops\n`);
    await expect(importPaths([path], { strict: true, out })).rejects.toThrow(`${path}:2: "exit_code"`);
    expect(existsSync(out)).toBe(false);
  });

  it("lists every skipped place beside the record", async () => {
    const { summary } = await importPaths([fileOf(jsonl([turn("a"), ...Array(10_050).fill({})]))]);
    const listed = readFileSync(summary.skipped_list ?? "", "utf8")
      .trim()
      .split("\n");
    expect([summary.skipped, listed.length, JSON.parse(listed.at(-1) ?? "").line]).toEqual([10_050, 10_051, 10_051]);
  });

  const MIB = 2 ** 20;
  const sample = "samples/7_epoch_1.json";
  it.each<[string, () => string | Buffer, RegExp]>([
    ["prose", () => "Dear reader,\nnothing ran.", /unknown format/],
    ["other JSON Lines", () => jsonl([{ cmd: "ls" }]), /unknown format/],
    ["a cut-off document", () => run("m").slice(0, 200), /log(:\d+)?: not valid JSON/],
    ["a cut-off gzip", () => gzipSync(run("m")).subarray(0, -20), /gzip file is cut off/],
    ["a gzip bomb", () => gzipSync(jsonl([turn("a")]) + " ".repeat(40 * MIB)), /zip bomb/],
    ["an oversized line", () => `${jsonl([turn("a")])}{"agent":"${"x".repeat(65 * MIB)}`, /log:2: the line is larger/],
    ["a cut-off archive", () => zip(inspectMembers).subarray(0, -30), /cut off/],
    ["a zip bomb", () => zip({ [sample]: " ".repeat(40 * MIB) }), /zip bomb/],
    ["a deflate member that lies about its size", () => zip(inspectMembers, { size: 10 }), /zip bomb/],
    ["a zstd member that lies about its size", () => zip(inspectMembers, { size: 10, zstd: true }), /zip bomb/],
    ["a log with no rows", () => json([{ role: "user", content: "Hello" }]), /no turns or messages/],
  ])("refuses %s", async (_, content, message) => {
    await expect(importPaths([fileOf(content())])).rejects.toMatchObject({
      name: "BenchError",
      message: expect.stringMatching(message),
    });
  });
});

it("redacts secrets in commands, output and messages", async () => {
  const token = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
  const log = jsonl([turn(`gh auth ${token}`, { output: token }), { agent: "a", text: `Used ${token}.` }]);
  const { summary, turns, messages } = await importFiles({ log }, { redactSecrets: true });
  expect(summary).toMatchObject({ redacted: true, secrets_redacted: 3 });
  expect(JSON.stringify([turns, messages])).not.toContain(token);
});

it("imports and inspects from the command line, keeping record text harmless", async () => {
  const rows = [
    turn("make\u001b[2J", { time: at(1), tool: "bash", exit_code: 2 }),
    turn("ls", { agent: "b", time: at(9) }),
  ];
  const cwd = folderOf({ "logs/a.jsonl": `${jsonl(rows)}{cut` });
  const imported = await cli(["import", "logs", "--out", "record", "--json"], { cwd });
  expect(imported.json()).toMatchObject({ turns: 2, messages: 0, agents: 2, skipped: 1 });
  expect((await cli(["import", "logs", "--out", "record"], { cwd })).code).toBe(2);
  const { stdout } = await cli(["inspect", "record"], { cwd });
  expect(stdout).toContain("2026-03-14 10:00:01 to 2026-03-14 10:00:09");
  expect(stdout).toContain(`from ${join("logs", "a.jsonl")}:1\n  $ make\\x1b[2J`);
  const one = await cli(["inspect", "record", "--agent", "a", "--json"], { cwd });
  expect(one.json()).toMatchObject({ turns: 1, tools: [{ tool: "bash", turns: 1 }], exit_codes: { other: 1 } });
});
