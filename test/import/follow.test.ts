import { appendFileSync, writeFileSync } from "node:fs";
import { expect, it } from "vitest";
import { followLog } from "../../src/import/follow.js";
import { claude, codex } from "./logs.js";
import { brief, fileOf, json, jsonl, read } from "./support.js";

const { bash, result, say } = claude;
const SESSION = jsonl([say(1, "Café."), bash(2, "a", "make"), result(3, "a", "built"), say(4, "Done.")]);
const ROLLOUT = jsonl([
  codex.meta(0, "x"),
  codex.call(1, "a", "exec_command", { cmd: "make" }),
  codex.chunk(2, "a", "running with session ID 7", "one\n"),
  codex.call(3, "b", "write_stdin", { session_id: 7 }),
  codex.chunk(4, "b", "exited with code 1", "two"),
]);

it.each([
  SESSION,
  ROLLOUT,
  jsonl([
    { agent: "ada", text: "a" },
    { agent: "ada", text: "b" },
  ]),
])("gives the rows of the whole log, however its bytes come", async (log) => {
  const [path, bytes] = [fileOf(""), Buffer.from(log)];
  const follower = followLog(path);
  let story: string[] = [];
  for (let start = 0; start < bytes.length; start += 23) {
    appendFileSync(path, bytes.subarray(start, start + 23));
    const { rows, replaced } = await follower.readOn();
    story = [...(replaced ? [] : story), ...rows.map(brief)];
  }
  expect(story).toEqual((await read(log)).story);
  expect(await follower.readOn()).toEqual({ rows: [], replaced: false, more: false });
});

it("holds a call until it ends, and starts again when the file is rewritten", async () => {
  const path = fileOf(jsonl([say(1, "Go."), bash(2, "a", "make")]));
  const follower = followLog(path);
  expect((await follower.readOn()).rows.map(brief)).toEqual(["> Go."]);
  expect(follower.unfinished().map(brief)).toEqual(["$ make →  [unanswered]"]);
  appendFileSync(path, jsonl([result(3, "a", "built")]));
  expect(await follower.readOn()).toMatchObject({ rows: [{ output: "built", source: { line: 2 } }], replaced: false });
  expect(follower.unfinished()).toEqual([]);
  writeFileSync(path, SESSION);
  expect(await follower.readOn()).toMatchObject({ rows: { length: 3 }, replaced: true });
});

it("reads a document whole, once it is whole", async () => {
  const chat = json([{ role: "assistant", content: "Done." }]);
  const path = fileOf(chat.slice(0, 20));
  const follower = followLog(path);
  expect((await follower.readOn()).rows).toEqual([]);
  writeFileSync(path, chat);
  expect(await follower.readOn()).toMatchObject({ rows: [{ text: "Done." }], replaced: true });
});

it("reads a last line that is whole without its line end, and only once", async () => {
  const path = fileOf(SESSION.trimEnd());
  const follower = followLog(path);
  expect((await follower.readOn()).rows.at(-1)).toMatchObject({ text: "Done.", source: { line: 4 } });
  appendFileSync(path, `\r\n${jsonl([say(5, "More.")])}`);
  expect(await follower.readOn()).toMatchObject({ rows: [{ text: "More.", source: { line: 5 } }], replaced: false });
});
