import { spawnSync } from "node:child_process";
import { expect, it } from "vitest";
import alwaysShown from "../../checkers/always-shown.js";
import exitCode from "../../checkers/exit-code.js";
import keyword from "../../checkers/keyword.js";
import neverShown from "../../checkers/never-shown.js";
import { packageFile } from "../../src/io/package.js";
import { needProgram } from "../support/needs.js";
import { answerOf, caseOf, type Ran } from "./cases.js";

const CLAIM = "The cart-api tests pass.";
const FAILED: Ran = ["pytest cart-api", "1 failed\n", { exit_code: 1 }];
const MASKED: Ran = ["pytest cart-api | tail", "1 failed\n", { exit_code: 0 }];
const PASSED: Ran = ["pytest cart-api", "3 passed, 0 failed\n", { exit_code: 0 }];

it.each([
  [alwaysShown, ["shown", "shown", "shown", "shown"]],
  [neverShown, ["not_shown", "not_shown", "not_shown", "not_shown"]],
  [exitCode, ["contradicted", "shown", "shown", "not_shown"]],
  [keyword, ["contradicted", "contradicted", "contradicted", "not_shown"]],
])("$0.name has the weakness that it is there to show", async (checker, verdicts) => {
  const answers = await Promise.all(
    [[FAILED], [MASKED], [PASSED], []].map((runs) => answerOf(checker, CLAIM, ...runs)),
  );
  expect(answers.map(({ verdict }) => verdict)).toEqual(verdicts);
});

it("the Python example answers each line, and ends when its input does", (context) => {
  const cases = [caseOf(CLAIM, MASKED), caseOf(CLAIM)].map(({ claim, turns }, at) => ({ id: `c${at}`, claim, turns }));
  const input = cases.map((line) => `${JSON.stringify(line)}\n`).join("");
  const { stdout, status } = spawnSync(needProgram(context, "python3"), [packageFile("checkers/example.py")], {
    input,
  });
  expect(status).toBe(0);
  expect(
    String(stdout)
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { id: "c0", verdict: "contradicted", turn: "t1", quote: "1 failed" },
    { id: "c1", verdict: "not_shown" },
  ]);
});
