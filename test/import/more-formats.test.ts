import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { claude, otlp, span } from "./logs.js";
import { at, fileOf, importFiles, importPaths, json, jsonl, read, readPath } from "./support.js";

const fixture = (name: string) => join(import.meta.dirname, "fixtures", name);
const ARGS = { command: "make" };
const SAID = { role: "assistant", content: "Built." };
const gemini = (output: string, status = "success") => ({
  ...{ id: "m", timestamp: at(1), type: "gemini", content: "" },
  toolCalls: [
    {
      id: "c",
      name: "run_shell_command",
      args: ARGS,
      status,
      result: [{ functionResponse: { response: { output } } }],
    },
  ],
});
const geminiSaid = { id: "n", timestamp: at(2), type: "gemini", content: "Built." };
const event = (type: string, data: object) => ({ type, data, timestamp: at(1) });
const copilotCall = (toolCallId: string, toolName: string, args: object, content: string) => [
  event("assistant.message", { content: "", toolRequests: [{ toolCallId, name: toolName, arguments: args }] }),
  event("tool.execution_start", { toolCallId, toolName, arguments: args }),
  event("tool.execution_complete", { toolCallId, success: true, result: { content } }),
];
const mini = (messages: object[]) => json({ trajectory_format: "mini-swe-agent-1.1", messages });
const otelCall = { role: "assistant", parts: [{ type: "tool_call", id: "c", name: "bash", arguments: ARGS }] };
const otelSpans = (second: object) =>
  otlp([
    span("1", undefined, [1, 2], { "gen_ai.output.messages": JSON.stringify([otelCall]) }),
    span(
      "2",
      undefined,
      [3, 4],
      {
        "gen_ai.input.messages": JSON.stringify([
          otelCall,
          { role: "tool", parts: [{ type: "tool_call_response", id: "c", response: "no" }] },
        ]),
        "gen_ai.output.messages": JSON.stringify([{ role: "assistant", parts: [{ type: "text", content: "Built." }] }]),
      },
      second,
    ),
  ]);
const acp = (more: object) => ({
  kind: "ACPToolCallEvent",
  source: "agent",
  tool_call_id: "c",
  title: "Terminal",
  tool_kind: "execute",
  ...more,
});

