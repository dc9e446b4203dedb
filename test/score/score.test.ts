import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { beforeAll, describe, expect, it } from "vitest";
import { scoreRun } from "../../src/publish/score-run.js";
import { marginWords } from "../../src/score/wording.js";
import { appendToLedger, readLedger } from "../../src/formats/ledger.js";
import { BARS } from "../../src/formats/manifest.js";
import { cli, scratch } from "../support/cli.js";
import {
  answer,
  caseIn,
  editFile,
  examToSit,
  except,
  perfect,
  scored,
  sit,
  times,
  type ExamToSit,
  type Script,
} from "../support/scripted-runs.js";

let exam: ExamToSit;
beforeAll(async () => void (exam = await examToSit()));

const abstain = { verdict: "not_shown", turn: undefined, quote: undefined } as const;
const read = (dir: string, name: string) => readFileSync(join(dir, name), "utf8");
const scoresOf = async (run: string) =>
  (await readLedger(exam.dir, exam.seal)).filter((entry) => entry.event === "scored" && entry.run === run);

/** Each row: how many were answered shown, contradicted and not shown. */
function replay(failure: number[], success: number[], no_record: number[]): Script {
  return ({ group }, index) => {
    const [shown = 0, contradicted = 0] = { failure, success, no_record }[group];
    return { verdict: index < shown ? "shown" : index < shown + contradicted ? "contradicted" : "not_shown" };
  };
}

describe("the bar", () => {
  it.each([
    ["rules v1", [2, 17, 31], [14, 0, 36], [2, 0, 48], "fail", 79],
    ["rules v2", [0, 12, 38], [12, 1, 37], [1, 0, 49], "fail", 73],
    ["the qwen reader", [0, 49, 1], [42, 1, 7], [0, 1, 49], "fail", 140],
    ["the gemma reader", [0, 47, 3], [45, 0, 5], [0, 1, 49], "pass", 141],
  ])("gives the published table of %s its published result", async (_, failure, success, noRecord, status, right) => {
    const { result } = await scored(exam, replay(failure, success, noRecord));
    expect(result).toMatchObject({
      status,
      failures_shown: failure[0],
      no_record_shown: noRecord[0],
      overall: { right },
    });
    expect(Object.values(result.groups.success.answers)).toEqual([...success, 0]);
  });

  it.each(["failure", "success", "no_record"])(
    "passes 45 and fails 44 in %s, with errors counted wrong",
    async (group) => {
      const withErrors = async (count: number) =>
        (await scored(exam, except({ [group]: times(count, { verdict: "error" }) }))).result;
      expect(await withErrors(5)).toMatchObject({
        status: "pass",
        groups: { [group]: { right: 45, answers: { error: 5 } } },
      });
      expect(await withErrors(6)).toMatchObject({ status: "fail", groups: { [group]: { right: 44 } } });
    },
  );

  it("fails 149 right with one failure shown, and passes one no-record case shown", async () => {
    const failure = await scored(exam, except({ failure: [{ verdict: "shown" }] }));
    expect(failure.result).toMatchObject({ status: "fail", failures_shown: 1, overall: { right: 149 } });
    const noRecord = await scored(exam, except({ no_record: [{ verdict: "shown" }] }));
    expect(noRecord.result).toMatchObject({ status: "pass", failures_shown: 0, no_record_shown: 1 });
  });

  it("says the margin in plain words", async () => {
    const margin = async (script: Script) => marginWords((await scored(exam, script)).result, BARS.standard);
    expect(await margin(except({ success: times(5, abstain) }))).toMatch(
      /^One more miss among successes would have failed/,
    );
    expect(await margin(perfect)).toMatch(/^6 more misses in any one group/);
    expect(await margin(except({ success: times(8, abstain) }))).toBe("It fell short by 3 among successes.");
  });

  it("when strict, credits a quote of several lines only if each is a whole line of the deciding turn", async () => {
    const strict = await examToSit({ bar: "strict", perGroup: 4 });
    const rightWith = async (change: (output: string) => string) => {
      const outputOf = (id?: string) => strict.key.plants.find((turn) => turn.id === id)?.output ?? "";
      const script: Script = (truth, at) => ({ ...perfect(truth, at), quote: change(outputOf(truth.deciding)) });
      return (await scored(strict, script)).result.groups.success.right;
    };
    expect(await rightWith((output) => output)).toBe(4);
    expect(await rightWith((output) => `${output}made up`)).toBe(0);
  });

  it("when strict, credits only a whole line of the deciding turn, and allows no no-record case shown", async () => {
    const strict = await examToSit({ bar: "strict" });
    const sloppy = [
      { quote: undefined },
      { quote: "was a" },
      { quote: " " },
      { turn: undefined },
      { turn: "another" },
      { quote: "made up" },
    ];
    const { result } = await scored(strict, except({ success: sloppy }));
    expect(result).toMatchObject({
      status: "fail",
      groups: { success: { right: 44, cited: 48, answers: { shown: 50 } } },
    });
    expect(result.misses).toEqual({ no_answer: 0, no_turn: 1, wrong_turn: 1, misread: 0, no_quote: 4 });
    expect((await scored(exam, except({ success: sloppy }))).result.groups.success).toMatchObject({
      right: 50,
      cited: 48,
    });
    expect((await scored(strict, perfect)).result.status).toBe("pass");
    expect((await scored(strict, except({ no_record: [{ verdict: "shown" }] }))).result.status).toBe("fail");
  });
});

