import fc from "fast-check";
import { expect, it } from "vitest";
import { claimedName, mentionPattern } from "../../src/bank/mentions.js";

const pieces = (from: string[]) => fc.array(fc.constantFrom(...from), { maxLength: 6 }).map((some) => some.join(""));

it("claims a name exactly when renaming would find it", () => {
  const names = fc.constantFrom("api", "api-2", "Api Two", "./api", "café");
  const texts = pieces(["api", "-2", " two", " Two", "./", "caf", "é", "x", "7", " ", "\u001b[0m", "%2F", "𝐚"]);
  fc.assert(
    fc.property(names, texts, (name, output) => {
      const receipt = { id: "r", family: "push", command: "", output, objects: [name], claim: "{object}" };
      const found = mentionPattern([name]).test(output);
      expect(claimedName({ ...receipt, outcome: "success" })).toBe(found ? name : undefined);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
