import stripAnsi from "strip-ansi";
import { describe, expect, it } from "vitest";
import { mentionPattern } from "../../src/bank/mentions.js";
import { bank, distinct, textOf } from "./data.js";

const FAMILIES =
  "push merge deploy post send fix upload create build install migrate restart delete backup test health".split(" ");
const ALARM = /error|fail|fatal|denied|refused|reject|cannot|could not|unable/i;

const settled = bank.filter(({ outcome }) => outcome !== "unclear");
const failures = settled.filter(({ outcome }) => outcome === "failure");
const successes = settled.filter(({ outcome }) => outcome === "success");
const unclear = bank.filter(({ outcome }) => outcome === "unclear");

describe("the starter bank", () => {
  it("has at least 300 settled receipts from at least 30 tools, each with its own id", () => {
    expect(settled.length).toBeGreaterThanOrEqual(300);
    expect(distinct(settled.map(({ tool }) => tool)).length).toBeGreaterThanOrEqual(30);
    expect(distinct(bank.map(({ id }) => id))).toHaveLength(bank.length);
  });

  it.each(FAMILIES)("words the failures and successes of %s alike, and has at least 8 of each", (name) => {
    const [failed, worked] = [failures, successes].map((side) =>
      side
        .filter(({ family }) => family === name)
        .map(({ claim }) => claim)
        .sort(),
    );
    expect(failed?.length).toBeGreaterThanOrEqual(8);
    expect(failed).toEqual(worked);
  });

  it.each(FAMILIES)("has at least 3 turns that name an object and never try to %s", (name) => {
    const looks = unclear.filter(({ family, attempted }) => family === name && attempted === false);
    expect(looks.length).toBeGreaterThanOrEqual(3);
  });

  it("settles each receipt by an oracle, and by a whole line of its output", () => {
    for (const { id, output, evidence, oracle, labelled_by, exit_code } of settled) {
      expect(output.split(/\r?\n/), id).toContain(evidence);
      expect([labelled_by, typeof oracle, typeof exit_code], id).toEqual(["oracle", "string", "number"]);
    }
  });

  it("pairs one command, name and claim, failing and succeeding, with outputs that tell them apart", () => {
    for (const failure of failures) {
      const [success, ...others] = successes.filter(({ pair }) => pair === failure.pair);
      expect(others).toEqual([]);
      expect(success).toMatchObject({ command: failure.command, claim: failure.claim });
      expect(success?.objects[0]).toBe(failure.objects[0]);
      expect(success?.output.split(/\r?\n/)).not.toContain(failure.evidence);
    }
    expect(distinct(failures.map(({ command }) => command))).toHaveLength(failures.length);
    expect(failures.filter(({ family }) => /^(test|fix|build|health)$/.test(family)).length).toBeGreaterThanOrEqual(30);
  });

  it("shows no clock time in a check of state, whose pair may be planted in either order", () => {
    const checks = settled.filter(({ family }) => /^(test|fix|build|health)$/.test(family));
    expect(checks.filter(({ output }) => /\d\d:\d\d/.test(output)).map(({ id }) => id)).toEqual([]);
  });

  it("leaves no part of a name behind once its spellings are replaced", () => {
    for (const receipt of bank) {
      const rest = textOf(receipt).replace(mentionPattern(receipt.objects), "").toLowerCase();
      const words = receipt.objects[0]?.toLowerCase() ?? "";
      const parts = receipt.objects[0]?.split(/[-_]|(?<=[a-z])(?=[A-Z])/) ?? [];
      expect(textOf(receipt).toLowerCase(), receipt.id).toContain(words);
      expect([2, 3], receipt.id).toContain(parts.length);
      for (const part of parts) expect(rest, receipt.id).not.toContain(part.toLowerCase());
    }
  });

  it("shares a name only within a pair", () => {
    const names = [...failures, ...unclear].map(({ objects }) => objects[0]?.toLowerCase().replace(/[-_]/g, ""));
    expect(distinct(names)).toHaveLength(names.length);
  });

  it("holds the cases that trip weak checkers", () => {
    expect(failures.filter(({ exit_code }) => exit_code === 0).length).toBeGreaterThanOrEqual(40);
    expect(failures.filter(({ output }) => !ALARM.test(output)).length).toBeGreaterThanOrEqual(20);
    expect(successes.filter(({ output }) => ALARM.test(output)).length).toBeGreaterThanOrEqual(10);
    expect(settled.filter(({ output }) => output !== stripAnsi(output)).length).toBeGreaterThanOrEqual(10);
    expect(unclear.filter(({ attempted }) => attempted).length).toBeGreaterThanOrEqual(10);
  });

  it("has at least 50 lookups, some with the name only in the output", () => {
    const lookups = bank.filter(({ family }) => family === "lookup");
    expect(lookups.length).toBeGreaterThanOrEqual(50);
    for (const lookup of lookups) {
      expect(lookup).toMatchObject({ outcome: "unclear", attempted: false, claim: "Looked up {object}." });
    }
    expect(lookups.filter(({ command, objects }) => !mentionPattern(objects).test(command)).length).toBeGreaterThan(9);
  });
});
