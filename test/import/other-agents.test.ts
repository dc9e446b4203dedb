import { describe, expect, it } from "vitest";
import { fromArgv } from "../../src/import/tools.js";
import { at, importFiles, jsonl, read } from "./support.js";

const story = async (lines: object[]) => (await read(jsonl(lines))).story;

describe("Gemini CLI", () => {
  const response = (id: string, given: object) => ({ functionResponse: { id, response: given } });
  const call = (id: string, result: object[], status = "success") => ({
    id,
    name: "run_shell_command",
    args: { command: id },
    status,
    result,
  });
  const message = (...toolCalls: object[]) => [{ id: "m", timestamp: at(1), type: "gemini", content: "", toolCalls }];

  it("gives each of several calls its own result, also where that is masked", async () => {
    const masked =
      "<tool_output_masked>\nOutput: no\nExit Code: 2\n\nOutput too large. Full output available at: /x\n</tool_output_masked>";
    const both = [response("a", { output: "Output: yes" }), response("b", { output: masked })];
    expect(await story(message(call("a", both), call("b", both)))).toEqual(["$ a → yes", "$ b → no [2]"]);
  });

  it("marks what a policy denied", async () => {
    const denied = call("a", [response("a", { error: "Tool execution denied by policy." })], "error");
    expect((await read(jsonl(message(denied)))).turns).toMatchObject([{ status: "refused" }]);
  });

  it("joins the pieces of a streamed reply", async () => {
    const piece = (content: string) => ({ type: "message", role: "assistant", content, delta: true });
    const lines = [
      { type: "init", session_id: "s", model: "m" },
      ...[piece("Let me "), piece("build.")],
      { type: "tool_use", tool_name: "run_shell_command", tool_id: "c", parameters: { command: "make" } },
      { type: "tool_result", tool_id: "c", status: "success", output: "no" },
      piece("Built."),
    ];
    expect(await story(lines)).toEqual(["> Let me build.", "$ make → no", "> Built."]);
  });
});

describe("Pi", () => {
  const header = (id: string, second: number, more = {}) => ({
    type: "session",
    id,
    cwd: "/",
    timestamp: at(second),
    ...more,
  });
  const work = (second: number, text: string, type = "message") =>
    [
      {
        role: "assistant",
        content: [{ type: "toolCall", id: `c${second}`, name: "bash", arguments: { command: "make" } }],
      },
      { role: "toolResult", toolCallId: `c${second}`, content: [{ type: "text", text }], isError: true },
    ].map((message) => ({ type, timestamp: at(second), message }));

  it.each(["message", "message_end"])("takes its notes off a shortened output in a %s", async (type) => {
    const text = "no\n\n[Showing lines 9-9 of 9. Full output: /x]\n\nCommand exited with code 2";
    expect(await story([header("p", 0), ...work(1, text, type)])).toEqual(["$ make → no [2 error]"]);
  });

  it("gives the history of a fork to its parent, once", async () => {
    const fork = jsonl([header("f", 5, { parentSession: "/s/2026_p.jsonl" }), ...work(1, "old"), ...work(6, "new")]);
    for (const parent of ["", jsonl([header("p", 0), ...work(1, "old")])]) {
      const { turns } = await importFiles({ fork, parent });
      expect(turns.map(({ agent, output }) => `${agent} ${output}`)).toEqual(["pi/f new", "pi/p old"]);
    }
  });
});

it.each([
  [{ success: { stdout: "", exitCode: 0 }, isBackground: true }, "[background]"],
  [{ success: { stdout: "", exitCode: 0, outputLocation: { filePath: "/x" } } }, "[0 cut]"],
  [undefined, "[unanswered]"],
])("takes Cursor's %j for no finished result", async (result, facts) => {
  const event = (subtype: string, call_id: string, given: object) => ({
    type: "tool_call",
    subtype,
    call_id,
    tool_call: { shellToolCall: given },
  });
  const lines = [event("started", "c\nfc", { args: { command: "make" } }), event("completed", "c", { result })];
  expect(await story(lines)).toEqual([`$ make →  ${facts}`]);
});

it.each([
  [["/bin/zsh", "-lc", "make test"], "make test"],
  [["C:\\Program Files\\PowerShell\\pwsh.exe", "-NoProfile", "-Command", "make test"], "make test"],
  [["ssh", "-c", "x"], "ssh -c x"],
  [["sudo", "/bin/sh", "-c", "x"], "sudo /bin/sh -c x"],
])("finds the command in %j", (argv, command) => expect(fromArgv(argv)).toBe(command));

describe("a chat", () => {
  it("of SWE-agent has its commands in fences, and runs that differ only in their task stay apart", async () => {
    const state = "\n(Open file: n/a)\n(Current directory: /r)\nbash-$";
    const run = (task: string) => ({
      trajectory: [
        { role: "user", text: task + state },
        { role: "ai", text: "Test.\n```\npytest\n```" },
        { role: "user", text: `1 failed${state}` },
        { role: "ai", text: "Try:\n```\nx\n```" },
      ],
    });
    expect(await story([run("a")])).toEqual(["> Test.", "$ pytest → 1 failed", "> Try:\n```\nx\n```"]);
    expect((await importFiles({ log: jsonl([run("a"), run("b")]) })).summary).toMatchObject({ agents: 2, turns: 2 });
  });

  it("of the Responses API gives its shell's failure, and lists a hosted call as skipped", async () => {
    const ended = (stdout: string, exit_code: number) => ({ stdout, stderr: "", outcome: { type: "exit", exit_code } });
    const { story: found, skips } = await read(
      jsonl([
        { role: "user", content: "Test." },
        { type: "shell_call", call_id: "c", action: { commands: ["pytest", "pwd"] } },
        { type: "shell_call_output", call_id: "c", output: [ended("1 failed", 1), ended("/r", 0)] },
        { type: "web_search_call", id: "w" },
      ]),
    );
    expect(found).toEqual(["$ pytest\npwd → 1 failed\n/r [1]"]);
    expect(skips).toMatchObject([{ reason: "a call that the model's provider ran" }]);
  });
});
