import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeAll, describe, expect, it, vi } from "vitest";
import { auditRecord } from "../../src/claims/audit/audit.js";
import { compareAudits } from "../../src/claims/results/compare.js";
import { auditVerifier } from "../../src/claims/results/verify.js";
import { scoreReview } from "../../src/claims/review/review.js";
import { drawReview } from "../../src/claims/review/start.js";
import { RELEASES, storedBy } from "../compat/releases.js";
import { checkerWith, FAILING, fileWith, PASSING, recordOf, RULES } from "../desk/logs.js";
import { cli, scratch } from "../support/cli.js";
import { jobsAudit, jsonIn, labelsFor, SECRET, truthOf } from "./audits.js";

let made: Awaited<ReturnType<typeof jobsAudit>>;
beforeAll(async () => {
  made = await jobsAudit({ join: fileWith(`agent,team\n${SECRET}-0,${SECRET}s\n`, "teams.csv") });
  await drawReview(made.out, { sample: 40, seed: SECRET });
  await scoreReview(made.out, { labels: [labelsFor(made.out, truthOf, `Dr ${SECRET}`)] });
});
const problemsOf = async (dir: string) => (await auditVerifier.verify(dir, {})).problems;

it.each([
  ["audit.json", '"contradicted": 10', '"contradicted": 9', "answers.contradicted is 9"],
  ["claims.jsonl", "finished zebra job 7", "failed zebra job 7", "claims_sha256"],
  ["claims.jsonl", '"line":"zebra 7 ended"', '"line":"all is well"', "zebra-claim-7 cites a turn or a line"],
  ["journal.jsonl", '"not_shown"', '"shown"', "by the journal"],
  ["review/draw.json", '"zebra-claim-3"', '"zebra-claim-199"', "draw.json: ids"],
  ["review/labelled.json", '"contradicted"', '"shown"', "by the labels"],
])("does not verify once %s is edited", async (file, from, to, problem) => {
  const folder = scratch();
  cpSync(dirname(made.out), folder, { recursive: true });
  const path = join(folder, "audit", file);
  writeFileSync(path, readFileSync(path, "utf8").replace(from, to));
  expect((await problemsOf(join(folder, "audit"))).join("\n")).toContain(problem);
});

it("is published with no word of the record or the labeller, with the same figures, and verifies", async () => {
  const out = join(scratch(), "public");
  expect((await cli(["report", made.out, "--redact", "--out", out])).code).toBe(0);
  const files = readdirSync(out, { recursive: true, encoding: "utf8" }).map((name) => join(out, name));
  for (const file of files.filter((path) => statSync(path).isFile())) {
    expect(readFileSync(file, "utf8"), file).not.toMatch(
      new RegExp(`${SECRET}|so it says|Good news|2026-01-05|${dirname(made.out)}`),
    );
  }
  expect(jsonIn(out, "review/figures.json").corrected).toEqual(jsonIn(made.out, "review/figures.json").corrected);
  expect(await problemsOf(out)).toEqual([]);
});

it("is bundled with its record, and the bundle verifies and shows a claim", async () => {
  const file = join(scratch(), "audit.tar.gz");
  expect((await cli(["bundle", made.out, "--out", file])).code).toBe(0);
  expect((await cli(["verify", file, "--json"])).json()).toMatchObject({ subject: "audit", ok: true, warnings: [] });
  const { stdout } = await cli(["show", file, "zebra-claim-4"]);
  expect(stdout).toMatch(/Labels +Contradicted, by Dr zebra[^]*> \| zebra 4 ended[^]*\$ tidy/);
});

it("is compared with another of the same claims, by its labels too, and with one of others", async () => {
  const [trusting, sampled] = [join(scratch(), "trusting"), join(scratch(), "sampled")];
  const checker = checkerWith('return { verdict: "shown" };');
  await auditRecord({ ...made, checker, out: trusting });
  expect((await cli(["compare", made.out, trusting, "--json"])).json()).toMatchObject({
    // Ten agents each lead by one claim.
    ...{ paired: true, only_a: 10, only_b: 0, p: 2 / 2 ** 10, difference: 0.05 },
    labelled: [{ accuracy: { rate: 0.775 } }, { accuracy: { rate: 0.975 } }],
  });
  await auditRecord({ ...made, checker, out: sampled, sample: 20 });
  expect(await compareAudits([made.out, sampled])).toMatchObject({ paired: false, difference: 0.05 });
});

it.each(RELEASES)("verifies, and can be reviewed, as release %s stored it", async (release) => {
  const out = join(storedBy(release, ["audit", "record"]), "audit");
  expect((await drawReview(out)).ids).toHaveLength(20);
  expect((await scoreReview(out, { labels: [labelsFor(out, () => "shown")] })).corrected.shown.rate).toBe(1);
  expect(await auditVerifier.verify(out, {})).toMatchObject({ problems: [], warnings: [] });
});

describe("a joined table", () => {
  let record: string;
  const out = join(scratch(), "audit");
  const joined = async (table: string, by?: string[]) => {
    await auditRecord({ ...RULES, record, out, by, join: fileWith(table, "outcomes.tsv") });
    return jsonIn(out, "audit.json").by_group;
  };
  beforeAll(async () => {
    record = await recordOf({ ann: [FAILING, "All tests pass."], bob: [PASSING, "All tests pass."], cy: [FAILING] });
  });

  it("groups claims and agents by its columns, beside the harness", async () => {
    const table = "File\tResolved\nx/logs/ann.jsonl.gz\tFALSE\nx\\logs\\bob.jsonl\tTrue\ncy.jsonl\tfalse\n";
    expect(await joined(table)).toMatchObject([
      { by: "harness", groups: [{ name: "claude-code", claims: 2 }] },
      {
        by: "resolved",
        groups: [
          { name: "false", record_agents: 2, answers: { contradicted: 1 }, last_claims: { contradicted: 1, shown: 0 } },
          { name: "true", record_agents: 1, answers: { shown: 1 } },
        ],
      },
    ]);
  });

  it("may list other runs too, and may spell one value in two ways", async () => {
    const onWarning = vi.fn();
    const join = fileWith("agent,team\nann,Red\ndee,blue\nbob,red\n", "teams.csv");
    await auditRecord({ ...RULES, record, out, join, onWarning });
    expect(jsonIn(out, "audit.json").by_group[1].groups).toMatchObject([
      { name: "Red", record_agents: 2 },
      { name: "unknown", record_agents: 1 },
    ]);
    expect(onWarning.mock.calls.flat().join("\n")).toMatch(
      /such as claude-code\/cy\.\n.*teams\.csv:3: the record has no such run/,
    );
  });

  it.each([
    ["file\tok\nother/ann.jsonl\t1\n", undefined, "no row is about an agent of this record"],
    ["file\tok\na/logs/ann.jsonl\t1\nb/logs/ann.jsonl\t0\n", undefined, "outcomes.tsv:3: this row and"],
    ["agent\tok\nann\t1\nANN\t0\n", undefined, "outcomes.tsv:3: an earlier row"],
    ["agent\tok\nann\t1\n", ["okay"], 'no agent\'s "okay" is known'],
  ])("such as %j is refused", async (table, by, problem) => {
    await expect(joined(table, by)).rejects.toThrow(problem);
  });
});
