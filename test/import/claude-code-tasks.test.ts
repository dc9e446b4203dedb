import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { claude } from "./logs.js";
import { brief, folderOf, importFiles, jsonl, micros, read, readPath } from "./support.js";

const { bash, line, result, say, use } = claude;

describe("a large result", () => {
  const stub = (path: string) =>
    `<persisted-output>\nOutput too large (2KB). Full output saved to: ${path}\n\nPreview (first 2KB):\n3 passed\n...\n</persisted-output>`;
  const log = (path: string, more = {}) => jsonl([bash(1, "a", "make", more), result(2, "a", stub(path), false, more)]);
  const story = async (folder: string, file = "s1.jsonl") => (await readPath(join(folder, file))).story;
  const WHOLE = ["$ make → 3 passed\n1 failed [ok]"];
  const CUT = ["$ make → 3 passed [cut ok]"];
  const saved = { "s1/tool-results/c.txt": "3 passed\n1 failed" };

  it("is read from the session's folder, wherever that has moved", async () => {
    expect(await story(folderOf({ ...saved, "s1.jsonl": log("/old/s1/tool-results/c.txt") }))).toEqual(WHOLE);
    expect(await story(folderOf({ ...saved, "s1.jsonl": log("C:\\old\\tool-results\\c.txt") }))).toEqual(WHOLE);
    const subagent = "s1/subagents/agent-k.jsonl";
    expect(await story(folderOf({ ...saved, [subagent]: log("/c.txt") }), subagent)).toEqual(WHOLE);
  });

  it("is never read from another path, or through a link", async () => {
    const elsewhere = join(folderOf({ "c.txt": "private" }), "c.txt");
    expect(await story(folderOf({ "s1.jsonl": log(elsewhere) }))).toEqual(CUT);
    const outside = { "tool-results/c.txt": "private", "p/s1.jsonl": log("c.txt", { sessionId: ".." }) };
    expect(await story(folderOf(outside), "p/s1.jsonl")).toEqual(CUT);
    const linked = folderOf({ "s1.jsonl": log("c.txt"), "s1/tool-results/other": "" });
    symlinkSync(elsewhere, join(linked, "s1/tool-results/c.txt"));
    expect(await story(linked)).toEqual(CUT);
  });

  it("is whole if the line beside it repeats as much as the stub states", async () => {
    const statusWith = async (stdout: string) =>
      (await read(log("c.txt", { toolUseResult: { stdout } }))).turns.map(({ output, status }) => [
        output.length,
        status,
      ]);
    expect(await statusWith("x".repeat(2048))).toEqual([[2048, undefined]]);
    expect(await statusWith("x".repeat(1000))).toEqual([[1000, "cut"]]);
  });

  it("is no error when an MCP tool gave it", async () => {
    const text =
      "Error: result (90,000 characters) exceeds maximum allowed tokens. Output has been saved to /x/c.txt.\nFormat: text";
    const mcp = { "s1.jsonl": jsonl([use(1, "a", "mcp__ci__log", {}), result(2, "a", text)]) };
    expect(await story(folderOf({ ...saved, ...mcp }))).toEqual(["$ mcp__ci__log → 3 passed\n1 failed"]);
    expect(await story(folderOf(mcp))).toEqual(["$ mcp__ci__log →  [cut]"]);
  });

  it("is not imported a second time as a log of its own", async () => {
    const { summary } = await importFiles({ "s1.jsonl": log("c.txt"), "s1/tool-results/c.txt": "$ make\nok\n" });
    expect(summary).toMatchObject({ turns: 1, skipped: 0 });
  });
});

it.each([
  ["(Bash completed with no output)", "$ x →  [ok]"],
  ["Shell cwd was reset to /src", "$ x →  [ok]"],
  ["one\n\n... [40 lines truncated] ...", "$ x → one [cut ok]"],
  ["one\n... [40 lines truncated] ...\nlast", "$ x → one\n... [40 lines truncated] ...\nlast [ok]"],
])("takes the harness's words off %j", async (text, expected) => {
  expect((await read(jsonl([bash(1, "a", "x"), result(2, "a", text, false)]))).story).toEqual([expected]);
});

