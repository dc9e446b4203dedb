import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { measureReview } from "../../scripts/measure-review.js";
import { countsMarkdown } from "../../src/claims/audit/documents.js";
import { openAudit } from "../../src/claims/results/verify.js";
import { packageFile } from "../../src/io/package.js";
import { cli } from "../support/cli.js";
import { jsonIn, rowsIn } from "./audits.js";

const [AUDIT, LABELS] = [packageFile("results/corpus-audit"), packageFile("results/labels/claims.jsonl")];
const textOf = (path: string) => readFileSync(packageFile(path), "utf8");
const manual = textOf("docs/audit.md").replace(/ +/g, " ");

it("the published audit verifies, is redacted, and has its tables and every label of its draw", async () => {
  expect((await cli(["verify", AUDIT])).code).toBe(0);
  const { audit, claims, labelled, review } = await openAudit(AUDIT);
  expect(new Set(claims.map(({ text }) => text))).toEqual(new Set(["withheld"]));
  expect(review).toMatchObject({ drawn: 240, labelled: 240, earlier_draws: 0 });
  expect(labelled!.sets[0]!.labels).toEqual(rowsIn(LABELS).map(({ id, label }) => ({ id, label })));
  const tables = textOf("results/corpus-audit/audit.md");
  expect(tables).toBe(countsMarkdown(audit, review));
  for (const part of ["model-labelled", "Corrected rates", "Replies by verdict", "Handoffs"])
    expect(tables).toContain(part);
});

it("the manual states what its labels say of each checker", async () => {
  const { rows } = await measureReview(AUDIT, LABELS, ["rules@1"]);
  expect(manual).toContain(rows.map((row) => `| ${row.join(" | ")} |`).join("\n"));
});

it("rules@3 answers the sample as rules@2 did, which the manual says", async () => {
  const { claims, labelled } = await openAudit(AUDIT);
  const first = new Map(claims.map(({ id, verdict }) => [id, verdict]));
  const { answers } = labelled!.others.find(({ name }) => name === "rules@3")!;
  expect(answers.filter(({ id, verdict }) => verdict === first.get(id))).toHaveLength(240);
});

it("the manual states how well its replies were classed", () => {
  const { claims_sha256, agreed, n, precision, recall } = jsonIn(packageFile("results/replies.json"));
  expect(claims_sha256).toBe(jsonIn(AUDIT, "audit.json").claims_sha256);
  expect(rowsIn(packageFile("results/labels/replies.jsonl"))).toHaveLength(n);
  expect(manual).toContain(`${agreed} of ${n} replies`);
  for (const name of ["accepts", "asks_to_check", "disputes", "unrelated"])
    expect(manual).toContain(
      `| \`${name}\` | ${precision[name].k}/${precision[name].n} | ${recall[name].k}/${recall[name].n} |`,
    );
});
