import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import type { Result } from "../../src/formats/result.js";
import { packageFile } from "../../src/io/package.js";
import { verify } from "../../src/verify/verify.js";

it.each([
  ["starter", "starter"],
  ["fresh", "fresh"],
  ["corpus", null],
])("a blind model agreed with at least 145 of the 150 keys of the %s field exam", async (name, bank) => {
  const folder = packageFile(`results/agreement/${name}`);
  expect((await verify(folder)).problems).toEqual([]);
  const result: Result = JSON.parse(readFileSync(join(folder, "result.json"), "utf8"));
  expect(result).toMatchObject({
    redacted: true,
    checker: { kind: "answers" },
    manifest: { profile: "field", bank: { public: bank } },
    overall: { n: 150 },
  });
  expect(result.overall.right).toBeGreaterThanOrEqual(145);
});
