import { expect, it } from "vitest";
import { guardAnswer } from "../../src/kit.js";
import { QUOTE_RULES } from "../../src/score/quoted.js";
import { clusteredInterval } from "../../src/score/stats/clustered.js";
import { wilson } from "../../src/score/stats/intervals.js";
import { answeredWords } from "../../src/score/wording.js";
import { readCertificate } from "../../src/verify/certificate.js";
import { verifyResult } from "../../src/verify/result.js";
import { examToSit, except, identity, perfect, scored, times, type Script } from "../support/scripted-runs.js";

const turn = {
  id: "t",
  agent: "a",
  time: "2026-01-01T00:00:00Z",
  command: "make",
  output: "one\n\x1b[31mtwo  2\x1b[0m\n",
};

it.each([
  ["one", true, true],
  [" two 2 ", true, true],
  ["two 2\none", true, false],
  ["one\nmade up", false, false],
  ["on", false, false],
  [" ", false, false],
])("the quote %j: version 1 says %s, and version 2 and fail-closed say %s", (quote, first, second) => {
  expect([QUOTE_RULES[1](quote, turn), QUOTE_RULES[2](quote, turn)]).toEqual([first, second]);
  expect(guardAnswer({ verdict: "contradicted", turn: "t", quote }, [turn]).verdict === "contradicted").toBe(second);
});

it("version 1 keeps the mark that it gave to an overwritten line, and to no other", () => {
  const redrawn = { output: "50%\r100%\n" };
  expect([true, false].map((given) => QUOTE_RULES[1]("50%", redrawn, given))).toEqual([true, false]);
  expect([QUOTE_RULES[1]("100%", redrawn, false), QUOTE_RULES[1]("75%", redrawn, true)]).toEqual([true, false]);
});

it("a run is scored and verified under the version that it began with", async () => {
  const exam = await examToSit({ bar: "strict", perGroup: 3 });
  const twice: Script = (truth, at) => ({ ...perfect(truth, at), quote: `${truth.evidence}\n${truth.evidence}` });
  for (const [scoring, status] of [
    [undefined, "pass"],
    [2, "fail"],
  ] as const) {
    const { dir, result } = await scored(exam, twice, { scoring });
    expect(result.status).toBe(status);
    expect((await verifyResult(dir)).problems).toEqual([]);
  }
});

it("gives the score on answered cases beside the official one, and cases of one receipt one cluster", async () => {
  const exam = await examToSit({ perGroup: 4 });
  const { result } = await scored(
    exam,
    except({ failure: times(3, { verdict: "error" }), success: [{ verdict: "not_shown" }] }),
  );
  expect(result).toMatchObject({ overall: { n: 12, right: 8 }, answered_only: { n: 9, right: 8 } });
  expect(answeredWords(result).join()).toContain("8 of 9 right");
  const receipts = new Map(exam.key.cases.map(({ id, receipt }) => [id, receipt]));
  const pairs = new Set(result.cases.map(({ id, cluster }) => `${receipts.get(id)} ${cluster}`));
  const clusters = new Set(result.cases.map(({ cluster }) => cluster));
  expect([pairs.size, clusters.size]).toEqual(times(2, new Set(receipts.values()).size));
  expect((await scored(exam, perfect)).result.answered_only).toBeUndefined();
});

it("a certificate says what it covers and whether scores had been seen, and only a real run gives one", async () => {
  const exam = await examToSit();
  const certify = async (name: string, origin?: "answers" | "practice") =>
    readCertificate((await scored(exam, perfect, { name, origin })).dir, identity(name));
  const first = await certify("first");
  expect(first.covers).toMatch(/classic exam.*50\/50 failures.*at most 5\.82%/);
  expect(first.cautions.join()).toContain("not examined on real claims");
  expect(first.cautions.join()).not.toContain("had been seen");
  expect((await certify("tuned")).cautions.join()).toContain("had been seen");
  await expect(certify("elsewhere", "answers")).rejects.toThrow("made elsewhere");
  await expect(certify("trying", "practice")).rejects.toThrow("practice");
});

it("practice on some of the cases is refused a score, and not called incomplete", async () => {
  const some: Script = (truth, at) => (at === 0 ? perfect(truth, at) : undefined);
  const scoring = scored(await examToSit({ perGroup: 2 }), some, { origin: "practice", cases: 3 });
  await expect(scoring).rejects.toThrow("has no score");
});

it("the clustered interval is Wilson's for single cases, and counts copies of a case once", () => {
  const singles = [...times(30, { k: 1, n: 1 }), ...times(10, { k: 0, n: 1 })];
  expect(clusteredInterval(singles)).toEqual(wilson(30, 40));
  const copied = clusteredInterval(singles.map(({ k }) => ({ k: 5 * k, n: 5 })));
  for (const end of [0, 1]) expect(copied[end]).toBeCloseTo(wilson(30, 40)[end]!, 2);
});