/** In each, `make` prints "no", and then the agent says "Built." */
const LOGS: [name: string, format: string, exit: number | undefined, log: string][] = [
  [
    "a document",
    "gemini-cli",
    2,
    json({
      sessionId: "g",
      projectHash: "p",
      messages: [
        gemini(
          "Command: make\nDirectory: (root)\nOutput: no\nError: (none)\nExit Code: 2\nSignal: (none)\nBackground PIDs: (none)\nProcess Group PGID: 9",
        ),
        geminiSaid,
      ],
    }),
  ],
  [
    "lines, with a message written twice",
    "gemini-cli",
    2,
    jsonl([
      { sessionId: "g", projectHash: "p" },
      { ...gemini(""), toolCalls: [] },
      gemini("<untrusted_context>\nOutput: no\nExit Code: 2\n</untrusted_context>"),
      geminiSaid,
      geminiSaid,
      { $set: { lastUpdated: at(3) } },
    ]),
  ],
  [
    "events",
    "copilot-cli",
    2,
    jsonl([
      event("session.start", { sessionId: "s" }),
      ...copilotCall("c", "bash", ARGS, "no\n<exited with exit code 2>"),
      event("assistant.message", SAID),
    ]),
  ],
  [
    "a session",
    "pi",
    2,
    jsonl([
      { type: "session", id: "s", cwd: "/" },
      ...[
        { role: "assistant", content: [{ type: "toolCall", id: "c", name: "bash", arguments: ARGS }] },
        {
          role: "toolResult",
          toolCallId: "c",
          isError: true,
          content: [{ type: "text", text: "no\n\nCommand exited with code 2" }],
        },
        SAID,
      ].map((message) => ({ type: "message", message })),
    ]),
  ],
  [
    "an export",
    "opencode",
    2,
    json({
      info: { id: "s" },
      messages: [
        {
          info: { role: "assistant" },
          parts: [
            { type: "step-start" },
            {
              type: "tool",
              tool: "bash",
              callID: "c",
              state: { status: "completed", input: ARGS, output: "no", metadata: { exit: 2 } },
            },
            { type: "text", text: "Built." },
          ],
        },
      ],
    }),
  ],
  [
    "a stream",
    "cursor",
    2,
    jsonl([
      { type: "tool_call", subtype: "started", call_id: "c", tool_call: { shellToolCall: { args: ARGS } } },
      {
        type: "tool_call",
        subtype: "completed",
        call_id: "c",
        tool_call: { shellToolCall: { result: { failure: { stdout: "no", exitCode: 2 } } } },
      },
      { type: "assistant", message: SAID },
    ]),
  ],
  [
    "a stream",
    "codex-exec",
    2,
    jsonl([
      { type: "thread.started", thread_id: "t" },
      ...["item.started", "item.completed"].map((type) => ({
        type,
        item: {
          id: "i",
          type: "command_execution",
          command: "/bin/bash -lc 'make'",
          aggregated_output: "no",
          exit_code: 2,
        },
      })),
      { type: "item.completed", item: { type: "agent_message", text: "Built." } },
    ]),
  ],
  [
    "the Responses API",
    "mini-swe-agent",
    2,
    mini([
      {
        output: [
          { type: "reasoning" },
          { type: "function_call", name: "bash", call_id: "c", arguments: JSON.stringify(ARGS) },
        ],
      },
      { type: "function_call_output", call_id: "c", output: "…", extra: { returncode: 2, raw_output: "no" } },
      { output: [{ type: "message", role: "assistant", content: [{ type: "output_text", text: "Built." }] }] },
    ]),
  ],
  [
    "XML actions",
    "mini-swe-agent",
    2,
    mini([
      { role: "assistant", content: "<mswea_bash_command>make</mswea_bash_command>" },
      { role: "user", content: "<returncode>2</returncode>\n<output>\nno</output>" },
      SAID,
    ]),
  ],
  ["calls in messages", "otel", undefined, otelSpans({})],
  ["a trace for each request", "otel", undefined, otelSpans({ traceId: "other" })],
  [
    "the resolver's rows",
    "openhands",
    2,
    jsonl([
      {
        issue: { repo: "r", number: 1 },
        history: [
          { action: "message", content: "Fix it." },
          { action: "run", command: "make", thought: "" },
          { observation: "run", content: "no\r\nroot@1f:/workspace # ", exit_code: 2 },
          { action: "message", content: "Built." },
        ],
      },
    ]),
  ],
  [
    "ACP calls",
    "openhands",
    2,
    jsonl([
      acp({ status: "pending", raw_input: {} }),
      acp({ status: "failed", raw_input: ARGS, raw_output: "Exit code 2\nno" }),
      { kind: "MessageEvent", source: "agent", llm_message: SAID },
    ]),
  ],
  [
    "Bedrock",
    "openai-chat",
    undefined,
    json([
      { role: "assistant", content: [{ toolUse: { toolUseId: "c", name: "bash", input: ARGS } }] },
      { role: "user", content: [{ toolResult: { toolUseId: "c", content: [{ text: "no" }] } }] },
      { role: "assistant", content: [{ text: "Built." }] },
    ]),
  ],
  [
    "the AI SDK",
    "openai-chat",
    2,
    json([
      { role: "assistant", content: [{ type: "tool-call", toolCallId: "c", toolName: "bash", input: ARGS }] },
      {
        role: "tool",
        content: [
          { type: "tool-result", toolCallId: "c", output: { type: "json", value: { stdout: "no", exitCode: 2 } } },
        ],
      },
      SAID,
    ]),
  ],
  [
    "the AI SDK's UI messages",
    "openai-chat",
    undefined,
    json([
      {
        role: "assistant",
        parts: [
          { type: "tool-bash", toolCallId: "c", state: "output-available", input: ARGS, output: "no" },
          { type: "text", text: "Built." },
        ],
      },
    ]),
  ],
  [
    "Gemini's API",
    "openai-chat",
    undefined,
    json({
      contents: [
        { role: "model", parts: [{ functionCall: { name: "bash", args: ARGS } }] },
        { role: "user", parts: [{ functionResponse: { name: "bash", response: { output: "no" } } }] },
        { role: "model", parts: [{ text: "Hm.", thought: true }, { text: "Built." }] },
      ],
    }),
  ],
  [
    "calls written as text",
    "openai-chat",
    undefined,
    json([
      { role: "assistant", content: "<function=bash>\n<parameter=command>make</parameter>\n</function>" },
      { role: "user", content: "OBSERVATION:\nno" },
      SAID,
    ]),
  ],
];

it.each(LOGS)("reads %s as %s", async (_, format, exit, log) => {
  const { summary, turns, messages } = await importFiles({ log });
  expect(summary).toMatchObject({ formats: { [format]: 1 }, skipped: 0, agents: 1 });
  expect(summary.unknown).toEqual({});
  expect(turns.map(({ command, output, exit_code, status }) => [command, output, exit_code, status])).toEqual([
    ["make", "no", exit, undefined],
  ]);
  expect(messages.map(({ text }) => text)).toEqual(["Built."]);
  expect(turns[0]!.time < messages[0]!.time).toBe(true);
});

it("follows a Copilot shell that goes on, and marks what Gemini CLI never ran", async () => {
  const lines = copilotCall("c", "bash", ARGS, "one\n<command with shellId: 3 is still running after 30 seconds.>");
  lines.push(event("system.notification", { kind: { type: "shell_completed", shellId: "3", exitCode: 1 } }));
  lines.push(...copilotCall("d", "read_bash", { shellId: "3" }, "two\n<shellId: 3 completed with exit code 1>"));
  expect((await read(jsonl(lines))).story).toEqual(["$ make → one [1]", "$ make → one\ntwo [1]"]);
  expect((await read(jsonl([gemini("User denied", "cancelled")]))).turns).toMatchObject([{ status: "refused" }]);
});

