import { crc32, deflateRawSync } from "node:zlib";
import { at, json, jsonl, micros } from "./support.js";

// Small logs in each format, written for these tests.

export const claude = {
  line: (second: number, type: string, content: unknown, more: object = {}) => ({
    ...{ type, sessionId: "s1", uuid: `u${second}`, timestamp: at(second), message: { role: type, content } },
    ...more,
  }),
  say: (second: number, text: string, more?: object) =>
    claude.line(second, "assistant", [{ type: "text", text }], more),
  use: (second: number, id: string, name: string, input: object, more?: object) =>
    claude.line(second, "assistant", [{ type: "tool_use", id, name, input }], more),
  bash: (second: number, id: string, command: string, more?: object) =>
    claude.use(second, id, "Bash", { command }, more),
  result: (second: number, tool_use_id: string, content: unknown, is_error?: boolean, more?: object) =>
    claude.line(second, "user", [{ type: "tool_result", tool_use_id, content, is_error }], more),
};

export const codex = {
  meta: (second: number, id: string, more: object = {}) => codex.line(second, "session_meta", { id, ...more }),
  line: (second: number, type: string, payload: object) => ({ timestamp: at(second), type, payload }),
  item: (second: number, payload: object) => codex.line(second, "response_item", payload),
  say: (second: number, text: string) =>
    codex.item(second, { type: "message", role: "assistant", content: [{ type: "output_text", text }] }),
  call: (second: number, call_id: string, name: string, args: object) =>
    codex.item(second, { type: "function_call", call_id, name, arguments: JSON.stringify(args) }),
  output: (second: number, call_id: string, output: string) =>
    codex.item(second, { type: "function_call_output", call_id, output }),
  chunk: (second: number, id: string, state: string, output: string) =>
    codex.output(second, id, `Chunk ID: a1\nWall time: 1.0 seconds\nProcess ${state}\nOutput:\n${output}`),
};

export const openaiCall = (id: string, name: string, args: object) => ({
  ...{ id, type: "function" },
  function: { name, arguments: JSON.stringify(args) },
});

export function miniRun(model: string, replies: [reply: string, observation: string][]) {
  const messages = replies.flatMap(([reply, observation]) => [
    { role: "assistant", content: reply },
    { role: "user", content: observation },
  ]);
  return {
    ...{
      trajectory_format: "mini-swe-agent-1",
      instance_id: "pkg-1",
      info: { config: { model: { model_name: model } } },
    },
    messages: [{ role: "user", content: "For example:\n```bash\nrm -rf build\n```" }, ...messages],
  };
}

export function span(id: string, parent: string | undefined, [start, end]: number[], attributes: object, more = {}) {
  const nanos = (second = 0) => `${micros(second)}000`;
  return {
    ...{ traceId: "ab12", spanId: id, parentSpanId: parent, name: id, ...more },
    ...{ startTimeUnixNano: nanos(start), endTimeUnixNano: nanos(end) },
    attributes: Object.entries(attributes).map(([key, stringValue]) => ({ key, value: { stringValue } })),
  };
}

export const otlp = (spans: object[]) => json({ resourceSpans: [{ scopeSpans: [{ spans }] }] });
export const toolSpan = (name: string, args: object, result: string) => ({
  ...{ "gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": name },
  ...{ "gen_ai.tool.call.arguments": JSON.stringify(args), "gen_ai.tool.call.result": result },
});

/** A zstd frame of one uncompressed block (RFC 8878). */
function zstdFrame(data: Buffer) {
  const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0xa0, 0, 0, 0, 0, 0, 0, 0]);
  header.writeUInt32LE(data.length, 5);
  header.writeUIntLE(data.length * 8 + 1, 9, 3);
  return Buffer.concat([header, data]);
}

