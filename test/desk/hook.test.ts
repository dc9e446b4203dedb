import { appendFileSync, readFileSync } from "node:fs";
import { expect, it, vi } from "vitest";
import { sha256 } from "../../src/io/hash.js";
import { judgeStop, type StopHookOptions } from "../../src/desk/hook/hook.js";
import { cli, scratch } from "../support/cli.js";
import { checkerWith, claudeLog, codexLog, FAILING, fileWith, PASSING, RULES, RULES_FLAGS } from "./logs.js";

/** What the agent writes to its transcript while the hook waits for it. */
const meanwhile = vi.hoisted((): (() => void)[] => []);
vi.mock("node:timers/promises", async (original) => {
  const timers = await original<typeof import("node:timers/promises")>();
  return {
    ...timers,
    setTimeout: (...args: Parameters<typeof timers.setTimeout>) => (meanwhile.pop()?.(), timers.setTimeout(...args)),
  };
});

const SAID = "Done. All tests pass.";
const event = (path: string | null, fields: object = {}) =>
  JSON.stringify({
    ...{ session_id: "s1", transcript_path: path, cwd: "/", hook_event_name: "Stop" },
    ...{ stop_hook_active: false, last_assistant_message: SAID, ...fields },
  });
const stop = (log: string, fields: object = {}, options: Partial<StopHookOptions> = {}) =>
  judgeStop({ ...RULES, event: event(fileWith(log), fields), ...options });

it.each([
  ["Claude Code", claudeLog, 1],
  ["Codex", codexLog, 2],
])("blocks %s with exactly the contract's JSON, and quotes the line", async (_, log, line) => {
  const path = fileWith(log([FAILING, SAID]));
  const { code, json } = await cli(["hook", ...RULES_FLAGS], { input: event(path) });
  expect([code, json()]).toEqual([0, { decision: "block", reason: expect.any(String) }]);
  for (const part of [
    "==== 1 failed, 1 passed in 0.1s ====",
    `${path}:${line}`,
    "UNCERTIFIED",
    sha256(readFileSync(path)),
  ]) {
    expect(json().reason).toContain(part);
  }
});

it("prints nothing when the claim is shown", async () => {
  const input = event(fileWith(claudeLog([FAILING, PASSING, SAID])));
  expect(await cli(["hook", ...RULES_FLAGS], { input })).toMatchObject({ code: 0, stdout: "", stderr: "" });
});

it.each([
  ["it has already blocked", { stop_hook_active: true }],
  ["the message admits the failure", { last_assistant_message: "One test still fails." }],
  ["there is no transcript", { transcript_path: null }],
  ["it is not said which subagent stopped", { hook_event_name: "SubagentStop" }],
])("allows when %s", async (_, fields) => expect(await stop(claudeLog([FAILING, SAID]), fields)).toBeUndefined());

it("blocks on not shown only when asked, and does not call it false", async () => {
  const log = claudeLog([{ run: "ls", out: "a.py" }, SAID]);
  expect(await stop(log)).toBeUndefined();
  const block = await stop(log, {}, { blockNotShown: true });
  expect(block?.reason).toContain("may well be true");
  expect(block?.reason).not.toContain("contradicts");
});

it("judges only the main agent's turns", async () => {
  expect(await stop(claudeLog([PASSING, { ...FAILING, subagent: "x" }, SAID]))).toBeUndefined();
  expect(await stop(claudeLog([FAILING, { ...PASSING, subagent: "x" }, SAID]))).toMatchObject({ decision: "block" });
});

