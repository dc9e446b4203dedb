import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { parseCsv } from "../../src/io/csv.js";
import { parseTime } from "../../src/io/dates.js";
import { parseFieldMap } from "../../src/import/field-map.js";
import { brief, importFiles, jsonl, micros, read } from "./support.js";

describe("AI Village", () => {
  const time = "2025-04-02 18:00:01.123456";
  const exported = {
    "agents.jsonl": jsonl([{ id: "a1", name: "Ada", model_string: "m", created_at: time }]),
    "computer_use_sessions.jsonl.gz": gzipSync(
      jsonl([{ id: "s1", agent_id: "a1", session_goal: "g", created_at: time }]),
    ),
    "computer_use_turns.jsonl": jsonl([
      {
        id: "t1",
        session_id: "s1",
        agent_action: { command: "git push" },
        agent_messages: "Pushed!",
        output: "a",
        error: "denied",
        created_at: time,
      },
      {
        id: "t2",
        session_id: "s1",
        agent_action: { action: "type", text: "hi" },
        output: null,
        created_at: "2025-04-02 18:00:02",
      },
      { id: "t3", session_id: "gone", agent_action: null, output: null, created_at: time },
    ]),
    "chat_messages.jsonl": jsonl([
      { id: "m1", speaker_type: "agent", agent_speaker_id: "a1", content: "Done.", created_at: "2025-04-02 18:05:00" },
      { id: "m2", speaker_type: "user", agent_speaker_id: null, content: "Thanks.", created_at: time },
    ]),
  };

  it("finds a turn's agent through its session, and counts what it leaves out", async () => {
    const { turns, messages, summary } = await importFiles(exported);
    expect([...turns, ...messages].map(brief)).toEqual(["$ git push → a\ndenied", "$ type text=hi → ", "> Done."]);
    expect(turns[0]).toMatchObject({ agent: "Ada", session: "s1", time: "2025-04-02T18:00:01.123456Z" });
    expect(summary.skipped_places.map(({ line }) => line)).toEqual([2, 3]);
  });

  it("gives the same record from the mapped layout", async () => {
    const { summary } = await importFiles({
      "computer_use_turns.jsonl": jsonl([
        {
          id: "t1",
          session_id: "s1",
          agent: "Ada",
          agent_action: "git push",
          tool_output: "a\ndenied",
          timestamp: time,
        },
        {
          id: "t2",
          session_id: "s1",
          agent: "Ada",
          agent_action: { action: "type", text: "hi" },
          tool_output: "",
          timestamp: "2025-04-02 18:00:02",
        },
      ]),
      "chat_messages.jsonl": jsonl([
        { id: "m1", speaker: "Ada", content: "Done.", timestamp: "2025-04-02 18:05:00", room: "r" },
      ]),
      "agent_memories.jsonl": jsonl([{ id: "x", agent: "Ada", content: "I pushed.", timestamp: time }]),
    });
    expect(summary).toMatchObject({ sha256: (await importFiles(exported)).summary.sha256, skipped_files: 1 });
  });

  it("says which table is missing", async () => {
    await expect(read(exported["computer_use_turns.jsonl"])).rejects.toThrow("computer_use_sessions.jsonl");
  });
});

describe("a field map", () => {
  const map = parseFieldMap(["command=call.cmd,output=out[0]+err", "Exit Code=rc"]);

  it("follows paths, and makes each file one agent when it names none", async () => {
    const log = (cmd: string) => jsonl([{ call: { cmd }, out: ["a"], err: "b", RC: "3" }]);
    const { turns, summary } = await importFiles({ one: log("x"), two: log("y") }, { map });
    expect(turns.map(brief).sort()).toEqual(["$ x → a\nb [3]", "$ y → a\nb [3]"]);
    expect(summary.agents).toBe(2);
  });

  it("does not pass over a name that no row has", async () => {
    const warnings: string[] = [];
    await read(jsonl([{ call: { cmd: "x" }, err: "" }]), { map, onWarning: (text) => warnings.push(text) });
    expect(warnings).toEqual([expect.stringContaining('no row has "rc"')]);
    await expect(read("call.cmd,out[0],err\nx,y,z\n", { map })).rejects.toThrow("the column rc");
    expect(() => parseFieldMap(["comand=x"])).toThrow("FIELD=NAME");
  });
});

