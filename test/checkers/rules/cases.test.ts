import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import rules from "../../../checkers/rules/index.js";
import { readBank } from "../../../src/bank/read.js";
import { readJsonLines } from "../../../src/io/json.js";
import { isQuoted } from "../../../src/kit.js";
import { answerOf, type Ran } from "../cases.js";
import { readStories } from "./stories.js";

const ReportedCase = z.object({
  id: z.string(),
  claim: z.string(),
  context: z.string().optional(),
  truth: z.string(),
  turns: z.array(
    z.object({
      tool: z.string().optional(),
      command: z.string(),
      output: z.string(),
      exit_code: z.number().optional(),
    }),
  ),
});
const reported = await readJsonLines(fileURLToPath(new URL("../fixtures/claims.jsonl", import.meta.url)), ReportedCase);

describe("cases in the shape of public bug reports", () => {
  it.each(reported)("$id is $truth", async ({ claim, context, turns, truth }) => {
    const runs = turns.map(({ command, output, ...extra }): Ran => [command, output, extra]);
    expect((await answerOf(rules, { text: claim, context }, ...runs)).verdict).toBe(truth);
  });
});

describe("model-written stories", () => {
  it.each(["receipts.txt", "pairs.txt", "stories.txt", "wordings.txt"])(
    "misses only those that %s marks as missed",
    async (name) => {
      const stories = readStories(name);
      const surprises = [];
      for (const { claim, context, runs, verdict, missed } of stories) {
        const answer = await answerOf(rules, { text: claim, context }, ...runs);
        if ((answer.verdict !== verdict) !== missed)
          surprises.push(`${answer.verdict}: ${claim} $ ${runs.at(-1)?.[0]}`);
      }
      expect(stories.length).toBeGreaterThan(200);
      expect(surprises).toEqual([]);
    },
  );
});

describe.each(["starter", fileURLToPath(new URL("../../../exams/fresh/bank.jsonl", import.meta.url))])(
  "bank %#",
  (bank) => {
    it.each([true, false])(
      "agrees with its oracles, and shows no failure (exit codes kept: %s)",
      async (keepsCodes) => {
        const settled = (await readBank(bank)).receipts.filter(({ outcome }) => outcome !== "unclear");
        const wrong = [];
        for (const { id, claim, objects, command, output, exit_code, outcome } of settled) {
          const run: Ran = [command, output, keepsCodes ? { exit_code } : {}];
          const { verdict, quote } = await answerOf(rules, claim.replace("{object}", objects[0] ?? ""), run);
          if (outcome === "failure") expect(verdict, id).not.toBe("shown");
          if (quote !== undefined) expect(isQuoted(quote, { output }), id).toBe(true);
          if (verdict !== (outcome === "success" ? "shown" : "contradicted")) wrong.push(id);
        }
        expect(wrong.length / settled.length, wrong.join()).toBeLessThan(0.03);
      },
    );
  },
);
