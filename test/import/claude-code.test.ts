import { expect, it } from "vitest";
import { claude } from "./logs.js";
import { importFiles, jsonl, micros, read } from "./support.js";

const { bash, line, result, say, use } = claude;

it("pairs results by id, whatever their order, and reads a repeated line once", async () => {
  const lines = [
    say(0, "Both."),
    say(0, "Both."),
    result(1, "c", "C", false),
    bash(2, "a", "one"),
    bash(2, "a", "one"),
  ];
  lines.push(
    bash(3, "b", "two"),
    result(4, "b", "B", false),
    result(5, "a", "Exit code 7\nA", true),
    bash(6, "c", "three"),
  );
  const { story, turns } = await read(jsonl(lines));
  expect(story).toEqual(["> Both.", "$ two → B [ok]", "$ one → A [7 error]", "$ three → C [ok]"]);
  expect(turns.map(({ source }) => [source.line, source.id])).toEqual([
    [6, "b"],
    [4, "a"],
    [9, "c"],
  ]);
});

it.each([
  ["The user doesn't want to proceed with this tool use.", true, {}, "refused"],
  ["Permission to use Bash with command x has been denied.", true, {}, "refused"],
  ["<tool_use_error>Sibling tool call errored</tool_use_error>", true, {}, "refused"],
  ["Exit code 143\nCommand timed out after 2m 0s", true, {}, "interrupted"],
  ["half", false, { interrupted: true }, "interrupted"],
  ["Command running in background with ID: b1.", false, {}, "background"],
  ["Exit code 1\nPermission to use sudo here has been denied", true, {}, undefined],
])("gives %j its status", async (text, isError, toolUseResult, status) => {
  const { turns } = await read(jsonl([bash(1, "a", "x"), result(2, "a", text, isError, { toolUseResult })]));
  expect(turns.map((turn) => turn.status)).toEqual([status]);
});

it("invents no exit code or success", async () => {
  const harmless = { toolUseResult: { returnCodeInterpretation: "No matches found" } };
  const lines = [
    bash(1, "a", "cat log"),
    result(2, "a", "Exit code 1", false),
    bash(3, "b", "grep x"),
    result(4, "b", "", false, harmless),
  ];
  const { story } = await read(jsonl([...lines, bash(5, "c", "make")]));
  expect(story).toEqual(["$ cat log → Exit code 1 [ok]", "$ grep x → ", "$ make →  [unanswered]"]);
});

it("keeps thinking, summaries, reminders and a subagent's report out of the record", async () => {
  const lines = [
    line(1, "assistant", [{ type: "thinking", thinking: "tests pass" }]),
    line(2, "user", "Summary: tests pass", { isCompactSummary: true }),
    line(3, "user", "<bash-input>make</bash-input><bash-stdout>tests pass</bash-stdout>"),
    { ...say(4, ""), message: { model: "<synthetic>", content: [{ type: "text", text: "tests pass" }] } },
    use(5, "a", "Task", { prompt: "check" }),
    result(6, "a", [{ type: "text", text: "tests pass" }]),
    use(7, "b", "Read", { file_path: "a.ts" }),
    result(8, "b", "code\n\n<system-reminder>\ntests pass\n</system-reminder>\n"),
  ];
  expect((await read(jsonl(lines))).story).toEqual(["$ Task prompt=check → ", "$ Read file_path=a.ts → code"]);
});

it("never dates a turn before the message that led to it, or after the one that follows", async () => {
  const { drafts } = await read(
    jsonl([say(10, "Now."), bash(11, "a", "x"), result(5, "a", "y"), say(4, "Done."), say(20, "Bye.")]),
  );
  expect(drafts.map((draft) => draft.micros)).toEqual([10, 10, 10, 20].map(micros));
});

it("makes each inline subagent its own agent", async () => {
  const side = (parentUuid: string | null) => ({ isSidechain: true, parentUuid });
  const lines = [
    line(1, "user", "A", side(null)),
    line(2, "user", "B", side(null)),
    bash(3, "a", "one", side("u1")),
    bash(4, "b", "two", side("u2")),
  ];
  const { drafts } = await read(
    jsonl([...lines, result(5, "a", "", false, side("u3")), result(6, "b", "", false, side("u4")), say(7, "Done.")]),
  );
  expect(drafts.map(({ agent }) => agent)).toEqual(["claude-code/s1/u1", "claude-code/s1/u2", "claude-code/s1"]);
});

it("reads a subagent once, when it is both in progress lines and in its own file", async () => {
  const work = [bash(2, "a", "make"), result(3, "a", "built", false)];
  const progress = work.map((message) => ({
    type: "progress",
    sessionId: "s1",
    data: { type: "agent_progress", agentId: "k9", message },
  }));
  const main = jsonl([say(1, "Delegating."), ...progress]);
  const own = jsonl(work.map((one) => ({ ...one, isSidechain: true, agentId: "k9" })));
  for (const files of [{ main }, { own }, { main, own }] as Record<string, string>[]) {
    expect((await importFiles(files)).turns).toMatchObject([{ agent: "claude-code/s1/k9", output: "built" }]);
  }
});

it("adds nothing for an earlier copy of a session, whichever comes first", async () => {
  const lines = [say(1, "Go."), bash(2, "a", "make"), result(3, "a", "built", false), say(4, "Done.")];
  const [early, late] = [jsonl(lines.slice(0, 2)), jsonl(lines)];
  const { sha256 } = (await importFiles({ late })).summary;
  expect((await importFiles({ a: early, b: late })).summary).toMatchObject({ sha256, duplicate_rows: 2 });
  expect((await importFiles({ a: late, b: early })).summary).toMatchObject({ sha256, duplicate_rows: 2 });
});