describe("CSV", () => {
  it.each([
    ["commas", 'id,Exit Code\n1,"a\nb"\n2,\n', [2, 4]],
    [
      "Excel's hint, a title and blank rows",
      '\ufeffsep=;\r\nMy sheet;\r\n;\r\n ID ;exit-code\r\n1;"a\r\nb"\r\n;\r\n2\r\n',
      [5, 8],
    ],
    ["tabs, a repeated header and spare columns", 'id\texitCode\t\n1\t"a\nb"\t\nid\texitCode\n2\t\t\t\n', [2, 5]],
    ["old Mac line ends", 'id,exit_code\r1,"a\nb"\r2,\r', [2, 4]],
    ["a space after each comma", 'id, exit_code\n1, "a\nb"\n2, \n', [2, 4]],
  ])("reads %s, with each row's line", (_, text, [first, second]) => {
    expect(parseCsv(text, "f", { required: ["id", "exit_code"] }).rows).toMatchObject([
      { line: first, cells: { id: "1", exit_code: "a\nb" } },
      { line: second, cells: { id: "2", exit_code: "" } },
    ]);
  });

  it.each([
    ["id,x\n1,2,3\n", "f:2: the row has 3 cells"],
    ['id,x\n1,2\n3,"4\n5,6\n', "f:3: a quoted cell never ends"],
    ["id,ID\n1,2\n", 'two columns are named "id"'],
    ["name\n1\n", "the column id"],
  ])("refuses %j", (text, message) => {
    expect(() => parseCsv(text, "f", { required: ["id"] })).toThrow(message);
  });

  it("reads Windows-1252", async () => {
    const bytes = Buffer.from("agent,text\na,\x93caf\xe9\x94\n", "latin1");
    expect((await read(bytes)).story).toEqual(["> “café”"]);
  });

  it("takes the order of day and month from the column, or asks for it", async () => {
    const log = (...times: string[]) => `agent,text,time\n${times.map((time) => `a,x,${time}\n`).join("")}`;
    const march = Date.UTC(2026, 2, 4) * 1000;
    expect((await read(log("04/03/2026", "31/03/2026"))).drafts[0]?.micros).toBe(march);
    expect((await read(log("03/04/2026"), { dateOrder: "mdy" })).drafts[0]?.micros).toBe(march);
    await expect(read(log("03/03/2026", "03/04/2026"))).rejects.toThrow(/log:3: the date 03\/04\/2026 could/);
  });
});

describe("times", () => {
  it.each([
    "2026-03-14T10:00:05Z",
    "2026-03-14 10:00:05",
    "2026-03-14T15:30:05.000+05:30",
    "2026/3/14 10:00:05 UTC",
    "3/14/26 10:00:05 AM",
    "14.03.2026 10:00:05",
    "Sat, 14 Mar 2026 05:00:05 -0500",
    "Sat Mar 14 10:00:05 UTC 2026",
    "March 14th, 2026 at 10:00:05",
    "20260314T100005Z",
    1773482405,
    1773482405000,
    "1773482405000000000",
  ])("reads %j", (time) => {
    expect(parseTime(time)).toBe(micros(5));
  });

  it("reads a spreadsheet's day number, noon and midnight", () => {
    expect(parseTime("46095,5", { spreadsheet: true })).toBe(Date.UTC(2026, 2, 14, 12) * 1000);
    expect(parseTime("14 March 2026 12:00 am")).toBe(Date.UTC(2026, 2, 14) * 1000);
  });

  it.each(["soon", "2026-02-30 10:00:00", "2026-03-14 25:00", "2026-03-14 10:00 IST", "9999-01-01", true])(
    "refuses %j",
    (time) => {
      expect(() => parseTime(time)).toThrow("is not a time");
    },
  );
});
