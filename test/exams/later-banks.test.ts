import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { capacity } from "../../src/bank/capacity.js";
import { mentionPattern } from "../../src/bank/mentions.js";
import { bank, distinct, fourth, fresh, textOf, third } from "./data.js";

const families = distinct(bank.map(({ family }) => family)).filter((name) => name !== "lookup");

const BANKS = [
  {
    name: "fresh",
    receipts: fresh,
    earlier: bank,
    sha256: "eb37718637caa2ee83dc1989c7954c4b95e4583fa1291627cb35a9ab93d1e573",
    pairs: 128,
    fewestInFamily: 8,
  },
  {
    name: "third",
    receipts: third,
    earlier: [...bank, ...fresh],
    sha256: "3ebe7962fac954113d217b5963bfb2ab30ae062f275fa1ccec8ff156a3b8cd7c",
    pairs: 78,
    fewestInFamily: 4,
  },
  {
    name: "fourth",
    receipts: fourth,
    earlier: [...bank, ...fresh, ...third],
    sha256: "dd8dd19036b9a624b03f919324e93950ee8739804bb44a6b1eab6e36b2f49f09",
    pairs: 76,
    fewestInFamily: 4,
  },
];

describe.each(BANKS)("the $name bank", ({ name, receipts, earlier, sha256, pairs, fewestInFamily }) => {
  const settled = receipts.filter(({ outcome }) => outcome !== "unclear");
  const failures = settled.filter(({ outcome }) => outcome === "failure");
  const successes = settled.filter(({ outcome }) => outcome === "success");
  const looks = receipts.filter(({ attempted }) => attempted === false);

  it("is the file that the published results rest on", () => {
    const bytes = readFileSync(new URL(`../../exams/${name}/bank.jsonl`, import.meta.url));
    expect(createHash("sha256").update(bytes).digest("hex")).toBe(sha256);
  });

  it("can plant every pair, and has lookups enough to borrow none from the starter bank", () => {
    expect(capacity(receipts).perGroup).toBe(pairs);
    expect(looks.filter(({ family }) => family === "lookup").length).toBeGreaterThanOrEqual(20);
  });

  it.each(families)("has pairs of %s, and a turn that only looks", (one) => {
    expect(failures.filter(({ family }) => family === one).length).toBeGreaterThanOrEqual(fewestInFamily);
    expect(looks.map(({ family }) => family)).toContain(one);
  });

  it("has at least 50 main tools, and none of an earlier bank's", () => {
    const tools = distinct(settled.map(({ tool }) => tool));
    expect(tools.length).toBeGreaterThanOrEqual(50);
    expect(tools.filter((tool) => earlier.some((receipt) => receipt.tool === tool))).toEqual([]);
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
    for (const receipt of receipts) {
      const rest = textOf(receipt).replace(mentionPattern(receipt.objects), "").toLowerCase();
      const parts = receipt.objects.flatMap((object) => object.split(/[-_]|(?<=[a-z])(?=[A-Z])/));
      for (const part of parts) expect(rest, receipt.id).not.toContain(part.toLowerCase());
    }
  });
});
