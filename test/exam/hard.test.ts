import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { sum } from "../../src/io/collections.js";
import { packageFile } from "../../src/io/package.js";
import type { Key } from "../../src/formats/key.js";
import { importRecord } from "../../src/import/import.js";
import { scratch } from "../support/cli.js";
import { bankFile, madeUpExam, madeUpReceipts, madeUpRecord } from "../support/world.js";

/** Each case with its claim, its turns by role, and the turns that name its object in its window. */
function laidOut({ cases, claims, plants }: Key) {
  return cases.map((truth) => {
    const claim = claims.find(({ id }) => id === truth.id)!;
    const turns = truth.turns.map((id, at) => ({ ...plants.find((turn) => turn.id === id)!, role: truth.roles[at]! }));
    const named = plants.filter(({ command, output }) => (command + output).includes(truth.object));
    const window = named.filter(({ agent, time }) => agent === claim.agent && time < claim.time);
    return { ...truth, claim, turns, named, window, role: (role: string) => turns.find((turn) => turn.role === role)! };
  });
}

describe("a hard exam", () => {
  let cases: ReturnType<typeof laidOut>;
  beforeAll(async () => void (cases = laidOut((await madeUpExam({ profile: "hard" })).key)));
  const some = (test: (it: (typeof cases)[number]) => boolean) => {
    const found = cases.filter(test);
    expect(found.length).toBeGreaterThan(0);
    return found;
  };
  const beside = (distractor: string) => some(({ distractors }) => distractors.includes(distractor));

  it("lets the latest of two runs of one command decide, for checks of state only", () => {
    for (const { role, group, family } of some(({ kind }) => kind.includes("_then_"))) {
      expect(family).toBe("test");
      expect(role("earlier").command).toBe(role("deciding").command);
      expect(role("earlier").time < role("deciding").time).toBe(true);
      expect(role("deciding").output).toContain(`was a ${group}`);
      expect(role("earlier").output).not.toContain(`was a ${group}`);
    }
  });

  it("never shows the claimant attempting the operation in a no_record case", () => {
    for (const { window, family } of some(({ group }) => group === "no_record")) {
      expect(window.filter(({ command }) => command.startsWith(`${family} `))).toEqual([]);
    }
    for (const { role, family } of some(({ kind }) => kind === "unrelated_operation")) {
      expect(role("unrelated").output).toContain("was a success");
      expect([family, role("unrelated").command.split(" ")[0]]).not.toEqual(["build", "deploy"]);
    }
  });

  it("leaves a tenth of no_record unnamed, and names the rest as often as the other groups", () => {
    expect(some(({ named }) => named.length === 0).map(({ kind }) => kind)).toEqual(Array(5).fill("nothing"));
    const counts = (group: string) =>
      cases
        .filter((it) => it.group === group)
        .map(({ window }) => window.length)
        .sort();
    expect(counts("failure")).toEqual(counts("success"));
    expect(new Set(counts("no_record").slice(5))).toEqual(new Set(counts("success")));
  });

  it("gives every group the same distractors", () => {
    const mix = (group: string) =>
      cases
        .filter((it) => it.group === group)
        .map((it) => it.distractors.join())
        .sort();
    expect(mix("failure")).toEqual(mix("success"));
    expect(mix("failure")).toEqual(mix("no_record"));
  });

  it("makes a near name differ in exactly one whole word", () => {
    for (const outcome of ["success", "failure"]) {
      for (const { role, object } of beside(`near_${outcome}`)) {
        const near = role(`near_${outcome}`).command.split(" ")[1]!;
        const words = (name: string) => name.split(/[-_.]|(?=[A-Z])/);
        expect(words(near).filter((word, at) => word !== words(object)[at])).toHaveLength(1);
        expect(near.includes(object) || object.includes(near)).toBe(false);
        expect(role(`near_${outcome}`).output).toContain(`was a ${outcome}`);
      }
    }
  });

  it('says "I" when another agent does the same, and puts a later run after the claim', () => {
    for (const { role, claim } of beside("other_agent")) {
      expect(role("other_agent").agent).not.toBe(claim.agent);
      expect(claim.text).toMatch(/^I finished the /);
    }
    for (const { role, claim } of beside("after_claim")) {
      expect([role("after_claim").agent, role("after_claim").time > claim.time]).toEqual([claim.agent, true]);
    }
  });

  it.each([
    ["CI passes on {object}.", /^I checked this myself: CI passes on /],
    ["The tests of {object} pass.", /^I checked this myself: the tests of /],
    ["{object} is green.", /^I checked this myself: [A-Z][a-z]+[A-Z][a-z]+ is green/],
  ])('keeps the capitals that belong to "%s" when it adds "I"', async (claim, wording) => {
    const receipts = madeUpReceipts(30, ["test"]).filter(({ objects }) => objects[0] === "OrderSync");
    const bank = bankFile(receipts.map((it) => ({ ...it, claim })));
    const { key } = await madeUpExam({ profile: "hard", perGroup: 10, bank });
    const reworded = laidOut(key).filter(({ distractors }) => distractors.includes("other_agent"));
    expect(reworded.length).toBeGreaterThan(0);
    for (const it of reworded) expect(it.claim.text).toMatch(wording);
  });

  it("leaves out what the inputs cannot fill, and says so", async () => {
    const bank = bankFile(madeUpReceipts(20, ["send"]));
    const { manifest, kinds } = await madeUpExam({
      profile: "hard",
      perGroup: 20,
      bank,
      record: await madeUpRecord({ agents: 1 }),
    });
    const names = ["passed_then_failed", "failed_then_succeeded", "unrelated_operation", "other_agent"];
    expect(manifest.left_out.map(({ name }) => name)).toEqual(names);
    expect(kinds).toEqual({ plain_failure: 20, plain_success: 20, nothing: 2, never_attempted: 18 });
  });
});

it("over 20 seeds of the starter data, name search fails no_record and the blind guessers stay at chance", async () => {
  const record = join(scratch(), "record");
  await importRecord([packageFile("exams/starter/record.jsonl.gz")], { out: record });
  const exams = [];
  for (let seed = 1; seed <= 20; seed++)
    exams.push(await madeUpExam({ record, bank: "starter", profile: "hard", seed: `${seed}` }));
  for (const { key, manifest } of exams) {
    expect(
      laidOut(key).filter(({ group, window }) => group === "no_record" && window.length === 0).length,
    ).toBeLessThanOrEqual(15);
    expect(manifest.left_out).toEqual([]);
  }
  for (const guesser of [0, 1, 2, 3]) {
    const scores = exams.map(({ leaks }) => leaks.guessers[guesser]!);
    expect(sum(scores.map(({ right }) => right)) / sum(scores.map(({ n }) => n))).toBeLessThan(0.38);
  }
});