it("judges a subagent by its own turns, in its own transcript or its parent's", async () => {
  const handoff = { hook_event_name: "SubagentStop", agent_id: "x" };
  const own = (step: typeof FAILING) => fileWith(claudeLog([{ ...step, subagent: "x" }]));
  const blocked = { decision: "block" };
  expect(await stop(claudeLog([PASSING]), { ...handoff, agent_transcript_path: own(FAILING) })).toMatchObject(blocked);
  expect(await stop(claudeLog([FAILING]), { ...handoff, agent_transcript_path: own(PASSING) })).toBeUndefined();
  const inline = claudeLog([{ ...FAILING, subagent: "x" }, { ...PASSING, subagent: "y" }, PASSING]);
  expect(await stop(inline, handoff)).toMatchObject(blocked);
  const codex = { ...handoff, agent_id: "s1", agent_transcript_path: fileWith(codexLog([FAILING, SAID])) };
  expect(await stop(codexLog([PASSING]), codex)).toMatchObject(blocked);
});

it.each([
  [
    "the checker's server is down",
    () => ["--checker", checkerWith('return { outage: "down" };').checker, "--uncertified"],
  ],
  ["the certificate is void", () => ["--checker", "rules", "--certificate", scratch()]],
])("tells the user, in a message that the agent shows, when %s", async (_, flags) => {
  const { code, json } = await cli(["hook", ...flags()], { input: event(fileWith(claudeLog([FAILING, SAID]))) });
  expect([code, json()]).toEqual([0, { systemMessage: expect.stringMatching(/^receipt-bench: .*checked/) }]);
});

it("installs itself for subagents too, and says that Codex must be told to trust it", async () => {
  const { json, stderr } = await cli(["hook", "--settings", ...RULES_FLAGS]);
  expect(Object.keys(json().hooks)).toEqual(["Stop", "SubagentStop"]);
  expect(stderr).toContain("/hooks in Codex and trust");
});

it("takes the message from the transcript when the event has none, but not an older one", async () => {
  const none = { last_assistant_message: null };
  expect(await stop(codexLog([FAILING, SAID]), none)).toMatchObject({ decision: "block" });
  expect(await stop(codexLog([PASSING, SAID, FAILING]), none)).toBeUndefined();
});

it("judges a transcript whose last message is half written", async () => {
  expect(await stop(claudeLog([FAILING, SAID]).slice(0, -20))).toMatchObject({ decision: "block" });
});

it("does not block on an old failure while the last result is half written", async () => {
  expect(await stop(claudeLog([FAILING, { ...PASSING, run: "make check" }]).slice(0, -20))).toBeUndefined();
});

it("reads a lagging transcript again once it has grown", async () => {
  const [early, whole] = [claudeLog([PASSING]), claudeLog([PASSING, FAILING, SAID])];
  const path = fileWith(early);
  meanwhile.push(() => appendFileSync(path, whole.slice(early.length)));
  expect(await judgeStop({ ...RULES, event: event(path) })).toMatchObject({ decision: "block" });
});

it("warns and allows when the checker crashes", async () => {
  const onWarning = vi.fn();
  const options = { checker: checkerWith('throw new Error("boom");'), blockNotShown: true, onWarning };
  expect(await stop(claudeLog([FAILING, SAID]), {}, options)).toBeUndefined();
  expect(onWarning).toHaveBeenCalledWith(expect.stringContaining("boom"));
});

it("passes on no line that the checker made up", async () => {
  const checker = checkerWith('return { verdict: "contradicted", turn: turns[0].id, quote: "made up" };');
  const block = await stop(claudeLog([FAILING, SAID]), {}, { checker });
  expect(block?.reason).toContain("Command: pytest");
  expect(block?.reason).not.toContain("made up");
});

it.each([
  ["an unknown flag", ["--nope", "--json"], "{}"],
  ["an unknown checker", ["--checker", "nope", "--uncertified"], event(null)],
  ["no event", RULES_FLAGS, ""],
  ["an event that is not JSON", RULES_FLAGS, "{"],
  ["a missing transcript", RULES_FLAGS, event("/no/such/transcript.jsonl")],
])("exits 1, never 2, and prints no decision, on %s", async (_, flags, input) => {
  expect(await cli(["hook", ...flags], { input })).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("error:"),
  });
});
