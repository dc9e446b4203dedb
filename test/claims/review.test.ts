import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse } from "csv-parse/sync";
import { beforeAll, describe, expect, it } from "vitest";
import { auditRecord } from "../../src/claims/audit/audit.js";
import { allot, drawClaims } from "../../src/claims/review/draw.js";
import { scoreReview } from "../../src/claims/review/review.js";
import { drawReview } from "../../src/claims/review/start.js";
import { checkerWith, fileWith, jsonLines } from "../desk/logs.js";
import { cli, scratch } from "../support/cli.js";
import { scriptedModel } from "../support/scripted-model.js";
import { jobOf, jobsAudit, jsonIn, labelsFor, rowsIn, truthOf } from "./audits.js";

let made: Awaited<ReturnType<typeof jobsAudit>>;
beforeAll(async () => {
  made = await jobsAudit();
  await drawReview(made.out, { sample: 40 });
});

/** A copy of the audit, with its draw of 40, and its record beside it. */
function drawn() {
  const folder = scratch();
  cpSync(dirname(made.out), folder, { recursive: true });
  return join(folder, "audit");
}
const score = (out: string, ...labels: string[]) => scoreReview(out, { labels });

describe("the draw", () => {
  it("takes every rare contradiction, and tells the labeller nothing of any verdict", () => {
    const { strata } = jsonIn(made.out, "review/draw.json");
    // The other 30 go by the square roots of 40 and 150.
    expect(strata).toMatchObject({ contradicted: { drawn: 10 }, not_shown: { drawn: 10 }, shown: { drawn: 20 } });
    const sample = rowsIn(made.out, "review/sample.jsonl");
    expect(Object.keys(sample[0])).toEqual(["id", "agent", "time", "text", "context"]);
    expect(sample.slice(0, 10).every(({ text }) => jobOf(text) < 10)).toBe(false);
    for (const name of ["review.html", "sheet.csv"]) {
      expect(readFileSync(join(made.out, "review", name), "utf8")).not.toMatch(
        /so it says|no such thing|"verdict"|"cited":/,
      );
    }
  });

  it("gives each claim of a verdict the same chance, and each verdict a place", () => {
    const claims = Array.from({ length: 10 }, (_, at) => ({ id: `c${at}`, verdict: "shown" as const }));
    const ids = Array.from({ length: 500 }, (_, seed) => drawClaims(claims, [3], `${seed}`).ids).flat();
    // 150 are expected, with a standard deviation of 10.2.
    for (const { id } of claims) expect(Math.abs(ids.filter((one) => one === id).length - 150)).toBeLessThan(41);
    const sizes = new Map([
      ["shown", 9000],
      ["contradicted", 500],
      ["error", 1],
    ] as const);
    expect([...allot(sizes, 3).values()]).toEqual([1, 0, 1, 1]);
    expect(allot(sizes, 150).get("contradicted")).toBe(50);
  });

  it("grows without losing a claim or a filled sheet, and is replaced only by force, on the record", async () => {
    const out = drawn();
    const { ids } = jsonIn(out, "review/draw.json");
    writeFileSync(join(out, "review/sheet.csv"), "an hour's work");
    const larger = await drawReview(out, { sample: 50 });
    expect(larger.ids.slice(0, 40)).toEqual(ids);
    expect(parse(readFileSync(larger.sheet), { bom: true, columns: true })).toHaveLength(10);
    await expect(drawReview(out, { seed: "other" })).rejects.toMatchObject({ code: "exists" });
    const { set_aside } = await drawReview(out, { seed: "other", sample: 20, force: true });
    expect(readFileSync(join(set_aside!, "sheet.csv"), "utf8")).toBe("an hour's work");
    expect((await score(out, labelsFor(out))).earlier_draws).toBe(1);
  });
});

