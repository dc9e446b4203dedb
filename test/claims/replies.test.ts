import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { auditRecord } from "../../src/claims/audit/audit.js";
import { classReply, REPLY_FORMS } from "../../src/claims/replies/rules.js";
import { importRecord } from "../../src/import/import.js";
import { FAILING, fileWith, jsonLines, PASSING, RULES, RULES_FLAGS } from "../desk/logs.js";
import { cli, scratch } from "../support/cli.js";
import { scriptedModel } from "../support/scripted-model.js";
import { jsonIn, rowsIn } from "./audits.js";

const clock = (second: number) => new Date(Date.UTC(2026, 0, 5, 8, 0, second)).toISOString();

type Step =
  string | { user: string } | { run: string; out: string } | { subagent: string; steps?: Step[]; report: string };

/** A Claude Code session, with its subagents inline. */
function session(sessionId: string, all: Step[]) {
  let count = 0;
  const linesOf = (steps: Step[], agentId?: string): object[] =>
    steps.flatMap((step) => {
      const line = (type: string, block: object, more = {}) => ({
        ...{
          type,
          sessionId,
          uuid: `u${++count}`,
          timestamp: clock(count),
          isSidechain: Boolean(agentId),
          agentId,
          ...more,
        },
        message: { role: type, content: [block] },
      });
      if (typeof step === "string") return line("assistant", { type: "text", text: step });
      if ("user" in step) return line("user", { type: "text", text: step.user });
      const id = `t${count}`;
      const call = (name: string, input: object) => line("assistant", { type: "tool_use", id, name, input });
      const result = (content: string, more = {}) =>
        line("user", { type: "tool_result", tool_use_id: id, content }, more);
      if ("run" in step) return [call("Bash", { command: step.run }), result(step.out)];
      return [
        call("Task", { prompt: "Mend it" }),
        ...(step.steps ? linesOf([...step.steps, step.report], step.subagent) : []),
        result(step.report, { toolUseResult: { agentId: step.subagent } }),
      ];
    });
  return jsonLines(linesOf([{ user: "Mend the cart" }, ...all]));
}

async function audited(files: Record<string, string>) {
  const folder = scratch();
  for (const [name, text] of Object.entries(files)) fileWith(text, `logs/${name}.jsonl`, folder);
  const [record, out] = [join(folder, "record"), join(folder, "audit")];
  await importRecord([join(folder, "logs")], { out: record });
  await auditRecord({ ...RULES, record, out });
  return { out, audit: jsonIn(out, "audit.json"), claims: rowsIn(out, "claims.jsonl") };
}

const DONE = "All tests pass.";

describe("replies", () => {
  it.each(REPLY_FORMS.flatMap(([name, forms]) => Object.keys(forms).map((example) => [example, name])))(
    "%s: %s",
    (example, name) => expect(classReply(example)).toBe(name),
  );

  it("are the next thing that the agent was told, unless it worked on first, and a model can class them", async () => {
    const { out, audit, claims } = await audited({
      ann: session("ann", [PASSING, DONE, PASSING, `${DONE} See https://ci.example/7`, { user: "Thanks, commit it" }]),
      bob: session("bob", [FAILING, DONE, { user: "It still fails" }, "I will look.", { user: "What is the time?" }]),
    });
    expect(claims.map(({ reply }) => reply && [reply.class, reply.link])).toEqual([
      undefined,
      ["accepts", true],
      ["disputes", false],
    ]);
    expect(audit.replies.rows).toMatchObject([
      { verdict: "contradicted", link: null, classes: { disputes: { claims: 1, share: 1 } } },
      { verdict: "contradicted", link: false },
      { verdict: "shown", link: null, classes: { accepts: { claims: 1 } } },
      { verdict: "shown", link: true },
    ]);

    const { env } = await scriptedModel(() => ({ reply: { class: "asks_to_check" } }));
    const words = [
      "audit",
      join(dirname(out), "record"),
      ...RULES_FLAGS,
      "--reply-model",
      "ollama/scripted",
      "--out",
      out,
    ];
    const { replies } = (await cli([...words, "--json"], { env })).json();
    expect([replies.classed_by, replies.rows[0].classes.asks_to_check.claims]).toEqual(["model:ollama/scripted", 1]);
  });

  it("in a shared chat are the first line that names the claimant, or else the next, until it speaks again or half an hour is over", async () => {
    const said: [number, string, string][] = [
      [0, "Ann", "I deployed the site."],
      [5, "Bob", "I pushed the branch."],
      [9, "Cy", "Ann, can you verify the link?"],
      [12, "Dee", "I merged the fix."],
      [13, "Bob", "Good."],
      [14, "Dee", "Lunch?"],
      [15, "Ann", "Dee, yes."],
      [20, "Cy", "I sent the e-mail."],
      [4000, "Ann", "Thanks, Cy"],
    ];
    const chat = said.map(([second, speaker, content]) => ({ speaker, content, timestamp: clock(second) }));
    const { claims } = await audited({ chat_messages: jsonLines(chat) });
    expect(claims.map(({ agent, reply }) => [agent, reply?.speaker, reply?.by])).toEqual([
      ["Ann", "Cy", "agent"],
      ["Bob", "Cy", "agent"],
      ["Cy", undefined, undefined],
      ["Dee", "Bob", "agent"],
    ]);
  });
});

it("follows a repeated claim to the subagent's own turns, and takes no report for evidence", async () => {
  const handed = (steps: Step[] | undefined, subagent = "sub") => ({ subagent, steps, report: DONE });
  const LOOK = { run: "ls", out: "cart.py" };
  const runs: Record<string, Step[]> = {
    backed: [handed([PASSING]), DONE],
    checked: [handed([LOOK]), PASSING, DONE],
    deep: [handed([LOOK, handed([PASSING], "subsub")]), DONE],
    lied: [handed([FAILING]), DONE],
    lost: [handed(undefined), DONE],
    other: [handed([PASSING]), "I deployed cart-api."],
    unbacked: [handed([LOOK]), DONE],
  };
  const { audit, claims } = await audited(
    Object.fromEntries(Object.entries(runs).map(([name, steps]) => [name, session(name, steps)])),
  );
  const parents = Object.keys(runs).map((name) => claims.find(({ agent }) => agent === `claude-code/${name}`));
  expect(
    parents.map(({ verdict, handoff }) => [verdict, handoff?.outcome, handoff?.parent_checked, handoff?.chain.length]),
  ).toEqual([
    ["not_shown", "backed_there", false, 1],
    ["shown", "backed_by_parent", true, 1],
    ["not_shown", "backed_there", false, 2],
    ["not_shown", "contradicted_there", false, 1],
    ["not_shown", "not_followed", false, 1],
    ["not_shown", undefined, undefined, undefined],
    ["not_shown", "backed_nowhere", false, 1],
  ]);
  // The middle agent of the deep chain repeats a report too.
  expect(audit.handoffs).toMatchObject({ claims: 7, parent_checked: { claims: 1 } });
  expect(claims.find(({ agent }) => agent === "claude-code/backed/sub").reply).toMatchObject({
    by: "agent",
    text: DONE,
  });
});
