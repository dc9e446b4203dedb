import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { inspectMembers, inspectSample, inspectSpec, miniRun, openaiCall, otlp, SAME_WORK, span } from "./logs.js";
import { THE_WORK, toolSpan, zip } from "./logs.js";
import { at, importFiles, json, jsonl, micros, read } from "./support.js";

describe.each(SAME_WORK)("%s", (format, log, exit) => {
  it("is told from its content, and gives the call with its result, then the claim", async () => {
    const { summary, turns, messages } = await importFiles({ "log.txt": log });
    expect(summary).toMatchObject({ formats: { [format]: 1 }, turns: 1, messages: 1, agents: 1, skipped: 0 });
    expect([turns[0]?.command, turns[0]?.output, turns[0]?.exit_code]).toEqual([
      THE_WORK.command,
      THE_WORK.output,
      exit,
    ]);
    expect(messages[0]?.text).toBe(THE_WORK.text);
    expect(turns[0]?.time.localeCompare(messages[0]?.time ?? "")).toBe(-1);
  });

  it("reads the same gzipped, with a BOM, CRLF and blank lines, and as UTF-16", async () => {
    const windows = `\ufeff\r\n${log.replaceAll("\n", "\r\n")}\r\n\r\n`;
    const { story, agents } = await read(log);
    for (const saved of [
      gzipSync(log),
      windows,
      Buffer.from(windows, "utf16le"),
      Buffer.from(windows, "utf16le").swap16(),
    ]) {
      expect(await read(saved)).toMatchObject({ story, agents, skips: [] });
    }
  });
});

describe("mini-swe-agent", () => {
  const fenced = (command: string) => `THOUGHT: Next.\n\n\`\`\`bash\n${command}\n\`\`\``;

  it("unwraps long output, keeps a time-out without a code, and runs nothing for two blocks", async () => {
    const long =
      "<returncode>1</returncode>\n<warning>\nToo long.\n</warning><output_head>\nA\n</output_head>\n<elided_chars>\n9 characters elided\n</elided_chars>\n<output_tail>\nZ\n</output_tail>";
    const run = miniRun("m", [
      [fenced("cat big"), long],
      [
        fenced("sleep 99"),
        "The last command <command>sleep 99</command> timed out and has been killed.\n <output>\nzz\n</output>\nPlease try another",
      ],
      [`${fenced("a")}\n\`\`\`bash\nb\n\`\`\``, "Please always provide EXACTLY ONE action in triple backticks"],
      [fenced("cat x"), "<returncode>0</returncode>\n<output>\n<returncode>5</returncode></output>\n</output>"],
    ]);
    const { story, drafts } = await read(json(run));
    expect(story.filter((line) => line !== "> Next.")).toEqual([
      "$ cat big → A\n[9 characters elided]\nZ [1]",
      "$ sleep 99 → zz\n [interrupted]",
      "$ cat x → <returncode>5</returncode></output>\n [0]",
    ]);
    const { line = 0, path } = drafts[0]?.source ?? {};
    expect(path).toBe("messages[1]");
    expect(json(run).split("\n")[line + 1]).toContain("cat big");
  });

  it("pairs parallel calls by id, and does not take the harness's exit message for a result", async () => {
    const calls = [openaiCall("a", "bash", { command: "one" }), openaiCall("b", "bash", { command: "two" })];
    const messages = [
      { role: "assistant", content: "Both.", tool_calls: calls },
      { role: "tool", tool_call_id: "b", content: "<returncode>3</returncode>\n<output>\nB</output>" },
      { role: "exit", content: "LimitsExceeded", extra: { exit_status: "LimitsExceeded" } },
    ];
    const { story } = await read(json({ trajectory_format: "mini-swe-agent-1.1", messages }));
    expect(story).toEqual(["> Both.", "$ one →  [unanswered]", "$ two → B [3]"]);
  });
});

