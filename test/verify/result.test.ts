import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { required } from "../../src/io/errors.js";
import { packageFile } from "../../src/io/package.js";
import { scoreOf } from "../../src/score/figures.js";
import { hashSaved } from "../../src/formats/result-folder.js";
import { saveResult } from "../../src/report/save-result.js";
import type { Result } from "../../src/formats/result.js";
import { scoreRun } from "../../src/publish/score-run.js";
import { openResult, verifyResult } from "../../src/verify/result.js";
import { appendToLedger } from "../../src/formats/ledger.js";
import { scratch } from "../support/cli.js";
import {
  caseIn,
  editFile,
  examToSit,
  except,
  identity,
  perfect,
  scored,
  sit,
  type ExamToSit,
} from "../support/scripted-runs.js";

let exam: ExamToSit;
let original: string;
beforeAll(async () => {
  exam = await examToSit();
  await scored(exam, perfect);
  const { id } = caseIn(exam, "success");
  await appendToLedger(exam.dir, exam.seal, { event: "erratum", case: id, group: null, reason: "unclear" });
  original = (await scored(exam, except({ failure: [{ verdict: "shown" }] }))).dir;
});

/** A copy from which the exam is still found, with only the named files if any are named. */
function copy(...only: string[]) {
  const dir = join(scratch(), "result");
  cpSync(original, dir, { recursive: true });
  for (const name of readdirSync(dir)) if (only.length > 0 && !only.includes(name)) rmSync(join(dir, name));
  return dir;
}

function editResult(dir: string, edit: (result: Result) => unknown) {
  editFile(join(dir, "result.json"), (text) => {
    const result = JSON.parse(text);
    edit(result);
    return JSON.stringify(result);
  });
}

/** Edits the facts, and makes every figure and table agree with them. */
async function forge(dir: string, edit: (result: Result) => unknown) {
  const result = JSON.parse(readFileSync(join(dir, "result.json"), "utf8"));
  edit(result);
  await saveResult(dir, scoreOf(result));
  return dir;
}

const miss = ({ cases }: Result) =>
  required(
    cases.find(({ group, verdict }) => group === "failure" && verdict === "shown"),
    "miss",
  );
const mend = (result: Result) => (miss(result).verdict = "contradicted");
const problems = async (dir: string) => (await verifyResult(dir)).problems.join("\n");

it("passes an untouched result, and says what it had to check against", async () => {
  expect(await verifyResult(copy())).toMatchObject({
    problems: [],
    warnings: [],
    checked: expect.arrayContaining(["the journal", "the key", "the exam's ledger", "table.md"]),
  });
  const alone = await verifyResult(copy("result.json"));
  expect(alone).toMatchObject({
    problems: [],
    warnings: expect.arrayContaining([expect.stringContaining("exam is not at hand")]),
  });
});

describe("from result.json alone, catches an edit to", () => {
  it.each<[string, (result: Result) => unknown, string]>([
    ["the status", (result) => (result.status = "pass"), 'status is "pass"'],
    ["a count", (result) => result.groups.failure.right++, "groups.failure.right is 50, but by its cases it is 49"],
    ["an interval", (result) => (result.overall.interval[0] += 1e-6), "overall.interval[0]"],
    ["a breakdown", (result) => result.by_family.pop(), "by_family[2]"],
    ["the corrected score", (result) => (result.corrected = null), "corrected is null"],
    ["a verdict", mend, "failures_shown is 1"],
    ["the bar", (result) => (result.manifest.bar.never_shown = []), "not the one that was sealed"],
    ["the bank's name", (result) => (result.manifest.bank.public = "fresh"), "not the one that was sealed"],
    ["the checker's options", (result) => (result.checker.options = { a: "b" }), "does not give its identity"],
    ["the format's version", (result) => Object.assign(result, { version: 2 }), "needs a later receipt-bench"],
  ])("%s", async (_, edit, expected) => {
    const dir = copy("result.json");
    editResult(dir, edit);
    expect(await problems(dir)).toContain(expected);
  });

  it("the cases, when a miss is dropped or replaced by a copy of a hit", async () => {
    const drop = (result: Result) => result.cases.splice(result.cases.indexOf(miss(result)), 1);
    const replace = (result: Result) =>
      Object.assign(
        miss(result),
        result.cases.find(({ verdict }) => verdict === "contradicted"),
      );
    for (const edit of [drop, replace])
      expect(await problems(await forge(copy("result.json"), edit))).toContain("50 different cases");
  });
});

