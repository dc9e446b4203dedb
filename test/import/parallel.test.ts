import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { sha256 } from "../../src/io/hash.js";
import { randomStream } from "../../src/io/random.js";
import type { Skip } from "../../src/import/format.js";
import { writeRecord } from "../../src/record/write.js";
import { rowsOf, stored } from "../record/drafts.js";
import { claude } from "./logs.js";
import { at, fileOf, folderOf, importPaths, jsonl, readPath } from "./support.js";

/** The insides of JSON strings: as a record spells them, in other spellings, and broken. */
const OUTPUTS = [
  ...["", "plain", "é ✓ 😀 \u2028 \u007f", String.raw`a\n\t\"b\" \\ \u001b[0m \u0000`, String.raw`\",\"output\":\"`],
  ...[String.raw`\/`, String.raw`\u00e9`, String.raw`\u001B`, String.raw`\u000a`, String.raw`\ud800`],
  ...[String.raw`\ud83d\ude00`, "raw\ttab", String.raw`\x`, "ends in \\"],
];

/** Ways to end a row. `%` stands for the output. */
const ENDINGS = [
  '"output":"%"}',
  ' "output": "%", "exit_code": 1, "tool": "bäsh"}\r',
  '"output":"%","error":"and stderr"}',
  '"output":"%","output":"the last one counts"}',
  '"meta":{"output":"%"},"output":"the outer one counts"}',
  '"output":"%","exit_code":"never"}',
  '"output":"%","cost":NaN}\n',
  '"output":"%"',
  '"tool_output":"%"}',
  '"output":null}',
];

/** Large enough for threads. Every ending meets every output, in blocks of the main thread and of another. */
function awkwardLog(opening: (n: number) => object) {
  const random = randomStream("parallel", "log");
  const lines = Array.from({ length: 4000 }, (_, n) => {
    const output = sha256(`${n}`).repeat(12) + random.pick(OUTPUTS);
    const line = `${JSON.stringify(opening(n)).slice(0, -1)},${random.pick(ENDINGS).replace("%", () => output)}\n`;
    return Buffer.from(line, n === 3000 ? "latin1" : "utf8");
  });
  return Buffer.concat(lines);
}

const ownRow = (n: number) => ({ id: `${n}`, agent: `a${n % 3}`, time: n % 7 ? at(n % 500) : null, command: "é" });

async function expectSameAsOneThread(path: string) {
  const plain = await readPath(path);
  const expected = await stored(plain.drafts);
  const skips: Skip[] = [];
  const { summary, out } = await importPaths([path], { onSkip: (skip) => skips.push(skip) });
  expect(Math.min(summary.turns, skips.length)).toBeGreaterThan(500);
  expect(summary.sha256).toBe(expected.summary.sha256);
  expect(skips).toEqual(plain.skips);
  expect(rowsOf(out, "turn-sources")).toEqual(rowsOf(expected.path, "turn-sources"));
}

describe("a large file, read on several threads", () => {
  it("gives the record, sources and skips that reading our own rows one by one gives", async () => {
    await expectSameAsOneThread(fileOf(awkwardLog(ownRow)));
  });

  it("does so for AI Village turns, whose agents lie in other tables", async () => {
    const folder = folderOf({
      "agents.jsonl": jsonl([{ id: "1", name: "Ada", model_string: "m" }]),
      "computer_use_sessions.jsonl": jsonl([{ id: "s0", agent_id: "1", session_goal: "g" }]),
      "computer_use_turns.jsonl": awkwardLog((n) => ({
        session_id: n % 50 ? "s0" : "lost",
        agent_action: n % 9 ? { command: "é" } : { action: "click", output: "not the turn's" },
        created_at: at(n),
      })),
    });
    await expectSameAsOneThread(join(folder, "computer_use_turns.jsonl"));
  });

  const sound = Array.from({ length: 4000 }, (_, n) => ({ ...ownRow(n), output: "x".repeat(800) }));

  it("stops at the first corrupt line when strict", async () => {
    const path = fileOf(jsonl(sound.map((row, n) => (n === 700 || n === 3900 ? { ...row, output: 1 } : row))));
    await expect(importPaths([path], { strict: true })).rejects.toMatchObject({
      code: "input",
      message: `${path}:701: "output" is not text`,
    });
  });

  it("is refused if it is cut off", async () => {
    const path = fileOf(gzipSync(jsonl(sound), { level: 0 }).subarray(0, -100_000));
    await expect(importPaths([path])).rejects.toThrow("the gzip file is cut off");
  });
});

it("reads many transcripts on several threads as it does on one", async () => {
  const session = (id: number, calls: number) =>
    jsonl(
      Array.from({ length: calls }, (_, n) => [
        claude.bash(3 * n, `c${n}`, `make ${n}`, { sessionId: `s${id}` }),
        claude.result(3 * n + 1, `c${n}`, "ok\n".repeat(30_000), false, { sessionId: `s${id}` }),
        claude.line(3 * n + 2, "user", `Go on, ${n}.`, { sessionId: `s${id}` }),
        { type: "novel" },
      ]).flat(),
    );
  // Copies, longer copies and a corrupt line, in both even and odd places, so that each meets each thread.
  const logs = [1, 2, 1, 2, 3, 4]
    .map((id) => session(id, 4))
    .concat(session(3, 6), session(4, 6), `${session(5, 4)}{\n`, `${session(6, 4)}{\n`);
  const folder = folderOf(Object.fromEntries(logs.map((log, n) => [`${n}.jsonl`, log])));
  const { summary } = await importPaths([folder]);
  expect(summary).toMatchObject({
    turns: 28,
    duplicate_files: 2,
    duplicate_rows: 8,
    skipped_rows: 2,
    unknown: { 'claude-code event "novel"': 36 },
  });
  const alone = await Promise.all([0, 1, 6, 7, 8, 9].map((n) => readPath(join(folder, `${n}.jsonl`))));
  const written = await writeRecord(
    join(folderOf({}), "record"),
    alone.flatMap(({ drafts }) => drafts),
  );
  expect(summary.sha256).toBe(written.sha256);
});
