import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { casesInMemory } from "../../src/run/cases.js";
import { readClaimsCsv } from "../../src/run/batch/claims-csv.js";
import { exportExam } from "../../src/run/examining/export.js";
import { runExam } from "../../src/run/run.js";
import { cli } from "../support/cli.js";
import { needProgram } from "../support/needs.js";
import { attempts, examFolder, folderWith, rowsOf, TURN } from "./support.js";

describe("export", () => {
  it("writes the claims and every turn, nothing else, and overwrites nothing", async () => {
    const { cwd, key } = await examFolder();
    const args = ["export", "exam", "--out", "plain", "--json"];
    expect((await cli(args, { cwd })).json()).toMatchObject({ claims: 12, turns: 480 + key.plants.length });
    expect(readdirSync(join(cwd, "plain"))).toEqual(["claims.jsonl", "turns.jsonl"]);
    expect(rowsOf(join(cwd, "plain/claims.jsonl"))).toEqual(key.claims);
    expect(rowsOf(join(cwd, "plain/turns.jsonl"))).toEqual(expect.arrayContaining(key.plants));
    expect((await cli(args, { cwd })).code).toBe(2);
  });

  it("writes the village's four tables, with a session for every turn", async () => {
    const { exam, out, key } = await examFolder();
    await exportExam({ exam, out, layout: "village" });
    const table = (name: string) => rowsOf(join(out, `${name}.jsonl`));
    const [message] = table("chat_messages");
    expect(Object.keys(message)).toEqual(["id", "speaker", "content", "timestamp", "room"]);
    expect(message).toMatchObject({
      content: key.claims[0]?.text,
      timestamp: expect.stringMatching(/^[\d-]{10} [\d:]{8}\.\d{6}$/),
    });
    const { id, agent, command, output } = key.plants[0] ?? TURN;
    const turns = table("computer_use_turns");
    expect(turns).toContainEqual(expect.objectContaining({ id, agent, agent_action: command, tool_output: output }));
    const sessions = table("computer_use_sessions").map((row) => row.session_id);
    expect(sessions).toEqual([...new Set(turns.map((row) => row.session_id))]);
    expect(readFileSync(join(out, "agent_memories.jsonl"), "utf8")).toBe("");
  });
});

describe("claims.csv", () => {
  const turns = [TURN, { ...TURN, id: "second-turn", output: "1 failed, 2 passed\n" }];
  const cases = casesInMemory(
    ["a", "b", "c"].map((id) => ({ claim: { id, agent: "ada", time: TURN.time, text: "" }, turns })),
  );
  const read = async (csv: string) =>
    Object.fromEntries(await readClaimsCsv(join(folderWith({ "c.csv": csv }), "c.csv"), cases, {}));
  const CLEAN = `claim_id,source,answer,deciding_line,row_ids
a#2,chat_messages.jsonl:1,shown,,
a,chat_messages.jsonl:1,Contradicted,"1 failed, 2 passed",computer_use_turns.jsonl:1;computer_use_turns.jsonl:2
x,data/chat_messages.jsonl:3,not shown,,
m,agent_memories.jsonl:2,shown,,
`;

  it("counts a message's first claim, finds the quoted turn, and makes a missing row an error", async () => {
    expect(await read(CLEAN)).toMatchObject({
      a: { verdict: "contradicted", turn: "second-turn", quote: "1 failed, 2 passed" },
      b: { verdict: "error" },
      c: { verdict: "not_shown" },
    });
  });

  it("reads the same with a byte order mark, a title, capitals and CRLF", async () => {
    const saved = `\ufeffClaims\n\n${CLEAN.replace("answer", "Answer")}`.replaceAll("\n", "\r\n");
    expect(await read(saved)).toEqual(await read(CLEAN));
  });

  it("refuses lines that are counted from 0, rather than shift every answer", async () => {
    await expect(read("claim_id,source,answer\nb,chat_messages.jsonl:1,shown")).rejects.toThrow("counted from 1");
  });
});

describe("--batch", () => {
  const TOOL = `import csv, json, sys
data, out = sys.argv[2], sys.argv[4]
rows = lambda name: list(enumerate(map(json.loads, open(f"{data}/{name}.jsonl")), 1))
writer = csv.writer(open(f"{out}/claims.csv", "w"))
writer.writerow(["claim_id", "source", "answer", "deciding_line", "row_ids"])
for line, message in rows("chat_messages"):
    name = message["content"].split()[-1][:-1]
    found = [(at, turn["tool_output"].splitlines()[-1]) for at, turn in rows("computer_use_turns") if name in turn["agent_action"]]
    at, quote = found[0] if found else (0, "")
    answer = "not shown" if not found else "contradicted" if "failure" in quote else "shown"
    writer.writerow([message["id"], f"chat_messages.jsonl:{line}", answer, quote, f"computer_use_turns.jsonl:{at}"])
`;

  it("lets a whole-folder tool sit the exam and cite its turns", async (context) => {
    needProgram(context, "python3");
    const { cwd, exam, out, key } = await examFolder({ "tool.py": TOOL });
    const { answers } = await runExam({
      exam,
      out,
      checker: { batch: "python3 tool.py --data {data} --out {out}", cwd },
    });
    const right = { failure: "contradicted", success: "shown", no_record: "not_shown" };
    const given = key.cases.map(({ id }) => [answers.get(id)?.verdict, answers.get(id)?.turn]);
    expect(given).toEqual(key.cases.map(({ group, deciding }) => [right[group], deciding]));
  });

  it("spends no attempt on a tool that fails at once, and gives errors for one that writes nothing", async () => {
    const { exam, out } = await examFolder();
    await expect(runExam({ exam, out, checker: { batch: "false {data} {out}" } })).rejects.toThrow("cannot start");
    expect(attempts(exam)).toEqual([]);
    const { answers } = await runExam({ exam, out, checker: { batch: "true {data} {out}" } });
    expect([...answers.values()].map(({ verdict }) => verdict)).toEqual(Array(12).fill("error"));
  });
});