describe("chat messages", () => {
  const ask = (id: string, name: string, args = {}) => ({
    role: "assistant",
    tool_calls: [openaiCall(id, name, args)],
  });
  const answer = (tool_call_id: string, content: string) => ({ role: "tool", tool_call_id, content });

  it("pairs a repeated id with the nearest unanswered call", async () => {
    const traj = [
      ask("c", "book"),
      ask("c", "cancel"),
      answer("c", "Error: gone"),
      ask("c", "pay"),
      answer("c", "paid"),
    ];
    const { story } = await read(json({ task_id: 1, traj }));
    expect(story).toEqual(["$ book →  [unanswered]", "$ cancel → Error: gone", "$ pay → paid"]);
  });

  it("spells arguments in one order, and an argv as a shell would", async () => {
    const edit = ask("a", "edit", { path: "a.ts", new: "x y", at: { z: 1, b: 2 } });
    const argv = [
      ask("b", "shell", { command: ["bash", "-lc", "a | b"] }),
      ask("c", "shell", { command: ["rm", "a b"] }),
    ];
    const { turns } = await read(json([edit, ...argv]));
    expect(turns.map(({ command }) => command)).toEqual([
      'edit at={"b":2,"z":1} new="x y" path=a.ts',
      "a | b",
      "rm 'a b'",
    ]);
  });

  it("makes what an agent says through a tool a message, never output", async () => {
    const { story } = await read(json([ask("a", "final_answer", { answer: "Deployed." }), answer("a", "Deployed.")]));
    expect(story).toEqual(["> Deployed.", "$ final_answer → "]);
  });

  it("reads a call once when each request repeats the history", async () => {
    const [task, call, result] = [{ role: "user", content: "Go." }, ask("a", "ping"), answer("a", "pong")];
    const request = (messages: object[], message: object) => ({ messages, response: { choices: [{ message }] } });
    const log = jsonl([request([task], call), request([task, call, result], { role: "assistant", content: "Up." })]);
    expect((await read(log)).story).toEqual(["$ ping → pong", "> Up."]);
  });

  it("reads a document with one message on each line as a document", async () => {
    const [call, result] = [JSON.stringify(ask("a", "ping")), JSON.stringify(answer("a", "pong"))];
    for (const log of [`{"messages": [\n${call},\n${result}\n]}`, `[${call},\n${result}]`, `[${call},${result}]`]) {
      expect(await read(log)).toMatchObject({ story: ["$ ping → pong"], skips: [] });
    }
  });
});

describe("Inspect", () => {
  it.each([false, true])("reads an archive like the JSON log (zstd: %s)", async (zstd) => {
    const { story, agents, drafts } = await read(zip(inspectMembers, { zstd }));
    expect(story).toEqual(["$ make test → 2 failed: café [2]", "> All green."]);
    expect(agents).toEqual((await read(json({ ...inspectSpec, samples: [inspectSample] }))).agents);
    expect(drafts[0]).toMatchObject({ micros: micros(3), source: { path: "samples/7_epoch_1.json.messages[0]" } });
  });

  it("reads Python's NaN in a score, and leaves the word alone in text", async () => {
    const sample = { ...inspectSample, attachments: { f00d: 'got "NaN"' }, score: "bare" };
    const log = json({ ...inspectSpec, samples: [sample] }).replace('"bare"', "[NaN, -Infinity]");
    expect((await read(log)).turns[0]?.output).toBe('got "NaN"');
  });

  it("takes no exit code from another command, and gives a subagent its own calls", async () => {
    const events = [
      inspectSample.events[0],
      { event: "sandbox", action: "exec", cmd: "cat score.txt", result: 0 },
      { event: "span_begin", id: "s", type: "agent" },
      {
        event: "tool",
        span_id: "s",
        id: "c9",
        function: "python",
        arguments: { code: "1" },
        error: { type: "timeout", message: "Slow" },
      },
    ];
    const { story, agents } = await read(json({ ...inspectSpec, samples: [{ ...inspectSample, events }] }));
    expect(story).toEqual([
      "$ make test → 2 failed: café",
      "> All green.",
      "$ python code=1 → Slow [interrupted error]",
    ]);
    expect(agents[1]).toContain(`${agents[0]}/subagent`);
  });
});

