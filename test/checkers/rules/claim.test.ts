import { describe, expect, it } from "vitest";
import { readCount, readVersion } from "../../../checkers/rules/claim/counts.js";
import { otherMeanings } from "../../../checkers/rules/claim/idioms.js";
import { nameOf } from "../../../checkers/rules/claim/names.js";
import { readClaim } from "../../../checkers/rules/claim/read.js";

describe("reading a claim as propositions", () => {
  it.each<[string, string[]]>([
    ["Committed and pushed cart-api.", ["commit", "push"]],
    ["Build, lint and tests all pass.", ["build", "lint", "test"]],
    ["Lint passes, and so does the whole suite.", ["lint", "test"]],
    ["Renamed `gross` to `total` in tax.py.", ["edit"]],
    ["None of the tests fail.", ["test"]],
    ["CI is green.", ["ci"]],
    ["A negative weight now raises ValueError.", ["refuses"]],
    ["I reproduced the bug.", ["fails"]],
    ["`cargo test -p core` (passes)", ["test"]],
    ["Let me check whether the tests pass.", []],
  ])("%s", (text, kinds) => {
    expect(readClaim({ text }).map(({ kind }) => kind)).toEqual(kinds);
  });

  it("narrows a check by ordinary words, and widens it by others", () => {
    expect(readClaim({ text: "The e2e tests pass." })).toMatchObject([{ stems: ["e2e"] }]);
    expect(readClaim({ text: "The full suite passes." })).toMatchObject([{ extent: "whole", stems: [] }]);
  });

  it("tells an object from the place where it stands, and reads a link as its text", () => {
    const [edit] = readClaim({ text: "Added `gross` to [tax.go](/w/shop/tax.go#L4)." });
    expect(edit?.names).toMatchObject([
      { text: "gross", isPlace: false, isFile: false },
      { text: "tax.go", isPlace: true, isFile: true },
    ]);
  });

  it("takes an admitted failure from the context, and none from a past one", () => {
    const text = "The logging tests pass.";
    const admitted = (rest: string) => readClaim({ text, context: `${text} ${rest}` })[0]?.admissions;
    expect(admitted("There are still 3 failures in cli.")).toMatchObject([{ count: { failed: 3 } }]);
    expect(admitted("I fixed the 3 failing tests in cli.")).toEqual([]);
  });

  it.each<[string, object]>([
    ["9 of 11 tests pass", { passed: 9, total: 11 }],
    ["All twelve specs pass", { passed: 12 }],
    ["1,204 tests pass (2 failures)", { passed: 1204, failed: 2 }],
    ["All but one of the tests pass", { passed: undefined, failed: 1 }],
    ["Test 2 passes", { passed: undefined }],
  ])("counts in: %s", (text, count) => {
    expect(readCount(text)).toMatchObject(count);
  });

  it("takes the last version that is named", () => {
    expect(readVersion("Bumped it from 1.2.0 to 1.3.0")).toBe("1.3.0");
  });

  it("finds a name in any spelling, and not inside another", () => {
    const name = nameOf("cart-api");
    expect(["CartApi", "cart_api.py", "cart-worker", "cart-apiary"].map((text) => name.isIn(text))).toEqual([
      true,
      true,
      false,
      false,
    ]);
  });

  it.each<[string, string[]]>([
    ["cart-api is in the bucket.", ["upload"]],
    ["Backed cart-api up.", ["backup"]],
    ["Pushed cart-api to the server.", []],
  ])("finds other meanings of: %s", (text, acts) => {
    expect(readClaim({ text }).flatMap(otherMeanings)).toEqual(acts);
  });
});
