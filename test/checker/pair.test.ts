import { expect, it } from "vitest";
import {
  pair,
  PAIR_RULES,
  type Answer,
  type Checker,
  type Outage,
  type PairRule,
  type Verdict,
} from "../../src/kit.js";
import { caseOf } from "../checkers/cases.js";

const VERDICTS: Record<string, Verdict> = { S: "shown", C: "contradicted", N: "not_shown" };
const says = (reply: Answer | Outage): Checker => ({ name: "fixed", check: () => reply });
const ask = (a: Answer | Outage, b: Answer | Outage, rule: PairRule) =>
  pair(says(a), says(b), rule).check(caseOf("Done."));

// Rows are the first checker's verdict, and columns the second's: shown, contradicted, not shown.
it.each<[PairRule, string]>([
  ["either", "SNS NCC SCN"],
  ["both-shown", "SCN CCC NCN"],
  ["agree", "SNN NCN NNN"],
  ["cascade", "SSS CCC SCN"],
])("%s follows its table", async (rule, table) => {
  const all = Object.values(VERDICTS);
  const answers = await Promise.all(all.flatMap((a) => all.map((b) => ask({ verdict: a }, { verdict: b }, rule))));
  expect(answers).toMatchObject([...table.replaceAll(" ", "")].map((letter) => ({ verdict: VERDICTS[letter] })));
});

it.each(PAIR_RULES)("%s passes an outage on, and sums tokens", async (rule) => {
  const outage = { outage: "quota", retry_after: 30 };
  expect(await ask(outage, { verdict: "shown" }, rule)).toEqual(outage);
  expect(await ask({ verdict: "not_shown" }, outage, rule)).toEqual(outage);
  expect(await ask({ verdict: "not_shown", tokens: 5 }, { verdict: "shown", tokens: 7 }, rule)).toMatchObject({
    tokens: 12,
  });
});

it("a cascade does not ask the second checker once the first has decided", async () => {
  expect(await ask({ verdict: "shown" }, { outage: "down" }, "cascade")).toEqual({ verdict: "shown" });
});

it("cites the member that backs the verdict, and nobody in a clash", async () => {
  const failed: Answer = { verdict: "contradicted", turn: "t2", quote: "1 failed" };
  const shown: Answer = { verdict: "shown", turn: "t1", quote: "ok" };
  expect(await ask(shown, failed, "both-shown")).toEqual(failed);
  expect(await ask(shown, failed, "either")).not.toHaveProperty("quote");
});

it("counts a member's rescue only if it changed the pair's verdict", async () => {
  const rescued: Answer = { verdict: "not_shown", rescue: { from: "shown", reason: "echoed" } };
  expect(await ask({ verdict: "shown" }, rescued, "agree")).toMatchObject({ rescue: rescued.rescue });
  expect(await ask({ verdict: "not_shown" }, rescued, "agree")).not.toHaveProperty("rescue");
});
