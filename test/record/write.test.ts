import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { toJsonLines } from "../../src/io/json.js";
import { makeTurn } from "../../src/record/canonical.js";
import { verifyRecord } from "../../src/record/verify.js";
import { writeRecord } from "../../src/record/write.js";
import { anyDrafts, HOUR, message, newPath, NOON, SEEDED, stored, turn } from "./drafts.js";

const chunksOf = (path: string) => readFileSync(join(path, "turns.chunks"), "utf8").trim().split("\n");

describe("stored rows", () => {
  it("have the start of the sha256 of their other fields as their id, and never the log's id", async () => {
    const source = { file: "a.jsonl", id: "call_1" };
    const { turns, messages } = await stored([turn("ls", NOON + 7, { exit_code: 0, source }), message("Done.", NOON)]);
    const digits = (json: string) => createHash("sha256").update(json).digest("hex").slice(0, 16);
    const fields = '{"agent":"ada","time":"2026-01-02T12:00:00.000007Z","command":"ls","output":"ok","exit_code":0}';
    expect(turns).toEqual([{ id: `t${digits(fields)}`, ...JSON.parse(fields) }]);
    expect(makeTurn(JSON.parse(fields))).toEqual(turns[0]);
    expect(messages[0]?.id).toBe(`m${digits('{"agent":"ada","time":"2026-01-02T12:00:00.000000Z","text":"Done."}')}`);
  });

  it("are spelled as JSON.stringify spells them", async () => {
    const text = fc.string({ unit: fc.nat(0xffff).map((code) => String.fromCharCode(code % 3 ? code % 128 : code)) });
    const fields = { agent: text, session: text, command: text, output: text, exit_code: fc.integer(), tool: text };
    const samples = fc.sample(fc.record(fields), { seed: 1, numRuns: 300 });
    const { path, turns } = await stored(samples.map((sample, n) => turn("", NOON + n, sample)));
    expect(gunzipSync(readFileSync(join(path, "turns.jsonl.gz"))).toString()).toBe(toJsonLines(turns));
    expect(turns.toSorted((a, b) => (a.time < b.time ? -1 : 1))).toMatchObject(samples);
  });

  it("keep lone surrogates, NUL and line separators", async () => {
    const output = "\ud83d cut \0 \u2028 \r\n 😀";
    expect((await stored([turn("cat", NOON, { output })])).turns[0]?.output).toBe(output);
  });

  it("are all there, in order of agent and time, whatever memory the sort has", async () => {
    await fc.assert(
      fc.asyncProperty(anyDrafts, fc.integer({ min: 1, max: 2000 }), async (drafts, sortBytes) => {
        const { summary, turns, path } = await stored(drafts, { sortBytes });
        const keys = turns.map(({ agent, time }) => `${agent}\0${time}`);
        expect(keys).toEqual([...new Set(keys)].sort());
        const given = drafts.flatMap((draft) => (draft.type === "turn" ? [draft.command] : []));
        expect(turns.map(({ command }) => command).sort()).toEqual(given.sort());
        expect(summary).toEqual((await stored(drafts)).summary);
        expect((await verifyRecord(path)).problems).toEqual([]);
      }),
      SEEDED,
    );
  });

  it("keep their order through more sorted runs than are merged at once", async () => {
    const commands = Array.from({ length: 700 }, (_, n) => `step ${n}`);
    const drafts = commands.map((command) => turn(command));
    expect((await stored(drafts, { sortBytes: 300 })).turns.map(({ command }) => command)).toEqual(commands);
  });

  it("give the same hash from other paths and in another order, if their times differ", async () => {
    const drafts = [turn("a", NOON), turn("b", NOON + 1), message("c", NOON + 2), turn("d", NOON - 30 * HOUR)];
    const moved = drafts.toReversed().map((draft, line) => ({ ...draft, source: { file: `${line}.jsonl`, line } }));
    expect((await stored(moved)).summary.sha256).toBe((await stored(drafts)).summary.sha256);
  });

  it("count towards turns_sha256 only if they are turns", async () => {
    const [a, b] = [await stored([turn("a", NOON)]), await stored([turn("a", NOON), message("Done.", NOON + 1)])];
    expect(b.summary.turns_sha256).toBe(a.summary.turns_sha256);
    expect(b.summary.sha256).not.toBe(a.summary.sha256);
  });
});

describe("a chunk", () => {
  it("ends with its agent's day in UTC", async () => {
    const midnight = NOON + 12 * HOUR;
    const drafts = [turn("a", NOON), turn("b", midnight - 1), turn("c", midnight), turn("d", midnight, { agent: "b" })];
    expect(chunksOf((await stored(drafts)).path)).toHaveLength(3);
  });

  it("ends with the row that brings it to 1 MiB", async () => {
    const { path } = await stored([0, 1, 2, 3, 4].map((n) => turn("cat", NOON + n, { output: "x".repeat(400_000) })));
    expect(chunksOf(path).map((line) => Math.floor(Number(line.split(" ")[1]) / 400_000))).toEqual([3, 2]);
  });
});

describe("writing", () => {
  it("names the row that is too large or too far in the future", async () => {
    const source = { file: "a.jsonl", line: 9 };
    await expect(stored([turn("cat", NOON, { output: "x".repeat(2 ** 27), source })])).rejects.toThrow(
      "a.jsonl:9: the row is larger than the limit of 128 MiB",
    );
    await expect(stored([turn("ls", NOON * 1000, { source })])).rejects.toThrow("a.jsonl:9: its time is not between");
  });

  it("leaves nothing when the input fails half way", async () => {
    const path = newPath();
    async function* failing() {
      yield [turn("a"), turn("b")];
      throw new Error("torn");
    }
    await expect(writeRecord(path, failing())).rejects.toThrow("torn");
    expect(readdirSync(dirname(path))).toEqual([]);
  });

  it("replaces a record only when forced, and keeps no scratch files", async () => {
    const { path } = await stored([turn("a")]);
    await expect(writeRecord(path, [])).rejects.toThrow("already exists");
    expect((await writeRecord(path, [turn("a"), turn("b")], { force: true, sortBytes: 1 })).turns).toBe(2);
    expect(existsSync(join(path, "sorting"))).toBe(false);
  });
});