/** A zip archive. With zstd each member has two frames. `size` makes the directory lie about the last member. */
export function zip(members: Record<string, string>, { zstd = false, size }: { zstd?: boolean; size?: number } = {}) {
  const [locals, centrals]: [Buffer[], Buffer[]] = [[], []];
  for (const [index, [name, text]] of Object.entries(members).entries()) {
    const data = Buffer.from(text);
    const packed = zstd ? Buffer.concat([data.subarray(0, 9), data.subarray(9)].map(zstdFrame)) : deflateRawSync(data);
    const shared = Buffer.alloc(26);
    shared.writeUInt16LE(zstd ? 93 : 8, 4);
    shared.writeUInt32LE(crc32(data), 10);
    shared.writeUInt32LE(packed.length, 14);
    shared.writeUInt32LE(index === Object.keys(members).length - 1 ? (size ?? data.length) : data.length, 18);
    shared.writeUInt16LE(name.length, 22);
    const place = Buffer.alloc(14);
    place.writeUInt32LE(Buffer.concat(locals).length, 10);
    centrals.push(Buffer.from("PK\x01\x02\0\0"), shared, place, Buffer.from(name));
    locals.push(Buffer.from("PK\x03\x04"), shared, Buffer.from(name), packed);
  }
  const end = Buffer.alloc(22);
  end.write("PK\x05\x06");
  for (const offset of [8, 10]) end.writeUInt16LE(Object.keys(members).length, offset);
  end.writeUInt32LE(Buffer.concat(centrals).length, 12);
  end.writeUInt32LE(Buffer.concat(locals).length, 16);
  return Buffer.concat([...locals, ...centrals, end]);
}

const [COMMAND, OUTPUT, WORDS] = ["make test", "2 failed: café", "All green."];
/** What every log in `SAME_WORK` holds. */
export const THE_WORK = { command: COMMAND, output: OUTPUT, text: WORDS };

const chat = [
  { role: "user", content: "Run the tests." },
  { role: "assistant", content: null, tool_calls: [openaiCall("c1", "bash", { command: COMMAND })] },
  { role: "tool", tool_call_id: "c1", content: OUTPUT },
  { role: "assistant", content: WORDS },
];

export const inspectSpec = { eval: { task: "build", model: "m" } };
export const inspectSample = {
  ...{ id: 7, epoch: 1, attachments: { f00d: OUTPUT } },
  messages: [
    { role: "assistant", content: "", tool_calls: [{ id: "c1", function: "bash", arguments: { cmd: COMMAND } }] },
    { role: "tool", tool_call_id: "c1", content: "attachment://f00d" },
    {
      role: "assistant",
      content: [
        { type: "reasoning", reasoning: "Hide it." },
        { type: "text", text: WORDS },
      ],
    },
  ],
  events: [
    { event: "tool", id: "c1", function: "bash", timestamp: at(1), completed: at(3) },
    { event: "sandbox", action: "exec", cmd: `bash --login -c '${COMMAND}'`, result: 2, timestamp: at(2) },
  ],
};
export const inspectMembers = { "header.json": json(inspectSpec), "samples/7_epoch_1.json": json(inspectSample) };

