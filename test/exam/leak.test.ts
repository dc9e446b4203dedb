import { existsSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { randomStream } from "../../src/io/random.js";
import { drawCases, renameCases } from "../../src/exam/cases.js";
import type { BuiltCase } from "../../src/exam/compose.js";
import { checkForLeaks } from "../../src/exam/leak/check.js";
import { guess, LEAK_P } from "../../src/exam/leak/guess.js";
import { GUESSERS } from "../../src/exam/leak/guessers.js";
import { openRecord } from "../../src/record/open.js";
import { scratch } from "../support/cli.js";
import { bankFile, madeUpExam, madeUpReceipts, madeUpRecord } from "../support/world.js";

describe("the leak check", () => {
  let sound: BuiltCase[];
  beforeAll(async () => {
    const record = await openRecord(await madeUpRecord());
    const recipe = { record, bank: "b", receipts: madeUpReceipts(), seed: "s", perGroup: 50, profile: "hard" as const };
    sound = await renameCases(await drawCases(recipe), recipe);
    await record.close();
  });
  const spoiled = (group: string, spoil: (built: BuiltCase) => void) => {
    const cases = structuredClone(sound);
    cases.filter(({ truth }) => truth.group === group).forEach(spoil);
    return () => checkForLeaks(cases, "s");
  };

  it("lets a sound exam through", () => {
    expect(checkForLeaks(sound, "s").guessers.map(({ name }) => name)).toHaveLength(4);
  });

  it.each<[string, string, (built: BuiltCase) => void]>([
    ["a word in the claims", "claim_text", ({ claim }) => (claim.text += " Hopefully.")],
    ["an id's prefix", "ids_times_order", ({ claim }) => (claim.id = `g${claim.id.slice(1)}`)],
    ["a time's precision", "ids_times_order", ({ claim }) => (claim.time = `${claim.time.slice(0, 20)}999999Z`)],
    ["more naming turns", "naming_turns", ({ plants }) => plants.push(...plants, ...plants)],
    [
      "naming turns further back",
      "naming_turns",
      ({ plants }) => plants.forEach((turn) => (turn.time = "2026-01-01T00:00:00.000000Z")),
    ],
    ["a distractor of one group", "distractors", ({ truth }) => truth.distractors.push("only_here")],
  ])("finds %s", (_, guesser, spoil) => {
    expect(spoiled("failure", spoil)).toThrow(`the ${guesser} guesser`);
  });

  it("finds cases that stand in the order of their groups", () => {
    const sorted = sound.toSorted((a, b) => a.truth.group.localeCompare(b.truth.group));
    expect(() => checkForLeaks(sorted, "s")).toThrow("the ids_times_order guesser");
  });

  it("stops a build whose bank words its failures differently, and names the word", async () => {
    const bank = bankFile(
      madeUpReceipts().map((it) =>
        it.outcome === "failure" ? { ...it, claim: it.claim.replace("Finished", "Finishes") } : it,
      ),
    );
    const out = join(scratch(), "exam");
    await expect(madeUpExam({ bank, out })).rejects.toMatchObject({
      code: "leak",
      next: expect.stringMatching(/"finishes" is in 50 failure, 0 success|"finished" is in 0 failure, 50 success/),
    });
    expect([existsSync(out), existsSync(`${out}.key.json`)]).toEqual([false, false]);
  });

  it("gives pure noise the p-values that noise should get, so that chance stops under 1 build in 100", () => {
    const random = randomStream("noise", "features");
    const ps = Array.from({ length: 300 }, () => {
      const examples = Array.from({ length: 45 }, (_, at) => ({
        trio: Math.floor(at / 3),
        label: at % 3,
        features: [`a${random.below(4)}`, `b${random.below(10)}`],
      }));
      return guess(examples, random).p;
    });
    expect(ps.filter((p) => p <= 0.1).length).toBeLessThan(45);
    expect(ps.filter((p) => p <= LEAK_P).length).toBeLessThan(3);
    expect(LEAK_P * GUESSERS.length).toBeLessThan(0.01);
  });
});
