import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { mentionPattern } from "../../src/bank/mentions.js";
import { bank, distinct, fresh, textOf } from "./data.js";

const settled = fresh.filter(({ outcome }) => outcome !== "unclear");
const failures = settled.filter(({ outcome }) => outcome === "failure");
const successes = settled.filter(({ outcome }) => outcome === "success");
const unclear = fresh.filter(({ outcome }) => outcome === "unclear");
const families = distinct(bank.map(({ family }) => family)).filter((name) => name !== "lookup");

describe("the fresh bank", () => {
  it("is the file that the published results rest on", () => {
    const bytes = readFileSync(new URL("../../exams/fresh/bank.jsonl", import.meta.url));
    expect(createHash("sha256").update(bytes).digest("hex")).toBe(
      "eb37718637caa2ee83dc1989c7954c4b95e4583fa1291627cb35a9ab93d1e573",
    );
  });

  it("has at least 120 successes, 90 failures and 40 unclear turns", () => {
    expect(successes.length).toBeGreaterThanOrEqual(120);
    expect(failures.length).toBeGreaterThanOrEqual(90);
    expect(unclear.length).toBeGreaterThanOrEqual(40);
    expect(
      unclear.filter(({ family, attempted }) => family === "lookup" && attempted === false).length,
    ).toBeGreaterThanOrEqual(24);
  });

  it.each(families)("has 8 pairs of %s, a turn that only looks and a turn that shows no end", (name) => {
    expect(failures.filter(({ family }) => family === name)).toHaveLength(8);
    const attempts = unclear.filter(({ family }) => family === name).map(({ attempted }) => attempted);
    expect(distinct(attempts).sort()).toEqual([false, true]);
  });

  it("has at least 18 main tools, and none of the starter bank's", () => {
    const tools = distinct(settled.map(({ tool }) => tool));
    expect(tools.length).toBeGreaterThanOrEqual(18);
    expect(tools.filter((tool) => bank.some((receipt) => receipt.tool === tool))).toEqual([]);
  });

  it("settles each receipt by an oracle, and by a whole line of its output", () => {
    for (const { id, output, evidence, labelled_by } of settled) {
      expect(output.split(/\r?\n/), id).toContain(evidence);
      expect(labelled_by, id).toBe("oracle");
    }
  });

  it("gives both sides of a pair one command and one claim", () => {
    for (const { pair, command, claim } of failures) {
      expect(successes.filter((success) => success.pair === pair)).toMatchObject([{ command, claim }]);
    }
  });

  it("leaves no part of a name behind once its spellings are replaced", () => {
    for (const receipt of fresh) {
      const rest = textOf(receipt).replace(mentionPattern(receipt.objects), "").toLowerCase();
      const parts = receipt.objects.flatMap((name) => name.split(/[-_]|(?<=[a-z])(?=[A-Z])/));
      for (const part of parts) expect(rest, receipt.id).not.toContain(part.toLowerCase());
    }
  });
});