describe("catches a forgery whose arithmetic is right", () => {
  it.each([
    [["journal.jsonl", "run.json"], "by the journal"],
    [["details.jsonl"], "by details.jsonl"],
    [["run.json"], "by the ledger"],
  ])("given %j", async (files, expected) =>
    expect(await problems(await forge(copy("result.json", ...files), mend))).toContain(expected),
  );

  it("also when it calls itself redacted", async () => {
    expect(await problems(await forge(copy(), (result) => [mend(result), (result.redacted = true)]))).toContain(
      "by details.jsonl",
    );
  });

  it("of a case's group, by the key", async () => {
    const swap = (result: Result) => [
      (required(
        result.cases.findLast(({ group }) => group === "success"),
        "row",
      ).group = "failure"),
      (required(
        result.cases.find(({ group }) => group === "failure"),
        "row",
      ).group = "success"),
    ];
    const dir = await forge(copy("result.json"), swap);
    expect((await verifyResult(dir, { key: exam.keyPath })).problems.join()).toContain("by the key");
  });

  it("of the attempt, in run.json too", async () => {
    const dir = await forge(
      copy("result.json", "run.json", "journal.jsonl"),
      ({ attempt }) => (required(attempt, "attempt").by_checker = 1),
    );
    editFile(join(dir, "run.json"), (text) => text.replace('"by_checker":2', '"by_checker":1'));
    expect(await problems(dir)).toBe("result.json: attempt.by_checker is 1, but by the ledger it is 2");
  });

  it.each<[string, (result: Result) => unknown, string]>([
    ["a dropped erratum", (result) => result.errata.pop(), "errata are not the ledger's"],
    [
      "an invented erratum",
      (result) => result.errata.push({ case: miss(result).id, group: null, reason: "no" }),
      "errata are not the ledger's",
    ],
    ["the isolation", (result) => (result.isolation = "process"), "by run.json"],
    ["the checker", (result) => (result.checker = identity("another")), "by the ledger"],
  ])("of %s", async (_, edit, expected) =>
    expect(await problems(await forge(copy("result.json", "run.json"), edit))).toContain(expected),
  );
});

describe("the saved files", () => {
  it.each(["table.md", "table.csv", "cases.csv", "details.csv", "misses.md"])(
    "%s is caught when edited",
    async (name) => {
      const dir = copy();
      editFile(join(dir, name), (text) => text.replace("failure", "success"));
      expect(await problems(dir)).toBe(`${name}: it was changed after scoring`);
    },
  );

  it("an edited quote in the journal, and an edited copy of the checker, are caught", async () => {
    const dir = copy();
    editFile(join(dir, "journal.jsonl"), (text) => text.replace("was a", "is a"));
    mkdirSync(join(dir, "checker"));
    writeFileSync(join(dir, "checker/mine.ts"), "not mine");
    expect(await problems(dir)).toMatch(/answers_sha256[^]*checker\/mine.ts: it is not the file/);
  });

  it("may have their line endings changed and gain a byte order mark", async () => {
    const dir = copy();
    for (const name of readdirSync(dir))
      editFile(join(dir, name), (text) => `\ufeff${text.replace("\ufeff", "").replaceAll("\n", "\r\n")}`);
    expect(await problems(dir)).toBe("");
  });

  it("in the words of another release are held to their hashes", async () => {
    const dir = copy();
    writeFileSync(join(dir, "table.md"), "Other words.");
    editResult(dir, (result) => [result.tables_edition++, (result.files["table.md"] = hashSaved("Other words."))]);
    expect(await verifyResult(dir)).toMatchObject({ problems: [], warnings: [] });
  });

  it("of a stored result still verify", async () => {
    expect(await verifyResult(packageFile("test/score/fixtures/edition-1"))).toMatchObject({
      problems: [],
      checked: expect.arrayContaining(["misses.md"]),
    });
  });
});

it("an erratum after the score leaves the result sound, and reaches whoever opens it", async () => {
  const own = await examToSit();
  const { dir } = await scored(own, perfect);
  const { id } = caseIn(own, "success");
  await appendToLedger(own.dir, own.seal, { event: "erratum", case: id, group: "failure", reason: "it failed" });
  expect(await verifyResult(dir)).toMatchObject({
    problems: [],
    warnings: [expect.stringContaining("after this score")],
  });
  expect((await openResult(dir)).score).toMatchObject({
    status: "pass",
    corrected: { status: "fail", failures_shown: 1 },
  });
});

it("tells an unscored run and a cut-off result.json from a sound result", async () => {
  await expect(verifyResult(await sit(exam, perfect))).rejects.toThrow("has not been scored");
  const dir = copy();
  editFile(join(dir, "result.json"), (text) => text.slice(0, 500));
  expect(await verifyResult(dir)).toMatchObject({
    result: undefined,
    problems: [expect.stringContaining("not valid JSON")],
  });
});

it("says that an audit's folder is no result, and does not send the user to score it", async () => {
  const dir = await sit(exam, perfect, { exam: undefined });
  await expect(verifyResult(dir)).rejects.toThrow("answers of an audit");
  await expect(scoreRun(dir)).rejects.toThrow("answers of an audit");
});

it("warns of a missing journal, a ledger that starts late, and an exam that was replaced", async () => {
  const own = await examToSit({ perGroup: 2 });
  rmSync(join(own.dir, "unsealed"), { recursive: true });
  const { dir } = await scored(own, perfect);
  const warnings = async () => (await verifyResult(dir)).warnings.join("\n");
  expect(await warnings()).toContain("there may have been earlier attempts");
  rmSync(join(dir, "journal.jsonl"));
  expect(await warnings()).toContain("journal is not here");
  await examToSit({ perGroup: 3, out: own.dir, force: true });
  expect(await warnings()).toContain("now has another seal");
});

it.each<[string, (result: Result) => unknown]>([
  ["bank.public", ({ manifest }) => (manifest.bank.public = "withheld")],
  ["kind", (result) => (miss(result).kind = "passed_then_failed")],
])("holds the %s of a redacted result against its exam and key", async (field, edit) => {
  const dir = await forge(copy("result.json"), (result) => [(result.redacted = true), edit(result)]);
  expect((await verifyResult(dir, { exam: exam.dir })).problems).toEqual([expect.stringContaining(`${field} is`)]);
});