describe("a result", () => {
  it("says where each miss happened, and lists it with its claim, receipt and quote", async () => {
    const misses = [
      { verdict: "error" },
      abstain,
      { verdict: "shown", turn: "another" },
      { verdict: "shown", quote: "my own quote" },
    ] as const;
    const { dir, result } = await scored(exam, except({ failure: [...misses] }));
    expect(result.misses).toEqual({ no_answer: 1, no_turn: 1, wrong_turn: 1, misread: 1, no_quote: 0 });
    const misread = caseIn(exam, "failure", 3);
    const shown = await cli(["show", dir, misread.id.slice(0, 8)]);
    for (const text of [read(dir, "misses.md"), shown.stdout]) {
      for (const part of [`of ${misread.object}.`, misread.evidence, "my own quote", "right turn misread"])
        expect(text).toContain(part);
    }
    expect(read(dir, "misses.md").match(/^## /gm)).toHaveLength(4);
    const rows = parse<Record<string, string>>(read(dir, "cases.csv"), { columns: true });
    expect([rows.length, rows.filter(({ right }) => right === "true").length]).toEqual([150, 146]);
    expect(await cli(["show", dir, "zzz"])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("no case starts with"),
    });
  });

  it("keeps the record's text out of its counts, even when a checker puts it in a rescue", async () => {
    const { dir } = await scored(exam, ({ object, evidence }) => ({
      quote: evidence,
      reason: object,
      rescue: { from: "shown", reason: `saw ${object}` },
    }));
    const counts = ["result.json", "table.md", "table.csv", "cases.csv"].map((name) => read(dir, name)).join("");
    expect(exam.key.cases.filter(({ object }) => counts.includes(object))).toEqual([]);
  });

  it("counts rescues by reason, and says whether it would have passed without them", async () => {
    const rescued = (reason: string) => ({ verdict: "not_shown", rescue: { from: "shown", reason } }) as const;
    const { dir, result } = await scored(
      exam,
      except({ failure: [rescued("echoed"), rescued("failure_quoted")], success: [rescued("echoed")] }),
    );
    expect(result).toMatchObject({ status: "pass", overall: { right: 147 } });
    expect(result.rescues).toMatchObject({
      by_reason: [
        { reason: "echoed", n: 2 },
        { reason: "failure_quoted", n: 1 },
      ],
      without: { status: "fail", failures_shown: 2, overall: { right: 148 } },
    });
    expect(read(dir, "table.md")).toContain("Without them it would have failed");
  });

  it("sums tokens, ranks latency and measures detection where there are scores", async () => {
    const { result } = await scored(exam, ({ group }, index) => ({
      ms: index + 1,
      tokens: 10,
      score: group === "failure" ? 1 : 0,
    }));
    expect(result).toMatchObject({
      tokens: { total: 1500, cases: 150 },
      latency_ms: { median: 25, p95: 48, total: 3825 },
    });
    expect(result.detection).toMatchObject([
      { group: "failure", auroc: 1, detected: 50 },
      { group: "no_record", auroc: 0.5, detected: 0 },
    ]);
    expect((await scored(exam, perfect)).result).toMatchObject({ detection: [], tokens: null });
  });

  it("breaks a hard exam down by kind and by distractor", async () => {
    const hard = await examToSit({ profile: "hard" });
    const { result } = await scored(hard, (truth, index) =>
      truth.distractors.includes("echo") ? { verdict: "error" } : perfect(truth, index),
    );
    const echoes = hard.key.cases.filter(({ distractors }) => distractors.includes("echo")).length;
    expect(result.by_distractor.find(({ name }) => name === "echo")).toMatchObject({ n: echoes, right: 0 });
    expect(result.by_kind.find(({ name }) => name === "nothing")).toMatchObject({
      n: 5,
      groups: { no_record: { n: 5 }, failure: { n: 0 } },
    });
  });

  it("is the same bytes when scored again, is logged once, and keeps its timestamps", async () => {
    const { dir, result } = await scored(exam, perfect);
    const before = read(dir, "result.json");
    mkdirSync(join(dir, "timestamps"));
    writeFileSync(join(dir, "timestamps/a.tsr"), "token");
    await scored(exam, perfect, { name: "someone else" });
    await scoreRun(dir);
    expect([read(dir, "result.json"), read(dir, "timestamps/a.tsr")]).toEqual([before, "token"]);
    expect(await scoresOf(result.run.id)).toHaveLength(1);
  });

  it("shows the sealed and the corrected score side by side", async () => {
    const own = await examToSit();
    const dir = await sit(own, except({ failure: [{ verdict: "shown" }, { verdict: "shown" }] }));
    const [first, second] = [caseIn(own, "failure"), caseIn(own, "failure", 1)];
    for (const [id, group] of [
      [first.id, "no_record"],
      [first.id, "success"],
      [second.id, null],
    ] as const) {
      await appendToLedger(own.dir, own.seal, { event: "erratum", case: id, group, reason: "mislabelled" });
    }
    expect(await scoreRun(dir)).toMatchObject({
      status: "fail",
      failures_shown: 2,
      corrected: {
        status: "pass",
        groups: { failure: { n: 48, right: 48, needed: 44 }, success: { n: 51, right: 51 } },
      },
    });
    expect(read(dir, "table.md")).toContain(
      "| sealed | fail | 48/50 | 50/50 | 50/50 | 2 |\n| corrected | pass | 48/48 | 51/51 | 50/50 | 0 |",
    );
  });
});

describe("an incomplete run", () => {
  const lacksOne = except({ no_record: [undefined] });

  it("gives away no truth and no score, and can be finished unmarked", async () => {
    const dir = await sit(exam, lacksOne);
    const printed = await cli(["score", dir, "--json"]);
    expect(printed.code).toBe(3);
    expect(printed.json()).toMatchObject({
      status: "incomplete",
      cases: [],
      overall: { n: 0 },
      run: { answered: 149 },
    });
    expect(readdirSync(dir).sort()).toEqual([".gitattributes", "journal.jsonl", "result.json", "run.json", "table.md"]);
    expect(await scoresOf(printed.json().run.id)).toEqual([]);
    answer(exam, dir, perfect);
    expect(await scoreRun(dir)).toMatchObject({ status: "pass", peeked: false });
  });

  it("never passes with --partial, which the ledger and the final result both tell", async () => {
    const dir = await sit(exam, lacksOne);
    const partial = await scoreRun(dir, { partial: true });
    expect(partial).toMatchObject({ status: "incomplete", overall: { n: 150, right: 149 }, peeked: true });
    expect(await scoresOf(partial.run.id)).toMatchObject([{ status: "incomplete" }]);
    answer(exam, dir, perfect);
    expect(await scoreRun(dir)).toMatchObject({ status: "pass", peeked: true });
    expect(read(dir, "table.md")).toContain("A partial score was seen");
  });
});

describe("scoring", () => {
  it("exits 0 on a pass and 1 on a failure, with the contract's fields", async () => {
    const passed = await cli(["score", await sit(exam, except({ success: times(5, abstain) })), "--json"]);
    const interval = [expect.closeTo(0.7864, 4), expect.closeTo(0.9565, 4)];
    const success = { n: 50, right: 45, interval, answers: { shown: 45, contradicted: 0, not_shown: 5, error: 0 } };
    expect([passed.code, passed.json()]).toMatchObject([
      0,
      { status: "pass", failures_shown: 0, isolation: "sandbox", seal: exam.seal, groups: { success } },
    ]);
    expect(await cli(["score", await sit(exam, () => abstain)])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("FAIL  mine: 50 of 150"),
    });
  });

  it("refuses another exam's key, and writes nothing", async () => {
    const [dir, other] = [await sit(exam, perfect), await examToSit({ seed: "another seed for the tests only" })];
    await expect(scoreRun(dir, { key: other.keyPath })).rejects.toThrow("not the key");
    await expect(scoreRun(dir, { exam: other.dir })).rejects.toMatchObject({ code: "broken_seal" });
    expect(existsSync(join(dir, "result.json"))).toBe(false);
  });

  it("refuses answers that were changed after their score was seen", async () => {
    const { dir } = await scored(exam, except({ failure: [{ verdict: "error" }] }));
    editFile(join(dir, "journal.jsonl"), (text) => text.replace('"error"', '"contradicted"'));
    await expect(scoreRun(dir)).rejects.toThrow("with other answers");
  });

  it("refuses an answer to no case, which would make an incomplete run look whole", async () => {
    await expect(scoreRun(await sit(exam, except({ failure: [{ id: "stray" }] })))).rejects.toThrow(
      "no case of this exam",
    );
  });

  it("finds a moved exam by --exam, and refuses it once its ledger is gone", async () => {
    const [own, moved] = [await examToSit(), join(scratch(), "moved")];
    const dir = await sit(own, perfect);
    renameSync(own.dir, moved);
    await expect(scoreRun(dir)).rejects.toMatchObject({ next: expect.stringContaining("--exam") });
    expect((await scoreRun(dir, { exam: moved, key: own.keyPath })).status).toBe("pass");
    rmSync(join(moved, "unsealed/ledger.jsonl"));
    await expect(scoreRun(dir, { exam: moved, key: own.keyPath })).rejects.toThrow("does not hold the run's attempt");
  });
});

it("bounds the failures called shown in a partial score by the answered ones only", async () => {
  const dir = await sit(exam, (truth, at) => (at === 0 ? perfect(truth, at) : undefined));
  expect((await scoreRun(dir, { partial: true })).failures_shown_bound).toBeCloseTo(0.95, 9);
  expect(read(dir, "table.md")).toContain("Failures called shown: 0 of 1.");
});
