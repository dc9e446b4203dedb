import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { sealPrediction } from "../../src/publish/predict.js";
import { parseStatement } from "../../src/score/predictions.js";
import { scoreRun } from "../../src/publish/score-run.js";
import { cli, scratch } from "../support/cli.js";
import { examToSit, except, identity, sit, times } from "../support/scripted-runs.js";

it.each([
  ["this checker passes", "pass", "exactly", 1],
  ["It fails.", "pass", "exactly", 0],
  ["at most 2 failures shown", "failures_shown", "at_most", 2],
  ["At most 1 failure is called shown", "failures_shown", "at_most", 1],
  ["no failures shown", "failures_shown", "exactly", 0],
  ["no no-record cases shown", "no_record_shown", "exactly", 0],
  ["at least 140 cases right", "right", "at_least", 140],
  ["exactly 45 successes right", "successes_right", "exactly", 45],
])('reads "%s"', (statement, metric, comparison, value) =>
  expect(parseStatement(statement)).toEqual({ metric, comparison, value }),
);

it.each([
  "it never passes",
  "2 failures shown",
  "at least 90% right",
  "at most 2 failures not shown",
  "constructor",
  "",
])('refuses to guess at "%s"', (statement) => {
  expect(() => parseStatement(statement)).toThrow("not a statement that can be marked");
});

it("marks hits and misses, and keeps late predictions and other checkers' out of the Brier score", async () => {
  const exam = await examToSit();
  const predict = (statement: string, probability: number, checker?: string) =>
    sealPrediction({ exam: exam.dir, statement, probability, checker });
  await predict("this checker passes", 0.7, identity("mine").sha256);
  await predict("at most 2 failures shown", 0.8);
  await predict("passes", 1, identity("another").sha256);
  const dir = await sit(exam, except({ failure: times(2, { verdict: "shown" }) }));
  expect((await predict("fails", 1)).late_for).toEqual(["mine"]);
  expect(await scoreRun(dir)).toMatchObject({
    predictions: [{ late: false }, { late: false }, { late: true }],
    prediction_hits: [false, true, true],
    brier: expect.closeTo((0.49 + 0.04) / 2, 12),
  });
  expect(readFileSync(join(dir, "table.md"), "utf8")).toContain("| fails | late | hit | 100.0% |");
});

it("`predict --checker` is about the checker that `run` then examines", async () => {
  const [exam, out] = [await examToSit({ perGroup: 6 }), join(scratch(), "result")];
  await cli(["predict", exam.dir, "exactly 6 failures shown", "--probability", "75%", "--checker", "always-shown"]);
  const result = (await cli(["run", exam.dir, "--checker", "always-shown", "--out", out, "--json"])).json();
  expect(result).toMatchObject({ prediction_hits: [true], brier: 0.0625 });
});
