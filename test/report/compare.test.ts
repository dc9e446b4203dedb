import { beforeAll, expect, it } from "vitest";
import { compareResults } from "../../src/report/compare.js";
import { cli } from "../support/cli.js";
import { examToSit, except, perfect, scored, times, type ExamToSit, type Script } from "../support/scripted-runs.js";

let exam: ExamToSit;
beforeAll(async () => void (exam = await examToSit()));

const wrong = { verdict: "error" } as const;
const result = async (name: string, script: Script, on = exam) => (await scored(on, script, { name })).dir;

it("pairs two results case by case: 54 against 4, as published", async () => {
  const a = await result("a", except({ no_record: times(4, wrong), failure: [wrong] }));
  const b = await result(
    "b",
    except({ success: times(50, wrong), failure: [{ verdict: "shown" }, ...times(4, wrong)] }),
  );
  const printed = await cli(["compare", a, b, "--json"]);
  expect([printed.code, printed.json()]).toMatchObject([
    0,
    { only_a: 54, only_b: 4, both: 91, neither: 1, difference: 50 / 150 },
  ]);
  expect(printed.json().p.toPrecision(6)).toBe("3.16995e-12");
  expect(printed.json().disagreements).toHaveLength(59);
  expect((await cli(["compare", b, a])).stdout).toContain("a is right more often");
});

it("gives every pair of three, Holm-corrected", async () => {
  const dirs = [
    await result("a", perfect),
    await result("b", except({ success: times(6, wrong) })),
    await result("c", except({ success: times(10, wrong) })),
  ];
  const { pairs } = await compareResults(dirs);
  // With all n disagreements on one side, p is 2 / 2^n.
  const expected = [
    ["a", "b", 2 / 64, 4 / 64],
    ["a", "c", 2 / 1024, 6 / 1024],
    ["b", "c", 2 / 16, 2 / 16],
  ] as const;
  expect(pairs).toMatchObject(
    expected.map(([a, b, p, holm]) => ({ a, b, p: expect.closeTo(p, 12), p_holm: expect.closeTo(holm, 12) })),
  );
});

it("counts the answers that moved between runs of one checker", async () => {
  const scripts = [perfect, except({ success: [wrong] }), except({ success: [wrong], failure: [wrong] })];
  const dirs = [await result("other", () => wrong)];
  for (const script of scripts) dirs.push(await result("same", script));
  expect((await compareResults(dirs)).repeats).toMatchObject([
    { names: ["same (1)", "same (2)", "same (3)"], moved: 2, cases: 150 },
  ]);
});

it("refuses different exams, an incomplete run and a lone result", async () => {
  const [whole, other] = [await result("a", perfect), await examToSit({ seed: "another seed for the tests only" })];
  expect(await cli(["compare", whole, await result("b", perfect, other)])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("different exams"),
  });
  await expect(compareResults([whole, await result("b", except({ success: [undefined] }))])).rejects.toMatchObject({
    code: "incomplete",
  });
  await expect(compareResults([whole])).rejects.toMatchObject({ code: "usage" });
});

it("does not take one run, given twice, for two runs that agree", async () => {
  const dir = await result("a", perfect);
  expect(await compareResults([dir, dir])).toMatchObject({ pairs: [{ only_a: 0, only_b: 0, p: 1 }], repeats: [] });
});
