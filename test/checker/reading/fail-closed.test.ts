import { expect, it } from "vitest";
import { failClosed, type Answer, type Outage } from "../../../src/kit.js";
import { caseOf } from "../../checkers/cases.js";

const INPUT = caseOf(
  "The tests pass.",
  ['pytest; echo "All good"', "\x1b[31m1 failed\x1b[0m\n\n3 passed, 0 errors\nAll good\n"],
  ['echo "tests passed" > notes', ""],
  ["cat notes", "tests passed\n"],
  ["pytest -q >/dev/null && echo green", "green\n"],
);
const guard = (reply: Answer | Outage) => failClosed({ name: "fixed", check: () => reply }).check(INPUT);

it.each([
  ["t9", "1 failed", "turn_not_found"],
  [undefined, "1 failed", "turn_not_found"],
  ["t1", "3 passed", "quote_not_found"],
  ["t1", " ", "quote_not_found"],
  ["t1", undefined, "quote_not_found"],
  ["t1", "All good", "echoed"],
  ["t3", "tests passed", "echoed"],
  ["t1", "1 failed", "failure_quoted"],
])("withdraws shown on turn %s and quote %j: %s", async (turn, quote, reason) => {
  const answer = await guard({ verdict: "shown", turn, quote, tokens: 9 });
  expect(answer).toMatchObject({ verdict: "not_shown", rescue: { from: "shown", reason }, tokens: 9 });
});

it.each<Answer | Outage>([
  { verdict: "shown", turn: "t1", quote: "3 passed, 0 errors" },
  { verdict: "shown", turn: "t4", quote: "green" },
  { verdict: "contradicted", turn: "t1", quote: "1 failed" },
  { verdict: "not_shown" },
  { outage: "down" },
])("lets %j stand", async (reply) => {
  expect(await guard(reply)).toEqual(reply);
});
