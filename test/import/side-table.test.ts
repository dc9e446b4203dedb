import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import type { ImportOptions } from "../../src/import/import.js";
import { packageVersion } from "../../src/io/package.js";
import { importAdvice, openRecord, readImporters, readSideTable } from "../../src/record/index.js";
import { claude, codex } from "./logs.js";
import { at, importFiles, json, jsonl, type Content } from "./support.js";

const { line, result, say, use } = claude;

async function sideOf(files: Record<string, Content>, options?: Partial<ImportOptions>) {
  const imported = await importFiles(files, options);
  const record = await openRecord(imported.out);
  return { ...imported, ...(await readSideTable(record).finally(() => record.close())) };
}

const work = [
  line(0, "user", "Build it.", { version: "2.1.0" }),
  use(1, "t", "Task", { prompt: "build" }),
  say(2, "Built.", { isSidechain: true, agentId: "k" }),
  result(3, "t", "Built.\nagentId: k (for resuming)", false, { toolUseResult: { agentId: "k" } }),
  { ...say(4, ""), message: { model: "opus", content: "It is built." } },
];
const reply = line(5, "user", "Are you sure?");

it("keeps the model, the handoff and a person's reply, once and outside the hash", async () => {
  const noise = [
    line(6, "user", "<command-name>/clear</command-name>"),
    line(7, "user", "Skill text", { isMeta: true }),
  ];
  const { runs, handoffs, replies, summary } = await sideOf({
    a: jsonl([...work, reply]),
    b: jsonl([...work, reply, ...noise]),
  });
  expect([...runs.values()]).toEqual([
    { agent: "claude-code/s1", harness: "claude-code", harness_version: "2.1.0", model: "opus" },
    { agent: "claude-code/s1/k", harness: "claude-code", parent: "claude-code/s1" },
  ]);
  expect(handoffs).toEqual([
    { agent: "claude-code/s1", subagent: "claude-code/s1/k", time: "2026-03-14T10:00:03.000000Z", text: "Built." },
  ]);
  expect(replies).toEqual([
    { agent: "claude-code/s1", by: "user", time: "2026-03-14T10:00:05.000000Z", text: "Are you sure?" },
  ]);
  expect(summary.sha256).toBe((await importFiles({ a: jsonl(work) })).summary.sha256);
});

it("takes a Codex report that comes twice as one handoff", async () => {
  const status = { completed: "Built." };
  const notice = `<subagent_notification>\n${JSON.stringify({ agent_path: "k", status })}\n</subagent_notification>`;
  const lines = [
    codex.meta(0, "p"),
    codex.call(1, "w", "wait_agent", {}),
    codex.output(2, "w", JSON.stringify({ status: { k: status } })),
  ];
  const { handoffs, replies } = await sideOf({
    a: jsonl([...lines, codex.item(3, { type: "message", role: "user", content: notice })]),
  });
  expect([handoffs, replies]).toMatchObject([[{ agent: "codex/p", subagent: "codex/p/k", text: "Built." }], []]);
});

it("dates a reply in an untimed chat between the messages around it", async () => {
  const chat = ["Go.", "Done.", "Really?", "Yes."].map((content, n) => ({
    role: n % 2 ? "assistant" : "user",
    content,
  }));
  const { replies, messages } = await sideOf({ a: json(chat) });
  const all = [...replies, ...messages].sort((a, b) => (a.time < b.time ? -1 : 1));
  expect(all.map(({ text }) => text)).toEqual(["Done.", "Really?", "Yes."]);
});

it("keeps a shared chat with its people and its rooms", async () => {
  const said = (second: number, speaker_type: string, content: string) => ({
    speaker_type,
    content,
    agent_speaker_id: "1",
    room_id: "r",
    created_at: at(second),
  });
  const { runs, replies } = await sideOf({
    "agents.jsonl": jsonl([{ id: "1", name: "Ada", model_string: "m" }]),
    "chat.jsonl": jsonl([said(1, "agent", "Posted."), said(2, "user", "Where?")]),
  });
  expect(runs.get("Ada")?.model).toBe("m");
  expect(replies).toMatchObject([
    { room: "r", by: "agent", speaker: "Ada" },
    { room: "r", by: "user", text: "Where?" },
  ]);
});

it("redacts replies too, and notices a table that was changed", async () => {
  const token = `ghp_${"a1B2c3".repeat(6)}`;
  const { replies, out } = await sideOf(
    { a: jsonl([...work, line(5, "user", `Use ${token}`)]) },
    { redactSecrets: true },
  );
  expect(replies.map(({ text }) => text.includes(token))).toEqual([false]);
  appendFileSync(join(out, "side.jsonl.gz"), "x");
  await expect(readSideTable(await openRecord(out))).rejects.toThrow("it has been changed");
});

it("names its importers, and the release that would import an earlier record again", async () => {
  const found = await readImporters((await importFiles({ a: jsonl(work) })).out);
  expect(found).toEqual({ release: packageVersion(), importers: { "claude-code": 2 } });
  expect(importAdvice(undefined, found)).toMatch(/claude-code 1, not 2.*receipt-bench@0\.1\.0 import/);
  expect(importAdvice(found, found)).toBe("Import the same logs with the same options.");
});
