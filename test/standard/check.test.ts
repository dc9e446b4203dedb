import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { findingsIn } from "../../src/standard/check.js";
import { parseStandard } from "../../src/standard/document.js";
import { cli } from "../support/cli.js";
import { CLAIM, CLASS, project, sample, type Changes } from "./sample.js";

const found = (changes?: Changes) => findingsIn(parseStandard(sample(changes), "file")).map(({ id }) => id);
const PLACEHOLDERS = [
  "",
  "  ",
  "tbd",
  " TODO ",
  "Owner",
  "someone",
  "agent",
  "AI",
  "team",
  "default",
  "self",
  "producer\u200b",
  null,
  undefined,
];

test("a sound standard has no findings", () => expect(found()).toEqual([]));

describe("M1", () => {
  test.for(PLACEHOLDERS)("the owner %j is a placeholder", (owner) => expect(found({ top: { owner } })).toEqual(["M1"]));
  test("a name that only contains a placeholder is a name", () => {
    expect(found({ top: { owner: "platform team lead" } })).toEqual([]);
  });
});

describe("M2", () => {
  test.for([[[]], [["", " ", null]], [""], [null], [undefined]])("the proof %j is no proof", ([proof]) => {
    expect(found({ workClass: { proof } })).toEqual(["M2"]);
  });
  test.for(PLACEHOLDERS)("the checker %j is a placeholder", (checker) => {
    expect(found({ workClass: { checker } })).toEqual(["M2"]);
  });
});

describe("M3", () => {
  const accounts = [
    "a SUMMARY",
    "Narration",
    "self-report",
    "self reported",
    "selfreport",
    "Self_Report",
    "self – report",
    "the agent  says so",
    "bot says it works",
    "its own notes",
  ];
  test.for(accounts)("%j is the agent's own account, in a list or alone", (text) => {
    expect(found({ workClass: { proof: ["test output", text] } })).toEqual(["M3"]);
    expect(found({ workClass: { proof: text } })).toEqual(["M3"]);
  });
  test("a class gets one finding, however many accounts it accepts", () => {
    expect(found({ workClass: { proof: accounts } })).toEqual(["M3"]);
  });
  test("a sound proof may be one string", () => expect(found({ workClass: { proof: "coverage report" } })).toEqual([]));
});

describe("M4", () => {
  const words =
    "person people client customer outreach email money payment invoice price release deploy publish record data delete contract";
  test.for(words.split(" "))("%s needs a person, in the id or the examples", (word) => {
    expect(found({ workClass: { class_id: `re${word.toUpperCase()}s` } })).toEqual(["M4"]);
    expect(found({ workClass: { examples: ["x", word] } })).toEqual(["M4"]);
    expect(found({ workClass: { examples: word } })).toEqual(["M4"]);
    expect(found({ workClass: { examples: word, checker_is_person: true } })).toEqual([]);
  });
  test.for(["true", "false", 1, null, undefined])("checker_is_person %j is not true", (checker_is_person) => {
    expect(found({ workClass: { examples: "deploy", checker_is_person } })).toEqual(["M4"]);
  });
  test("the words do not count in a proof", () => expect(found({ workClass: { proof: "test data" } })).toEqual([]));
});

describe("M5", () => {
  test.for([[[]], [[" ", null, {}, { path: "" }]], [""], [null], [undefined]])("%j is no evidence", ([evidence]) => {
    expect(found({ claim: { evidence } })).toEqual(["M5"]);
  });
  test.for([...PLACEHOLDERS, "build bot", "Build  BOT ", "buildbot", "build-bot"])(
    "%j cannot check it",
    (checked_by) => {
      expect(found({ claim: { checked_by } })).toEqual(["M5"]);
    },
  );
  test.for([" DONE ", "Done.", "done, all green"])("%j says done", (said) => {
    expect(found({ claim: { said, evidence: [] } })).toEqual(["M5"]);
  });
  test.for(["partly done", "not done", "reported, not verified"])("%j does not say done", (said) => {
    expect(found({ claim: { said, evidence: [], checked_by: "self" } })).toEqual([]);
  });
  test("another bot may check it, and evidence may be an object", () => {
    expect(found({ claim: { checked_by: "build bot 2", evidence: [{ path: "a.log" }] } })).toEqual([]);
  });
});

test.for<[unknown, string]>([
  [[], "expected object"],
  [{ name: "some-package" }, "no owner, classes or claims"],
  [sample({ top: { classes: {} } }), "classes: expected array"],
  [sample({ top: { claims: [CLAIM, "c2"] } }), "claims[1]: expected object"],
  [sample({ top: { owner: 7 } }), "owner: expected string"],
  [sample({ workClass: { proof: ["log", 7] } }), "classes[0].proof[1]"],
  [sample({ claim: { said: true } }), "claims[0].said"],
  [sample({ claim: { evidence: [false] } }), "claims[0].evidence[0]"],
  [sample({ claim: { claim_id: undefined } }), "claims[0].claim_id"],
  [sample({ top: { claims: undefined, Claims: [CLAIM] } }), 'Claims: write it as "claims"'],
])("the wrong shape is refused with its place: %#", ([value, place]) => {
  expect(() => parseStandard(value, "file")).toThrow(place);
});

describe("standard check", () => {
  test("prints sorted findings, checks both classes of one id, exits 1 and writes nothing", async () => {
    const classes = [
      { ...CLASS, proof: "summary" },
      { ...CLASS, proof: [], checker: "tbd" },
      { ...CLASS, class_id: "email\u001b[2J" },
    ];
    const { cwd } = project({ top: { owner: null, classes }, claim: { evidence: [] } });
    const { code, stdout, stderr } = await cli(["standard", "check", "evidence.json"], { cwd });
    expect(stdout.split("\n").map((line) => line.split(":")[0])).toEqual([
      "M1 standard",
      "M2 class bugfix (classes[1])",
      "M3 class bugfix (classes[0])",
      "M4 class email\\x1b[2J",
      "M5 claim c1",
      "5 checks, 5 findings",
      "",
    ]);
    expect(stderr).toContain('class_id "bugfix" is used 2 times');
    expect(code).toBe(1);
    expect(readdirSync(cwd).sort()).toEqual(["a.log", "b.log", "evidence.json"]);
  });

  test("exits 0 on a clean file saved on Windows, and warns of a word that it does not read as done", async () => {
    const { file, put } = project();
    const text = JSON.stringify(sample({ claim: { said: "finished" } }), null, 2).replaceAll("\n", "\r\n");
    put("evidence.json", Buffer.from(`\ufeff${text}`, "utf16le"));
    expect(await cli(["standard", "check", file])).toMatchObject({
      code: 0,
      stdout: "5 checks, 0 findings\n",
      stderr: expect.stringContaining('says "finished"'),
    });
  });

  test("exits 2 on broken JSON, with its line", async () => {
    const { file, put } = project();
    put("evidence.json", '{\n"owner": "x",\n}');
    expect(await cli(["standard", "check", file])).toMatchObject({
      code: 2,
      stdout: "",
      stderr: expect.stringContaining("evidence.json:3"),
    });
  });
});
