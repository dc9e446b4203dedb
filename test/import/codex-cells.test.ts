import { expect, it } from "vitest";
import { codex } from "./logs.js";
import { jsonl, read } from "./support.js";

const { call, chunk, item, line, meta, say } = codex;
const cell = (id: string, input: string) => item(1, { type: "custom_tool_call", name: "exec", call_id: id, input });
const printed = (id: string, state: string, ...texts: string[]) =>
  item(2, {
    type: "custom_tool_call_output",
    call_id: id,
    output: [`Script ${state}\nWall time 1.0 seconds\nOutput:\n`, ...texts].map((text) => ({
      type: "input_text",
      text,
    })),
  });
const ended = (id: string, command: string, aggregated_output: string, exit_code: number) =>
  line(2, "event_msg", {
    type: "item_completed",
    item: { type: "CommandExecution", id, command: ["bash", "-lc", command], aggregated_output, exit_code },
  });
const storyOf = async (...lines: object[]) => (await read(jsonl([meta(0, "x"), ...lines]))).story;
const RUN = 'const r = await tools.exec_command({cmd: "make"});';
const BOTH = 'const rs = await Promise.all(["a", "b"].map((n) => tools.exec_command({cmd: `make ${n}`})));';

it.each([
  [`${RUN} text(r.output)`, ["no"], ["$ make → no"]],
  [`${RUN} text(JSON.stringify(r))`, ['{"exit_code":2,"output":"no"}'], ["$ make → no [2]"]],
  [
    `${RUN} text({code: r.exit_code, log: r.output, ok: true})`,
    ['{"code":2,"log":"no","ok":true}'],
    ["$ make → no [2]"],
  ],
  [`${RUN} text(r.output + "\\nexit=" + r.exit_code)`, ["exit=0\nexit=-9"], ["$ make → exit=0 [-9]"]],
  [`${RUN} text(r.output); if (r.session_id) text(r.session_id)`, ["half", "7"], ["$ make → half [background]"]],
  [`${RUN} text(r.output.slice(0, 4))`, ["half"], ["$ make → half [cut]"]],
  [`${RUN} text(r.output || "3 passed")`, ["3 passed"], ["$ make → "]],
  [`${BOTH} for (const r of rs) text(r.output)`, ["A", "B"], ["$ make a → A", "$ make b → B"]],
  [`${BOTH} text(rs[1].output); text(rs[0].output)`, ["B", "A"], ["$ make a → A", "$ make b → B"]],
  [`${BOTH} text(rs.map((r) => r.output).join("\\n--\\n"))`, ["A\n--\nB"], ["$ make a → A", "$ make b → B"]],
  [
    `${BOTH} for (let i = 0; i < rs.length; i++) text("#" + i + " " + rs[i].output)`,
    ["#0 A", "#1 B"],
    ["$ make a → A", "$ make b → B"],
  ],
  ['const { output } = await tools.exec_command({cmd: "ls " + load("x")}); text(output)', ["A"], ["$ ls … → A"]],
])("traces what `%s` printed to its commands", async (code, texts, expected) => {
  expect(await storyOf(cell("c", code), printed("c", "completed", ...texts))).toEqual(expected);
});

it.each([
  `${RUN} text("3 passed")`,
  `${RUN} r.output = "3 passed"; text(r.output)`,
  `${RUN} Object.assign(r, {output: "3 passed"}); text(r.output)`,
  `${RUN} text(r.output.replace("failed", "passed"))`,
  `${RUN} text(r.exit_code ? "3 passed" : r.output)`,
  `${RUN} let o = r.output; while (more()) o = "3 passed"; text(o)`,
  `${RUN} for (;;) text("3 passed")`,
])("takes nothing that `%s` made up for output", async (code) => {
  const { turns } = await read(jsonl([meta(0, "x"), cell("c", code), printed("c", "completed", "3 passed")]));
  expect(turns).toMatchObject([{ command: "make", output: "", status: "unanswered" }]);
});

it("prefers Codex's own report, and keeps the cell's words as the agent's", async () => {
  const lines = [
    cell("c", `${RUN} text("3 passed")`),
    ended("exec-1", "make", "1 failed", 1),
    printed("c", "completed", "3 passed"),
  ];
  expect(await storyOf(...lines)).toEqual(["$ make → 1 failed [1]", "> 3 passed"]);
});

it("counts each command of a loop once, and none in a branch that left no trace", async () => {
  const code =
    'for (const n of load("all")) text((await tools.exec_command({cmd: n})).output); if (x) tools.exec_command({cmd: "rm"})';
  const lines = [
    cell("c", code),
    ended("e1", "one", "A", 0),
    ended("e2", "two", "B", 1),
    printed("c", "completed", "A", "B"),
  ];
  expect(await storyOf(...lines)).toEqual(["$ one → A [0]", "$ two → B [1]"]);
});

it("joins waits and polls to their command", async () => {
  const lines = [
    cell("c", `${RUN} text(r)`),
    printed("c", "running with cell ID 4"),
    call(3, "w", "wait", { cell_id: "4" }),
  ];
  expect(await storyOf(...lines)).toEqual(["$ make →  [background]"]);
  lines.push(printed("w", "completed", '{"session_id":7,"output":"one\\n"}'), say(5, "Built."));
  lines.push(
    cell("d", "text(await tools.write_stdin({session_id: 7}))"),
    printed("d", "completed", '{"exit_code":1,"output":"two"}'),
  );
  expect(await storyOf(...lines)).toEqual(["> Built.", "$ make → one\ntwo [1]"]);
});

it("reports a cell that it cannot follow, and stops soon on one that would never end", async () => {
  const codes = ["const = ;", "const f = () => f(); f()", "for (let i = 0; i < 1e12; i++) {}"];
  const { skips } = await read(jsonl([meta(0, "x"), ...codes.map((code, n) => cell(`c${n}`, code))]));
  expect(skips.map(({ line }) => line)).toEqual([2, 3, 4]);
});

it("takes the end of a command after its last poll, a hosted search, and a poll with no answer", async () => {
  const start = [call(1, "a", "exec_command", { cmd: "make" }), chunk(1, "a", "running with session ID 7", "one")];
  expect(await storyOf(...start, ended("a", "make", "one two", 1))).toEqual(["$ make → one two [1]"]);
  const search = item(2, { type: "web_search_call", status: "completed", action: { query: "tax" } });
  expect(await storyOf(...start, search, call(3, "p", "write_stdin", { session_id: 7, chars: "y" }))).toEqual([
    "$ web_search query=tax → ",
    "$ make → one [background]",
    "$ write_stdin chars=y session_id=7 →  [unanswered]",
  ]);
});