describe("labels", () => {
  it("correct the rates by each verdict's weight, and reach the audit's page", async () => {
    const out = drawn();
    const run = await cli(["review", out, "--labels", labelsFor(out), "--json"]);
    const review = run.json();
    expect(review).toMatchObject({
      raw: { contradicted: { share: 0.05 } },
      corrected: { contradicted: { rate: 0.025 }, shown: { rate: 0.975 }, not_shown: { rate: 0 } },
      confusion: { contradicted: { contradicted: 5, shown: 5 }, not_shown: { shown: 10 }, shown: { shown: 20 } },
      precision: { contradicted: { rate: 0.5 }, not_shown: { rate: 0 } },
      recall: { contradicted: { rate: 1 }, shown: { rate: expect.closeTo(150 / 195, 9) } },
      accuracy: { rate: 0.775 },
    });
    // None of 20 allows 16.8% of the claims that were called shown, which are three quarters of all.
    expect(review.corrected.not_shown.interval[1]).toBeGreaterThan(0.75 * 0.168);
    expect(readFileSync(join(out, "audit.html"), "utf8")).toContain(
      "Corrected with 40 labels by Ada, 2.5% are contradicted",
    );
  });

  it("leave what is no claim out of the rates", async () => {
    const out = drawn();
    const review = await score(
      out,
      labelsFor(out, (text) => (jobOf(text) >= 10 && jobOf(text) < 50 ? "Not a claim" : truthOf(text))),
    );
    expect([review.not_a_claim.rate, review.corrected.contradicted.rate]).toEqual([0.2, 5 / 160]);
  });

  it("count for nothing outside the draw, and say so", async () => {
    const out = drawn();
    const ids = new Set(jsonIn(out, "review/draw.json").ids);
    const all = rowsIn(out, "claims.jsonl").map(({ id, text }) => ({
      id,
      label: ids.has(id) ? truthOf(text) : "contradicted",
    }));
    const { stdout } = await cli(["review", out, "--labels", fileWith(jsonLines(all))]);
    expect(stdout).toMatch(/2\.5% are contradicted[^]*Left out: 160 labels for claims outside the draw/);
  });

  it("that pass over the hard claims widen the interval, unlike labels that stop early", async () => {
    const out = drawn();
    const hard = rowsIn(out, "review/sample.jsonl")
      .flatMap(({ text }, at) => (jobOf(text) >= 50 ? at : []))
      .slice(0, 10);
    const passedOver = await score(
      out,
      labelsFor(out, truthOf, "Ada", (at) => !hard.includes(at)),
    );
    expect(passedOver).toMatchObject({ labelled: 30, skipped: 10 });
    // Had those 10 of 20 been false, so would half of the 150.
    expect(passedOver.corrected.contradicted.interval[1]).toBeGreaterThan(0.4);
    const stopped = await score(
      out,
      labelsFor(out, truthOf, "Ada", (at) => at < 30),
    );
    expect(stopped).toMatchObject({ skipped: 0, not_reached: 10 });
    expect(stopped.corrected.contradicted.interval[1]).toBeLessThan(0.3);
  });

  it("give no rate while a verdict has none", async () => {
    const out = drawn();
    expect(
      (
        await score(
          out,
          labelsFor(out, truthOf, "Ada", (at) => at === 0),
        )
      ).corrected.shown.rate,
    ).toBeNull();
  });

  it("of two labellers give agreement and the disagreements, and the first counts", async () => {
    const out = drawn();
    const review = await score(
      out,
      labelsFor(out),
      labelsFor(out, (text) => (jobOf(text) < 3 ? "contradicted" : "shown"), "Bo"),
    );
    // By chance they would agree on (5·3 + 35·37) / 40² of the claims.
    expect(review.agreement).toMatchObject([
      { a: "Ada", b: "Bo", n: 40, agreed: 38, kappa: expect.closeTo(210 / 290, 9) },
    ]);
    expect(review.agreement[0]!.disagreements.map(({ id }) => id).sort()).toEqual(["zebra-claim-3", "zebra-claim-4"]);
    expect(review.corrected.contradicted.rate).toBe(0.025);
  });

  it("are read from a sheet as a spreadsheet saves it", async () => {
    const out = drawn();
    const rows = rowsIn(out, "review/sample.jsonl").map(
      ({ id, text }, at) => `${id.toUpperCase()}; ${truthOf(text).toUpperCase()} ;${at === 0 ? "Ada" : ""}`,
    );
    const sheet = fileWith(`\ufeffMy labels\r\nID;Label;By\r\n${rows.reverse().join("\r\n")}\r\n;;\r\n`, "sheet.csv");
    expect(await score(out, sheet)).toEqual(await score(out, labelsFor(out)));
  });

  it.each([
    [[{ id: "zebra-claim-1", label: "true" }], 'labels:1: the label "true" is not'],
    [[{ label: "shown" }], "labels:1: the label has no id"],
    [
      [
        { id: "zebra-claim-1", label: "shown" },
        { id: "zebra-claim-1", label: "not shown" },
      ],
      "labels:2: an earlier row",
    ],
    [[{ id: "from-another-audit", label: "shown" }], "no label is for a drawn claim"],
    [[], "it holds no labels"],
  ])("such as %j are refused", async (rows, problem) => {
    await expect(score(made.out, fileWith(jsonLines(rows), "labels"))).rejects.toThrow(problem);
  });

  it("score another checker, which is asked only about the sample, and outlive a regrouping", async () => {
    const out = drawn();
    await score(out, labelsFor(out));
    const { others } = await scoreReview(out, { checker: checkerWith('return { verdict: "shown" };') });
    expect(others).toMatchObject([{ name: "mine", accuracy: { rate: 0.975 }, recall: { contradicted: { rate: 0 } } }]);
    expect(others[0]!.confusion.shown).toMatchObject({ shown: 35, contradicted: 5 });
    await auditRecord({ ...made, out, join: fileWith("agent,team\nzebra-0,red\n", "teams.csv") });
    expect(jsonIn(out, "review/figures.json")).toMatchObject({
      others,
      by_group: [{ name: "unknown" }, { name: "red" }],
    });
  });

  it("come from a model that sees no verdict, and that is asked nothing twice across an outage", async () => {
    const out = drawn();
    const { env, requests } = await scriptedModel(({ user, index }) =>
      index === 7 ? { status: 404 } : { reply: { reason: "I read it", label: truthOf(user) } },
    );
    const words = ["review", out, "--model", "ollama/scripted"];
    expect((await cli(words, { env })).code).toBe(3);
    expect((await cli(words, { env })).stdout).toContain(
      "40 labels by model:ollama/scripted (model-labelled), 2.5% are contradicted",
    );
    expect(requests).toHaveLength(41);
    expect(requests[0]!.user).toMatch(/\$ tidy[^]*Good news/);
    expect(requests.map(({ user }) => user).join()).not.toMatch(/so it says|no such thing/);
  });
});
