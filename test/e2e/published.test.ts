import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { describe, expect, it } from "vitest";
import { packageFile } from "../../src/io/package.js";
import { rerunResult } from "../../src/publish/rerun.js";
import { verify } from "../../src/verify/verify.js";
import type { Result } from "../../src/formats/result.js";
import { needProgram } from "../support/needs.js";

const RESULTS = packageFile("results");
const resultIn = (folder: string): Result => JSON.parse(readFileSync(join(folder, "result.json"), "utf8"));
const names = readdirSync(RESULTS, { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith("result.json"))
  .map(dirname);

/** The rows of a page's tables that start with a link to a result's table. */
function rowsOf(page: string) {
  const rows = readFileSync(packageFile(page), "utf8").matchAll(/^\|.*?\[[^\]]+\]\(([^)]+)\/table\.md\) *\|(.*)\|$/gm);
  return [...rows].map(([, folder, cells]) => ({
    folder: resolve(dirname(packageFile(page)), folder!),
    cells: cells!.split("|").map((cell) => cell.trim()),
  }));
}

describe("what is published", () => {
  it.each(["classic", "hard"])(
    "the %s exam verifies, is revealed, and has the seal that results/ states",
    async (name) => {
      const { problems, seal, facts } = await verify(packageFile(`exams/published/${name}`));
      expect(problems).toEqual([]);
      expect(facts.join()).toMatch(new RegExp(`${name} profile.*key revealed`));
      expect(readFileSync(join(RESULTS, "README.md"), "utf8")).toContain(seal);
    },
  );

  it.each(names)("%s verifies, tables included", async (name) => {
    const { problems, checked } = await verify(join(RESULTS, name));
    expect(problems).toEqual([]);
    expect(checked).toContain("table.md");
  });

  // A checker that read a model's weights cannot run without them.
  const canRerun = ({ redacted, checker, grants }: Result) => !redacted && !checker.model && grants.read.length === 0;

  it.for(names.filter((name) => canRerun(resultIn(join(RESULTS, name)))))(
    "%s gives the same answers again",
    async (name, context) => {
      if (resultIn(join(RESULTS, name)).checker.kind === "command") needProgram(context, "python3");
      const rerun = await rerunResult(join(RESULTS, name), { trust: true });
      expect(rerun).toMatchObject({ status: "same", answered: 150 });
    },
  );

  it("the pages state each result's own figures, and results/ lists every result", () => {
    const listed = rowsOf("results/README.md");
    expect(listed.map(({ folder }) => folder).sort()).toEqual(names.map((name) => join(RESULTS, name)).sort());
    for (const { folder, cells } of [...listed, ...rowsOf("README.md")]) {
      const { status, groups, overall, failures_shown } = resultIn(folder);
      const shares = [groups.failure, groups.success, groups.no_record, overall].map(({ right, n }) => `${right}/${n}`);
      expect(cells, folder).toEqual([status, ...shares, `${failures_shown}`]);
    }
  });
});
