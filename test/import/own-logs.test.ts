import { describe, expect, it } from "vitest";
import { codex, openaiCall, span } from "./logs.js";
import { at, importFiles, brief, json, jsonl, micros, read } from "./support.js";

// Logs as people really keep them, in which a row could be lost, doubled or mispaired without a word.

const task = { role: "user", content: "Go." };
const ask = (id: string, command: string) => ({ role: "assistant", tool_calls: [openaiCall(id, "bash", { command })] });
const answer = (tool_call_id: string, content: string) => ({ role: "tool", tool_call_id, content });
const done = { role: "assistant", content: "Done." };

describe("chat", () => {
  const run = [task, ask("a", "one"), answer("a", "1"), ask("b", "two"), answer("b", "2"), done];
  const story = ["$ one → 1", "$ two → 2", "> Done."];

  it("reads a call once from requests that were logged without their replies", async () => {
    const log = jsonl([1, 3, 5, 6].map((length) => ({ messages: run.slice(0, length) })));
    expect((await read(log)).story).toEqual(story);
  });

  it("reads a call once from requests in any order, and finds the reply in a batch's response", async () => {
    const request = (length: number) => ({
      body: { model: "m", messages: run.slice(0, length) },
      response: { body: { choices: [{ message: run[length] }] } },
    });
    const found = await read(jsonl([5, 1, 3].map(request)));
    expect(found.story).toEqual(story);
    expect(found.agents).toEqual([expect.stringMatching(/^chat\/m#/)]);
  });

  it("keeps apart two runs whose calls have the same ids", async () => {
    const request = (command: string) => ({
      messages: [task, ask("call_0", command), answer("call_0", "")],
      response: { choices: [{ message: done }] },
    });
    expect((await read(jsonl(["one", "two"].map(request)))).turns.map(brief)).toEqual(["$ one → ", "$ two → "]);
  });

  it("keeps the runs of two models that did the same", async () => {
    const log = jsonl(["a", "b"].map((model) => ({ model, messages: run.slice(0, 3) })));
    expect((await read(log)).agents).toHaveLength(2);
  });

  it("makes an agent of each conversation in a log with one message a line", async () => {
    const lines = [ask("a", "one"), ask("a", "two"), answer("a", "1"), answer("a", "2")];
    const found = await read(jsonl(lines.map((line, index) => ({ ...line, session_id: `s${index % 2}` }))));
    expect(found.story).toEqual(["$ one → 1", "$ two → 2"]);
    expect(found.agents).toHaveLength(2);
  });

  it("reads the items of the Responses API, and custom tools", async () => {
    const items = [
      task,
      { type: "reasoning", summary: [{ type: "summary_text", text: "Hm." }] },
      { type: "function_call", id: "fc", call_id: "a", name: "bash", arguments: '{"command":"one"}' },
      { role: "assistant", tool_calls: [{ id: "b", type: "custom", custom: { name: "shell", input: "two" } }] },
      { type: "function_call_output", call_id: "a", output: "1" },
      answer("b", "2"),
      { type: "message", role: "assistant", content: [{ type: "output_text", text: "Done." }] },
    ];
    expect(await read(json(items))).toMatchObject({ story, skips: [] });
  });

  it("reports a call that the provider ran", async () => {
    const content = [{ type: "server_tool_use", id: "s", name: "web_search", input: {} }];
    const { skips } = await read(json([task, { role: "assistant", content }]));
    expect(skips).toMatchObject([{ path: "[1]", reason: "a call that the model's provider ran" }]);
  });
});

describe("ShareGPT", () => {
  const log = (...turns: string[][]) => jsonl([{ conversations: turns.map(([from, value]) => ({ from, value })) }]);
  const call = (name: string, args: object) => JSON.stringify({ name, arguments: args });

  it("does not give one tool's result to another's call", async () => {
    const calls = [call("read_file", { path: "a" }), call("terminal", { command: "make" })];
    const { story } = await read(
      log(
        ["gpt", calls.map((one) => `<tool_call>\n${one}\n</tool_call>`).join("\n")],
        ["tool", '<tool_response>\n{"name": "terminal", "content": "built"}\n</tool_response>'],
      ),
    );
    expect(story).toEqual(["$ read_file path=a →  [unanswered]", "$ make → built"]);
  });

  it("reads calls and results that have no tags", async () => {
    const { story } = await read(log(["function_call", call("bash", { command: "ls" })], ["observation", "a.txt"]));
    expect(story).toEqual(["$ ls → a.txt"]);
  });
});

describe("copies", () => {
  const RUNNING = "running with session ID 1";
  const lines = [
    codex.meta(0, "x"),
    codex.call(1, "a", "exec_command", { cmd: "go test" }),
    codex.chunk(2, "a", RUNNING, "one\n"),
    codex.call(3, "b", "write_stdin", { session_id: 1 }),
    codex.chunk(4, "b", RUNNING, "two\n"),
    codex.call(5, "c", "write_stdin", { session_id: 1 }),
    codex.chunk(6, "c", "exited with code 1", "FAIL\n"),
  ];

  it.each([
    [3, 7, "$ go test → one\ntwo\nFAIL\n [1]"],
    [7, 3, "$ go test → one\ntwo\nFAIL\n [1]"],
    [3, 5, "$ go test → one\ntwo\n [background]"],
    [5, 2, "$ go test → one\ntwo\n [background]"],
  ])("takes a command from the copy that saw most of it (%i and %i lines)", async (a, b, expected) => {
    const { turns } = await importFiles({ a: jsonl(lines.slice(0, a)), b: jsonl(lines.slice(0, b)) });
    expect(turns.map(brief)).toEqual([expected]);
  });

  it("knows a file that was saved again with CRLF and a byte order mark", async () => {
    const clean = jsonl(Array.from({ length: 3000 }, (_, index) => ({ cmd: `make ${index}`, output: "ok" })));
    const saved = `\ufeff${clean.replaceAll("\n", "\r\n")}`;
    const options = { map: { command: "cmd" } };
    const { summary } = await importFiles({ a: saved, b: clean }, options);
    expect(summary).toMatchObject({ turns: 3000, duplicate_files: 1 });
    expect(summary.sha256).toBe((await importFiles({ clean }, options)).summary.sha256);
  });

  it("warns of a trace that is spread over files", async () => {
    const tool = { "gen_ai.operation.name": "execute_tool", "gen_ai.tool.call.result": "ok" };
    const warnings: string[] = [];
    const files = { a: jsonl([span("t", "r", [1, 2], tool)]), b: jsonl([span("r", undefined, [0, 3], {})]) };
    await importFiles(files, { onWarning: (warning) => warnings.push(warning) });
    expect(warnings).toEqual([expect.stringContaining("the trace ab12 is also in another file")]);
  });
});

it("takes a subagent's report for no output, though its span lies beside the call", async () => {
  const tool = { "gen_ai.operation.name": "execute_tool", "gen_ai.tool.call.result": "It is live." };
  const spans = [
    span("ask", undefined, [1, 4], tool),
    span("helper", undefined, [2, 3], { "gen_ai.operation.name": "invoke_agent" }),
    span("reply", "helper", [2, 3], { "gen_ai.completion.0.content": "It is live." }),
    span("status", undefined, [5, 6], tool),
  ];
  expect((await read(jsonl(spans))).turns.map(brief)).toEqual(["$ ask → ", "$ status → It is live."]);
});

describe("tables", () => {
  it("reads R's NA as a missing value, but leaves it in an output", async () => {
    const csv = `agent,time,command,output,exit_code,text\na,${at(1)},ls,NA,NA,NA\na,NA,NA,NA,NA,Done.\n`;
    expect(await read(csv)).toMatchObject({ story: ["$ ls → NA", "> Done."], skips: [] });
  });

  it("reports rows that a stray quotation mark joins, and reads a cell that starts with one", async () => {
    const csv = 'agent,command,output\na,"make,ok\na,ls,ok\na,"echo hi",hi\na,cat,"""x""\ny"\n';
    const { story, skips } = await read(csv);
    expect(story).toEqual(['$ cat → "x"\ny']);
    expect(skips).toMatchObject([{ line: 2, reason: "a stray quotation mark joins lines 2 to 4 into one row" }]);
  });

  it("reads a status in any letter case", async () => {
    const { story } = await read(jsonl([{ agent: "a", command: "rm x", output: "", Status: "Refused" }]));
    expect(story).toEqual(["$ rm x →  [refused]"]);
  });

  it("keeps the words of a mapped command apart", async () => {
    const log = jsonl([{ argv: ["git", "commit", "-m", "a b"], output: "" }]);
    expect((await read(log, { map: { command: "argv" } })).story).toEqual(["$ git commit -m 'a b' → "]);
  });

  it.each(["202603141000", 202603141000, "20260314100000", "20260314_100000"])("reads the time %s", async (time) => {
    expect((await read(jsonl([{ agent: "a", time, text: "Done." }]))).drafts[0]?.micros).toBe(micros(0));
  });

  it("keeps the exit codes that `export --layout village` writes", async () => {
    const row = { session_id: "s", agent: "a", agent_action: "make", tool_output: "", timestamp: at(0), exit_code: 2 };
    expect((await read(jsonl([row]))).story).toEqual(["$ make →  [2]"]);
  });
});
