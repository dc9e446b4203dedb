import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { expect, it, vi } from "vitest";
import { packageFile } from "../../src/io/package.js";
import { readHeader } from "../../src/record/format.js";
import { openRecord } from "../../src/record/open.js";
import { findWords } from "../../src/record/scan.js";
import { sweep, type Task } from "../../src/record/sweep.js";
import { Table } from "../../src/record/table.js";
import { verifyRecord } from "../../src/record/verify.js";
import { HOUR, NOON, stored, turn } from "./drafts.js";

vi.mock("node:os", async (original) => ({ ...(await original<object>()), availableParallelism: () => 4 }));

const wordOf = (day: number) => `word-${day}-end`;
const daysUpTo = (count: number) => Array.from({ length: count }, (_, day) => day);

/** One chunk of a megabyte a day. From 68 days, other threads are started. */
async function recordOf(days: number) {
  const drafts = daysUpTo(days).map((day) => turn(`${"x ".repeat(500_000)}${wordOf(day)}`, NOON + day * 24 * HOUR));
  const { path } = await stored(drafts);
  return { path, table: new Table(path, "turns", (await readHeader(path)).tables.turns) };
}

/** Changes a byte in each of these chunks. */
function damage({ chunks, paths }: Table, numbers: number[]) {
  const data = readFileSync(paths.data);
  for (const { offset } of chunks.filter(({ number }) => numbers.includes(number))) data.fill(7, offset, offset + 1);
  writeFileSync(paths.data, data);
}

/** What one thread finds when it has a table to itself. */
async function workedAlone({ folder, name, header }: Table, task: Task) {
  const workerData = { table: { folder, name, header }, task, next: new Int32Array(new SharedArrayBuffer(4)) };
  const worker = new Worker(packageFile("dist/record/sweep-worker.js"), { workerData, execArgv: [] });
  const found: unknown[] = [];
  worker.on("message", ([, results]) => found.push(...results));
  await once(worker, "exit");
  return found;
}

it("has a thread that searches and checks", async () => {
  const { table } = await recordOf(6);
  const words = [wordOf(0), wordOf(5), "absent"];
  expect(await workedAlone(table, { name: "search", words })).toEqual([[wordOf(0)], [], [], [], [], [wordOf(5)]]);
  damage(table, [4]);
  const checks = await workedAlone(table, { name: "check", holdsRows: true, soundMembers: undefined });
  const [sound, broken] = [{ member: expect.any(String) }, { problem: expect.stringContaining("chunk 5 ") }];
  expect(checks).toEqual([sound, sound, sound, sound, broken, sound]);
});

it("misses no word and no damage in a record that threads share", async () => {
  const { path, table } = await recordOf(200);
  const words = daysUpTo(200).map(wordOf);
  expect([...(await findWords(await openRecord(path), [...words, "absent"]))]).toEqual(words);
  expect((await verifyRecord(path)).problems).toEqual([]);

  damage(table, daysUpTo(200).slice(1));
  const { problems } = await verifyRecord(path);
  expect(problems.slice(0, 20).map((text) => Number(/chunk (\d+)/.exec(text)?.[1]))).toEqual(daysUpTo(22).slice(2));
  expect(problems.slice(20)).toEqual([`${join(path, "turns.jsonl.gz")}: 199 chunks are damaged in all`]);
  await expect(findWords(await openRecord(path), words)).rejects.toThrow("chunk 2 ");
});

it("does again what a thread took and failed at", async () => {
  const { table } = await recordOf(70);
  damage(table, daysUpTo(70));
  const told: number[] = [];
  const slowly = ({ number }: { number: number }) => {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 15);
    return number;
  };
  const results = await sweep(table, { name: "search", words: ["absent"] }, slowly, (batch) => told.push(batch.length));
  expect(results).toEqual(daysUpTo(70));
  expect(told.reduce((all, count) => all + count)).toBe(70);
});