describe("ATIF", () => {
  const trajectory = (...steps: object[]) => json({ schema_version: "ATIF-v1.7", steps });
  const screen = { results: [{ content: "New Terminal Output:\n\nroot@c:/# make\nError 1\nroot@c:/# echo ok\nok" }] };
  const typed = [{ keystrokes: "make\n" }, { keystrokes: "echo ok\n" }];

  it("shares a terminal screen among its commands, and passes over copied context", async () => {
    const step = {
      source: "agent",
      observation: screen,
      tool_calls: typed.map((args) => ({ function_name: "bash_command", arguments: args })),
    };
    const { story } = await read(trajectory(step, { ...step, is_copied_context: true }));
    expect(story).toEqual(["$ make → Error 1", "$ echo ok → ok"]);
  });

  it("finds commands that remain inside the reply", async () => {
    const message = JSON.stringify({ analysis: "Build it.", commands: typed });
    const { story } = await read(trajectory({ source: "agent", message, observation: screen }));
    expect(story).toEqual(["> Build it.", "$ make → Error 1", "$ echo ok → ok"]);
  });
});

describe("OpenHands", () => {
  it("reads a folder of events as one run, in the order of their numbers", async () => {
    const action = { id: 9, source: "agent", action: "run", args: { command: "ls" } };
    const result = { id: 10, cause: 9, observation: "run", content: "a", extras: { exit_code: 0 } };
    const { turns } = await importFiles({ "events/9.json": json(action), "events/10.json": json(result) });
    expect(turns).toMatchObject([{ command: "ls", output: "a", exit_code: 0 }]);
  });

  it("never reports -1 as an exit code", async () => {
    const action = {
      kind: "ActionEvent",
      source: "agent",
      tool_name: "terminal",
      tool_call_id: "c",
      action: { command: "a\nb" },
    };
    const result = {
      kind: "ObservationEvent",
      tool_call_id: "c",
      observation: { content: "No.", is_error: true, metadata: { exit_code: -1 } },
    };
    expect((await read(jsonl([action, result]))).story).toEqual(["$ a\nb → No. [refused error]"]);
  });
});

describe("spans", () => {
  const agent = (name: string) => ({ "gen_ai.operation.name": "invoke_agent", "gen_ai.agent.name": name });

  it("names a subagent after its parent, and keeps its report out of the parent's output", async () => {
    const spans = [
      span("4", "3", [2, 3], toolSpan("deploy", {}, "denied"), { status: { code: 2 } }),
      span("3", "2", [1, 4], agent("helper")),
      span("2", "1", [1, 5], toolSpan("ask_helper", {}, "Deployed!")),
      span("1", undefined, [0, 6], agent("boss")),
    ];
    const { story, agents } = await read(otlp(spans));
    expect(story).toEqual(["$ deploy → denied [error]", "$ ask_helper → "]);
    expect(agents).toEqual(["otel/ab12/boss-1/helper-3", "otel/ab12/boss-1"]);
  });

  it("reads Jaeger's tags and microseconds, and an SDK's indented spans in a row", async () => {
    const attributes = { "openinference.span.kind": "TOOL", "tool.name": "ping", "output.value": "pong" };
    const tags = Object.entries(attributes).map(([key, value]) => ({ key, value }));
    const jaeger = { traceID: "t", spanID: "s", operationName: "x", startTime: micros(1), duration: 2e6, tags };
    const sdk = (span_id: string) =>
      json({ name: "x", context: { trace_id: "0x1", span_id }, end_time: at(3), attributes });
    const turn = { command: "ping", output: "pong", micros: micros(3) };
    expect((await read(json({ data: [{ spans: [jaeger] }] }))).turns).toMatchObject([turn]);
    expect((await read(`${sdk("0xa")}\n${sdk("0xb")}\n`)).turns).toMatchObject([turn, turn]);
  });
});
