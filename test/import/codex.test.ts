import { expect, it } from "vitest";
import { codex } from "./logs.js";
import { importFiles, jsonl, micros, read } from "./support.js";

const { call, chunk, line, meta, output, say } = codex;
const RUNNING = "running with session ID 41";
const start = [meta(0, "x"), call(1, "a", "exec_command", { cmd: "go test" }), chunk(2, "a", RUNNING, "ok one\n")];
const poll = (second: number, id: string, chars = "") => call(second, id, "write_stdin", { session_id: 41, chars });

it("joins a command's polls into one turn, which follows a claim made before it ended", async () => {
  const lines = [...start, poll(3, "b"), chunk(4, "b", RUNNING, "ok two\n"), say(5, "They pass."), poll(6, "c")];
  lines.push(
    chunk(7, "c", "exited with code 1", "FAIL three\n"),
    line(8, "event_msg", { type: "agent_message", message: "They pass." }),
  );
  const { story, turns } = await read(jsonl(lines));
  expect(story).toEqual(["> They pass.", "$ go test → ok one\nok two\nFAIL three\n [1]"]);
  expect(turns[0]?.micros).toBe(micros(7));
});

it("leaves a command that never ended in the background, unless an event gives its end", async () => {
  expect((await read(jsonl(start))).story).toEqual(["$ go test → ok one\n [background]"]);
  const end = line(9, "event_msg", { type: "exec_command_end", call_id: "a", exit_code: 0, aggregated_output: "all" });
  expect((await read(jsonl([...start, end]))).story).toEqual(["$ go test → all [0]"]);
});

it("keeps typed input as a turn, and marks a command stopped by Ctrl-C", async () => {
  const { turns } = await read(jsonl([...start, poll(3, "b", "\u0003"), chunk(4, "b", "exited with code 130", "^C")]));
  expect(turns).toMatchObject([
    { tool: "write_stdin" },
    { output: "ok one\n^C", exit_code: 130, status: "interrupted" },
  ]);
});

it("takes the code from the header alone, or from the older JSON result", async () => {
  const lines = [
    meta(0, "x"),
    call(1, "a", "exec_command", { cmd: "cat l" }),
    chunk(2, "a", "exited with code 0", "Process exited with code 9\nOutput:\n"),
  ];
  lines.push(
    call(3, "b", "shell", { command: ["bash", "-lc", "make"] }),
    output(4, "b", '{"output":"no","metadata":{"exit_code":2}}'),
  );
  lines.push(call(5, "c", "exec_command", { cmd: "rm x" }), output(6, "c", "aborted by user after 2s"));
  expect((await read(jsonl(lines))).story).toEqual([
    "$ cat l → Process exited with code 9\nOutput:\n [0]",
    "$ make → no [2]",
    "$ rm x → aborted by user after 2s [interrupted]",
  ]);
});

it("gives a fork's replayed history to its parent, and prefers the parent's own file", async () => {
  const work = (second: number, id: string) => [
    call(second, id, "exec_command", { cmd: id }),
    chunk(second, id, "exited with code 0", ""),
  ];
  const spawned = { forked_from_id: "p", source: { subagent: { thread_spawn: { parent_thread_id: "p" } } } };
  const fork = jsonl([meta(50, "f", spawned), meta(50, "p"), ...work(50, "old"), ...work(55, "new")]);
  const own = { agent: "codex/p/f", command: "new" };
  expect((await importFiles({ fork })).turns).toMatchObject([{ agent: "codex/p", command: "old" }, own]);
  const { turns } = await importFiles({ fork, parent: jsonl([meta(0, "p"), ...work(1, "old")]) });
  expect(turns).toMatchObject([{ agent: "codex/p", time: "2026-03-14T10:00:01.000000Z" }, own]);
});