describe("a background command", () => {
  const start = [bash(1, "a", "npm test"), result(2, "a", "Command running in background with ID: b7. Output…", false)];
  const notice = (status: string, end: string) =>
    `<task-notification>\n<task-id>b7</task-id>\n<status>${status}</status>\n<summary>Background command "expect exit code 9" ${end}</summary>\n</task-notification>`;

  it("ends when its notice comes, and a later read adds its output only from then", async () => {
    const lines = [
      ...start,
      say(3, "Early."),
      line(4, "user", notice("failed", "failed with exit code 1")),
      say(5, "Later."),
    ];
    lines.push(use(6, "r", "Read", { file_path: "/t/b7.output" }), result(7, "r", "     1→ok\n     2→FAIL"));
    const { story, turns } = await read(jsonl(lines));
    expect(story).toEqual(["> Early.", "$ npm test →  [1 error]", "> Later.", "$ npm test → ok\nFAIL [1 error]"]);
    expect(turns.map((turn) => turn.micros)).toEqual([4, 7].map(micros));
  });

  it.each([
    ["completed", "completed (exit code 0)", "[0 ok]"],
    ["killed", "was stopped", "[interrupted]"],
  ])("takes a %s notice that came while the agent worked", async (status, end, facts) => {
    const queued = { type: "attachment", attachment: { type: "queued_command", prompt: notice(status, end) } };
    expect((await read(jsonl([...start, queued]))).story).toEqual([`$ npm test →  ${facts}`]);
  });

  it("ends when a notice leaves the queue, or comes as an event", async () => {
    const content = notice("failed", "failed with exit code 2");
    const queue = [
      { type: "queue-operation", operation: "enqueue", content },
      say(3, "Early."),
      { type: "queue-operation", operation: "remove" },
    ];
    expect((await read(jsonl([...start, ...queue]))).story).toEqual(["> Early.", "$ npm test →  [2 error]"]);
    const event = {
      type: "system",
      subtype: "task_notification",
      task_id: "b7",
      status: "failed",
      summary: "exit code 2",
    };
    expect((await read(jsonl([...start, event]))).story).toEqual(["$ npm test →  [2 error]"]);
  });

  it("ends at the notice of 2.0", async () => {
    const old = notice("failed", "failed with exit code 1")
      .replaceAll("task-n", "bash-n")
      .replaceAll("task-id", "shell-id");
    expect((await read(jsonl([...start, line(3, "user", old)]))).story).toEqual(["$ npm test →  [1 error]"]);
  });

  it("takes its end from the last line of its file", async () => {
    const moved = result(2, "a", "Command exceeded the budget (15s) and was moved to the background with ID: b7.");
    const look = [bash(3, "r", "cat /t/b7.output"), result(4, "r", "FAIL\n\n[exited with code 3]\n", false)];
    expect((await read(jsonl([bash(1, "a", "npm test"), moved, ...look]))).story).toEqual(
      Array(2).fill("$ npm test → FAIL [3]"),
    );
  });

  it("may be a subagent, whose report is no output", async () => {
    const launched = result(2, "a", "Launched.", false, { toolUseResult: { isAsync: true, agentId: "b7" } });
    const end = notice("completed", "").replace("</summary>", "</summary><result>All pass.</result>");
    const lines = [use(1, "a", "Agent", {}), launched, say(3, "Early."), line(4, "user", end)];
    expect((await read(jsonl(lines))).story).toEqual(["> Early.", "$ Agent →  [ok]"]);
  });

  it("is not ended by a notice that a command printed", async () => {
    const { turns } = await read(
      jsonl([...start, bash(3, "b", "cat x"), result(4, "b", notice("completed", "(exit code 0)"))]),
    );
    expect(turns.find(({ command }) => command === "npm test")).toMatchObject({ status: "background" });
  });

  it("joins what BashOutput shows piece by piece", async () => {
    const poll = (second: number, text: string) => [
      use(second, `p${second}`, "BashOutput", { bash_id: "b7" }),
      result(second + 1, `p${second}`, text),
    ];
    const lines = [...start, ...poll(3, "<status>running</status>\n<stdout>\none\n</stdout>")];
    lines.push(...poll(5, "<status>failed</status>\n<exit_code>2</exit_code>\n<stderr>\ntwo\n</stderr>"));
    expect((await importFiles({ log: jsonl(lines) })).turns.map(brief)).toEqual([
      "$ npm test → one [background]",
      "$ npm test → one\ntwo [2]",
      "$ npm test → one\ntwo [2]",
    ]);
  });
});