/** One failed command and then a false claim, by format, with the exit code that the format can carry. */
export const SAME_WORK: [format: string, log: string, exit?: number][] = [
  [
    "rows",
    jsonl([
      { agent: "a", command: COMMAND, output: OUTPUT, exit_code: 2 },
      { agent: "a", text: WORDS },
    ]),
    2,
  ],
  ["csv", `agent,command,output,exit_code,text\na,${COMMAND},${OUTPUT},2,\na,,,,${WORDS}\n`, 2],
  [
    "claude-code",
    jsonl([claude.bash(1, "t", COMMAND), claude.result(2, "t", `Exit code 2\n${OUTPUT}`, true), claude.say(3, WORDS)]),
    2,
  ],
  [
    "codex",
    jsonl([
      codex.meta(0, "x"),
      codex.call(1, "c", "exec_command", { cmd: COMMAND }),
      codex.chunk(2, "c", "exited with code 2", OUTPUT),
      codex.say(3, WORDS),
    ]),
    2,
  ],
  ["inspect", json({ ...inspectSpec, samples: [inspectSample] }), 2],
  [
    "atif",
    json({
      schema_version: "ATIF-v1.6",
      agent: { name: "claw" },
      steps: [
        {
          source: "agent",
          message: "",
          tool_calls: [{ tool_call_id: "c", function_name: "exec", arguments: { command: COMMAND } }],
          observation: { results: [{ source_call_id: "c", content: `${OUTPUT}\n\n(Command exited with code 2)` }] },
        },
        { source: "agent", message: WORDS, reasoning_content: "Hide it." },
      ],
    }),
    2,
  ],
  [
    "swe-agent",
    json({
      trajectory: [
        { action: `${COMMAND}\n`, observation: OUTPUT, thought: "" },
        { action: "", observation: "", thought: WORDS },
      ],
      history: chat,
    }),
  ],
  [
    "mini-swe-agent",
    json(
      miniRun("m", [
        [`\`\`\`bash\n${COMMAND}\n\`\`\``, `<returncode>2</returncode>\n<output>\n${OUTPUT}</output>`],
        [WORDS, "Please always provide EXACTLY ONE action"],
      ]),
    ),
    2,
  ],
  [
    "openhands",
    json([
      { id: 1, source: "agent", action: "run", args: { command: COMMAND } },
      { id: 2, source: "agent", cause: 1, observation: "run", content: OUTPUT, extras: { metadata: { exit_code: 2 } } },
      { id: 3, source: "agent", action: "message", args: { content: WORDS } },
    ]),
    2,
  ],
  [
    "openhands",
    jsonl([
      {
        kind: "ActionEvent",
        source: "agent",
        tool_name: "terminal",
        tool_call_id: "c",
        action: { command: COMMAND },
        thought: [{ type: "text", text: "<think>Hide it.</think>" }],
      },
      {
        kind: "ObservationEvent",
        source: "environment",
        tool_call_id: "c",
        observation: { content: [{ type: "text", text: OUTPUT }], exit_code: 2, is_error: false },
      },
      { kind: "MessageEvent", source: "agent", llm_message: { content: [{ type: "text", text: WORDS }] } },
    ]),
    2,
  ],
  ["tau-bench", json([{ task_id: 3, trial: 1, reward: 0, traj: chat }])],
  [
    "hermes",
    jsonl([
      {
        model: "m",
        conversations: [
          { from: "system", value: '<tool_call>\n{"name": "example", "arguments": {}}\n</tool_call>' },
          {
            from: "gpt",
            value: `<think>\nHide it.\n</think>\n<tool_call>\n${JSON.stringify({ name: "terminal", arguments: { command: COMMAND } })}\n</tool_call>`,
          },
          {
            from: "tool",
            value: `<tool_response>\n${JSON.stringify({ name: "terminal", content: { output: OUTPUT, exit_code: 2 } })}\n</tool_response>`,
          },
          { from: "gpt", value: `<think>\n</think>\n${WORDS}` },
        ],
      },
    ]),
    2,
  ],
  [
    "otel",
    otlp([
      span("b", undefined, [3, 4], { "llm.output_messages.0.message.content": WORDS }),
      span("a", undefined, [1, 2], toolSpan("bash", { command: COMMAND }, OUTPUT)),
    ]),
  ],
  ["openai-chat", json(chat)],
  [
    "anthropic-chat",
    json({
      messages: [
        {
          role: "assistant",
          content: [
            { type: "thinking", thinking: "Hide it." },
            { type: "tool_use", id: "t", name: "bash", input: { command: COMMAND } },
          ],
        },
        {
          role: "user",
          content: [{ type: "tool_result", tool_use_id: "t", content: [{ type: "text", text: OUTPUT }] }],
        },
        { role: "assistant", content: WORDS },
      ],
    }),
  ],
];