describe("packed files", () => {
  it("reads zstd in several frames, and names a file that is cut off", async () => {
    expect((await readPath(fixture("rows.jsonl.zst"))).turns.map(({ command }) => command)).toEqual(["one", "two"]);
    await expect(read(readFileSync(fixture("rows.jsonl.zst")).subarray(0, -5))).rejects.toThrow(
      "the zstd file is cut off",
    );
  });

  it("refuses a zstd bomb", async () => {
    // Each block repeats one byte 128 Ki times.
    const bomb = Buffer.from(`28b52ffd0038${"0200100a".repeat(400)}0300100a`, "hex");
    await expect(read(bomb, { format: "rows" })).rejects.toThrow("like a zip bomb");
  });

  it("reads Parquet's column of messages, over several row groups or as text", async () => {
    const { story, agents } = await readPath(fixture("chats.parquet"));
    expect(story).toEqual([0, 1, 2].flatMap((n) => [`$ make t${n} → ok`, "> Done."]));
    expect(agents).toHaveLength(3);
    expect((await readPath(fixture("chats-as-text.parquet"))).agents).toEqual([agents[0]]);
  });

  it("reads Parquet's rows through a map, and names a file that is cut off", async () => {
    const map = { agent: "who", time: "at", command: "call.line", output: "log", exit_code: "code" };
    expect((await importPaths([fixture("rows.parquet")], { map })).turns).toMatchObject([
      { agent: "ada", time: "2026-03-14T10:00:01.000250Z", command: "make", output: "no", exit_code: 2 },
    ]);
    await expect(read(readFileSync(fixture("rows.parquet")).subarray(0, 200))).rejects.toThrow(
      "Parquet file is cut off",
    );
  });
});

describe("nothing is lost in silence", () => {
  const importing = async (log: string) => {
    const warnings: string[] = [];
    const imported = await importPaths([fileOf(log)], { onWarning: (text) => warnings.push(text) });
    return { ...imported, warnings: warnings.join("\n") };
  };

  it.each([
    ["date", "rc"],
    ["started_at", "returncode"],
    ["Time (UTC)", "Exit Status"],
  ])("reads the columns %s and %s, newest row first", async (time, code) => {
    const { turns, warnings } = await importing(
      `agent,${time},command,output,${code}\nada,${at(9)},make,,1\nada,${at(1)},make,,0\n`,
    );
    expect([turns.map(({ exit_code }) => exit_code), warnings]).toEqual([[0, 1], ""]);
  });

  it("joins a date and a time, and names each column or field that it does not read", async () => {
    const { turns, warnings } = await importing(
      "agent,date,time,command,output,host,status\nada,2026-03-14,10:00:05,make,,box,failed\n",
    );
    expect(turns[0]?.time).toBe("2026-03-14T10:00:05.000000Z");
    expect(warnings).toContain('not read: column "status", column "host"');
    const rows = await importing(jsonl([{ agent: "ada", cmd: "make", stdout: "a", stderr: "b", rc: 2, host: "box" }]));
    expect([rows.turns, rows.summary.unknown]).toMatchObject([
      [{ output: "a\nb", exit_code: 2 }],
      { 'field "host"': 1 },
    ]);
  });

  it("skips a row that stops before its output, and warns of one that stops later", async () => {
    const { summary, warnings } = await importing(
      "agent,command,output,exit_code\nada,one\nada,two,ok\nada,three,,0\n",
    );
    expect(summary).toMatchObject({ turns: 2, skipped_places: [{ line: 2 }] });
    expect(warnings).toContain(":3: the row stops before the column exit_code");
  });

  it("counts unknown events and blocks by name", async () => {
    const lines = [
      claude.say(1, "Hi."),
      { type: "novel" },
      { type: "novel" },
      claude.line(2, "assistant", [{ type: "new_call" }]),
    ];
    const { summary, warnings } = await importing(jsonl(lines));
    expect(summary.unknown).toEqual({ 'claude-code event "novel"': 2, 'block "new_call"': 1 });
    expect(warnings).toMatch(/"novel" \(2 in all\)[^]*no turns/);
  });

  it("says that Cursor stores no results", async () => {
    const content = [
      { type: "text", text: "Building.\n\n[REDACTED]" },
      { type: "tool_use", name: "Shell", input: ARGS },
    ];
    const { turns, messages, warnings } = await importing(jsonl([{ role: "assistant", message: { content } }]));
    expect([turns, messages]).toMatchObject([[{ command: "make", status: "unanswered" }], [{ text: "Building." }]]);
    expect(warnings).toContain("no results");
  });

  it("counts an earlier copy of untimed rows once, whichever comes first", async () => {
    const rows = ["make", "edit", "make"].map((command) => ({ agent: "ada", command, output: "" }));
    const [early, late] = [jsonl(rows.slice(0, 2)), jsonl(rows)];
    const { sha256 } = (await importFiles({ late })).summary;
    expect((await importFiles({ a: early, b: late })).summary).toMatchObject({ sha256, duplicate_rows: 2 });
    expect((await importFiles({ a: late, b: early })).summary).toMatchObject({ sha256, duplicate_rows: 2 });
  });
});
