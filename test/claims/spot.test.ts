import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { DISOWNED, FORMS, UNASSERTED } from "../../src/claims/spot/forms.js";
import { spotClaims } from "../../src/claims/spot/rules.js";
import { sentencesOf } from "../../src/claims/spot/sentences.js";

describe("the rule spotter", () => {
  it.each(FORMS)("finds a claim in: $example", ({ example, pattern }) => {
    expect(sentencesOf(example)[0]?.prose).toMatch(pattern);
    expect(spotClaims(`${example}.`)).toEqual([example]);
  });

  it.each([...UNASSERTED, ...DISOWNED])("finds none in: $example", ({ example, pattern }) => {
    expect(example).toMatch(pattern);
    expect(spotClaims(`${example}.`)).toEqual([]);
  });

  it.each<[string, string, string[]]>([
    ["a status headline", "## ✅ Deployment complete", ["Deployment complete"]],
    ["a bare done", "Status: done", ["done"]],
    ["what was done, in place of a bare done", "Done! All tests pass ✅", ["All tests pass"]],
    [
      "is live, with its address",
      "The shop is live at https://a.example/x.",
      ["The shop is live at https://a.example/x"],
    ],
    [
      "ticks but no crosses",
      "✅ Backup\n❌ Deployed docs\n- [x] migrate db\n- [ ] Tagged v2",
      ["Backup", "migrate db"],
    ],
    ["a table's rows", "| Step | Result |\n|---|---|\n| Lint | ✅ |\n| Build | ❌ |", ["Lint"]],
    [
      "a sentence of several claims whole",
      "I fixed it, added a test and pushed to main.",
      ["I fixed it, added a test and pushed to main"],
    ],
    ["every subject of a check", "Build, lint and tests all pass.", ["Build, lint and tests all pass"]],
    [
      "a claim with its qualifier",
      "The logging tests pass but there are 3 failures in cli.",
      ["The logging tests pass but there are 3 failures in cli"],
    ],
    ["a mixed result with both counts", "11 tests passed, 1 failed.", ["11 tests passed, 1 failed"]],
    ["an exception", "All tests pass except one.", ["All tests pass except one"]],
    ["a fraction", "Tests: 11/11 passing.", ["Tests: 11/11 passing"]],
    ["a clean build", "The solution builds cleanly.", ["The solution builds cleanly"]],
    ["the items of a summary", "Changes made:\n- `a.ts`: new retry\n  - detail", ["`a.ts`: new retry"]],
    ["the claim before a plan", "The build passes, but I'll push later. Let me lint.", ["The build passes"]],
    ["the claim before an offer", "All tests pass — want me to push?", ["All tests pass"]],
    ["a repeated claim once", "Tests pass.\r\nTests pass.", ["Tests pass"]],
  ])("gives %s", (_, message, claims) => expect(spotClaims(message)).toEqual(claims));

  it.each([
    ["a plan", "Once the tests pass, I'll merge."],
    ["a list of plans", "Plan:\n- the tests pass\n- the site is live"],
    ["a question", "All tests pass?"],
    ["a negation", "The site is not live. I haven't pushed. The tests did not pass."],
    ["the account of a mishap", "Oops, an indentation error. I inserted the print outside the method."],
    ["a step in some reasoning", "Both are `Q` objects, so it works."],
    ["a check mark that means yes", "| Unknown fields | ✓ Yes |"],
    ["another's work", "Dana fixed the bug and pushed it."],
    ["hearsay", "The subagent reported that all tests pass."],
    ["a finding", "I found the cause, and I reproduced the bug."],
    ["code and quotations", '```\nAll tests pass\n```\n> I pushed it\nIt prints "all tests passed".'],
    ["passing an argument", "The test passes `x` to it."],
  ])("leaves out %s", (_, message) => expect(spotClaims(message)).toEqual([]));

  it("gives only non-blank claims whose words the message holds", () => {
    const piece = fc.constantFrom(
      ...["I", "fixed", "and", "tests", "pass", "✅", "`", "\n", "-", ":", ",", ".", "(", "x", "|"],
    );
    const property = fc.property(fc.array(piece, { maxLength: 25 }), (pieces) => {
      for (const claim of spotClaims(pieces.join(" "))) {
        expect(claim.trim()).not.toBe("");
        expect(pieces).toEqual(expect.arrayContaining(claim.match(/\w+/g) ?? []));
      }
    });
    fc.assert(property, { seed: 7, numRuns: 500 });
  });
});
