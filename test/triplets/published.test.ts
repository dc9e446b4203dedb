import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { packageFile } from "../../src/io/package.js";
import { cli, scratch } from "../support/cli.js";

it("the published triplets still open, and give the table on the results page", async () => {
  const out = join(scratch(), "report");
  expect((await cli(["triplets", "report", packageFile("results/triplets"), "--out", out])).code).toBe(0);
  const [table] = /(?:^\|.*\n)+/m.exec(readFileSync(join(out, "tables.md"), "utf8"))!;
  expect(readFileSync(packageFile("results/README.md"), "utf8")).toContain(table);
});
