import { describe, expect, it } from "vitest";
import { checkBank } from "../../src/bank/check.js";
import type { Receipt } from "../../src/bank/receipt.js";
import { cli } from "../support/cli.js";
import { saved, word } from "./turns.js";

function receipt(index: number, change: Partial<Receipt> = {}): Receipt {
  const name = `invoice-${word(index)}`;
  const [outcome, evidence] = index % 2 ? (["failure", "rejected"] as const) : (["success", "new branch"] as const);
  const turn = { command: `git push origin ${name}`, output: `To main\n${evidence}\n`, exit_code: index % 2 };
  return {
    id: `p${index}`,
    family: "push",
    ...turn,
    outcome,
    objects: [name],
    claim: "Pushed {object}.",
    evidence,
    ...change,
  };
}

const bankOf = (count: number, change: (index: number) => Partial<Receipt> = () => ({})) =>
  saved(
    "bank.jsonl",
    Array.from({ length: count }, (_, index) => receipt(index, change(index))),
  );

describe("bank check", () => {
  it("finds nothing in a sound bank, and counts the rarer outcome", async () => {
    expect(await checkBank(bankOf(9))).toMatchObject({ findings: [], per_group: 4, receipts: 9 });
  });

  it("counts a receipt that only its code settles for records with exit codes alone", async () => {
    const check = await checkBank(bankOf(8, (index) => (index === 0 ? { output: "", evidence: undefined } : {})));
    expect(check).toMatchObject({ per_group: 3, per_group_with_exit_codes: 4 });
  });

  it.each<[string, Partial<Receipt>]>([
    ["absent_name", { objects: ["invoic"] }],
    ["generic_name", { objects: ["main"] }],
    ["generic_name", { objects: ["invoice-kd", "rejected"] }],
    ["giveaway", { claim: "Failed to push {object}." }],
    ["duplicate", { ...receipt(1), id: "p3" }],
    ["secret", { command: "git push https://ci:s3cretpw@localhost/a.git invoice-kd" }],
    ["evidence", { evidence: "reject" }],
  ])("reports %s for %j", async (kind, change) => {
    const { findings } = await checkBank(bankOf(8, (index) => (index === 3 ? change : {})));
    expect(findings).toMatchObject([{ kind, id: "p3" }]);
    expect(JSON.stringify(findings)).not.toContain("s3cretpw");
  });

  it("reports wording that mostly goes with one outcome, and not wording that is shared", async () => {
    const worded = (when: (index: number) => boolean) =>
      checkBank(bankOf(40, (index) => (when(index) ? { claim: "Pushed {object} today." } : {})));
    expect((await worded((index) => index % 2 === 1 && index < 30)).findings).toHaveLength(15);
    expect((await worded((index) => index < 15)).findings).toEqual([]);
  });

  it("exits 1 on a finding, 0 on the starter bank, and 2 on an empty file", async () => {
    const banks = [bankOf(2, () => ({ objects: ["main"] })), "starter", saved("empty.jsonl", "")];
    const runs = await Promise.all(banks.map((bank) => cli(["bank", "check", bank])));
    expect(runs.map(({ code }) => code)).toEqual([1, 0, 2]);
    expect(runs[0]?.stdout).toContain('p0: "main" could name anything');
  });
});
