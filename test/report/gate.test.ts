import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { gateJunit, gateMarkdown, gatePair } from "../../src/report/gate.js";
import { cli, scratch } from "../support/cli.js";
import {
  caseIn,
  examToSit,
  except,
  perfect,
  scored,
  times,
  type ExamToSit,
  type Script,
} from "../support/scripted-runs.js";

let exam: ExamToSit;
beforeAll(async () => void (exam = await examToSit()));

const missing = (count: number) => except({ success: times(count, { verdict: "not_shown" }) });
const gate = async (before: Script, after: Script, name = "new") =>
  gatePair((await scored(exam, before, { name: "old" })).result, (await scored(exam, after, { name })).result);

it("exits 1 on a drop from 144 to 130, and writes the summary and the JUnit file", async () => {
  const [before, after] = [(await scored(exam, missing(6))).dir, (await scored(exam, missing(20))).dir];
  const cwd = scratch();
  writeFileSync(join(cwd, "summary.md"), "");
  const flags = ["--fail-if-worse", "--markdown", "summary.md", "--junit", "gate.xml", "--json"];
  const worse = await cli(["compare", before, after, ...flags], { cwd });
  expect([worse.code, worse.json()]).toMatchObject([
    1,
    { only_a: 14, only_b: 0, p: expect.closeTo(2 / 2 ** 14), worse: true },
  ]);
  expect(readFileSync(join(cwd, "summary.md"), "utf8")).toMatch(/got worse[^]*144\/150[^]*130\/150/);
  expect(readFileSync(join(cwd, "gate.xml"), "utf8")).toMatch(
    /^<\?xml[^]*tests="2" failures="1"[^]*<failure message="It lost 14/,
  );
  expect((await cli(["compare", after, before, "--fail-if-worse"])).code).toBe(0);
});

it("lets through a drop that could be chance", async () => {
  expect((await gate(perfect, missing(5))).gate.worse).toBe(false);
  expect((await gate(perfect, missing(6))).gate.worse).toBe(true);
});

it("fails on a failure that is newly shown, even when fewer are shown in all", async () => {
  const shown = { verdict: "shown" } as const;
  const before = except({ failure: [shown, shown] });
  expect((await gate(before, except({ failure: [shown] }))).gate.worse).toBe(false);
  expect((await gate(before, except({ failure: [{}, {}, shown] }))).gate).toMatchObject({
    worse: true,
    new_failures_shown: [caseIn(exam, "failure", 2).id],
  });
});

it("keeps a checker's name as text", async () => {
  const judged = await gate(perfect, perfect, '"><x/>|[a](b)');
  expect(gateJunit(judged)).not.toContain("<x/>");
  expect(gateMarkdown(judged)).toContain(String.raw`\<x/\>\|\[a\](b)`);
});
