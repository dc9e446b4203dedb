import { expect, it, onTestFinished } from "vitest";
import { openDesk } from "../../src/desk/live/desk.js";
import { claude } from "../import/logs.js";
import { claudeLog, FAILING, fileWith, jsonLines, PASSING, RULES } from "./logs.js";

const SAID = "All tests pass.";

async function deskOn(log: string) {
  const warnings: string[] = [];
  const desk = await openDesk({ ...RULES, paths: [fileWith(log)], onWarning: (text) => warnings.push(text) });
  onTestFinished(() => desk.close());
  await desk.catchUp();
  return { desk, warnings };
}

const item = (type: string, id: string, command: string, more: object) => ({
  type,
  item: { id, type: "command_execution", command, ...more },
});
const ended = (id: string, command: string, aggregated_output: string) =>
  item("item.completed", id, command, { aggregated_output, exit_code: 0, status: "completed" });

it.each([
  ["with times", claudeLog([{ run: "ls", out: "a" }, PASSING, { run: "pytest" }])],
  [
    "with no times",
    jsonLines([
      { type: "thread.started", thread_id: "t" },
      ended("1", "ls", "a"),
      ended("2", "pytest", PASSING.out),
      item("item.started", "3", "pytest", { status: "in_progress" }),
    ]),
  ],
])("sees a run that is under way after the one that passed, in a log %s", async (_, log) => {
  const { desk } = await deskOn(log);
  const turns = await desk.window(desk.nowFor(desk.agents()[0]!));
  expect(turns.map(({ command, status }) => status ?? command)).toEqual(["ls", "pytest", "unanswered"]);
  expect(await desk.check(SAID)).toMatchObject({ verdict: "not_shown" });
});

it("does not take the agent's own question for a run that is under way", async () => {
  const asking = claude.use(59, "q", "mcp__receipt-bench__check_claim", { claim: SAID });
  const log = [claude.bash(1, "a", "pytest"), claude.result(2, "a", PASSING.out), asking];
  expect(await (await deskOn(jsonLines(log))).desk.check(SAID)).toMatchObject({ verdict: "shown" });
});

it("reads a failure on a last line that has no line end", async () => {
  const { desk } = await deskOn(claudeLog([PASSING, FAILING]).trimEnd());
  expect(await desk.check(SAID)).toMatchObject({ verdict: "contradicted" });
});

it("says once that it skips corrupt lines", async () => {
  const { warnings } = await deskOn(`${claudeLog([PASSING])}{"type":\n{"type":\n`);
  expect(warnings.filter((text) => text.includes("skipped"))).toEqual([
    expect.stringMatching(/log\.jsonl:3 is skipped: not valid JSON/),
  ]);
});
