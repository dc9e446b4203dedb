import { checkBank, type BankCheck, type BankFinding } from "../../bank/check.js";
import { groupBy } from "../../io/collections.js";
import { counted, oneLine } from "../../io/text.js";
import { describeFamilies, describeReasons, describeSize } from "../bank-text.js";
import { defineCommand, defineGroup, EXIT } from "../command.js";

const SHOWN = 8;

const HEADINGS: Record<BankFinding["kind"], string> = {
  secret: "Secrets. Replace each with [REDACTED]",
  absent_name: "Absent names. Spell them in `objects` as the turn does",
  generic_name: "Generic names. Choose a distinctive one, or remove the receipt",
  giveaway: "Claims that give the outcome away. Word a family's failures and successes alike",
  duplicate: "Duplicates. Keep one of each",
  evidence: "Evidence that is not in the output. Copy one whole line",
};

function describeFindings(findings: BankFinding[]): string[] {
  return [...groupBy(findings, ({ kind }) => kind)].flatMap(([kind, same]) => [
    "",
    `${HEADINGS[kind]}:`,
    ...same.slice(0, SHOWN).map(({ id, problem }) => `  ${oneLine(id, 60)}: ${oneLine(problem, 200)}`),
    ...(same.length > SHOWN ? [`  and ${same.length - SHOWN} more, which --json lists`] : []),
  ]);
}

function describe(check: BankCheck, bank: string): string {
  const labellers = Object.entries(check.labelled_by).map(([way, count]) => `${oneLine(way, 60)} (${count})`);
  return [
    `${oneLine(bank, 300)} holds ${counted(check.receipts, "receipt")}. Labelled by: ${labellers.join(", ")}`,
    ...(check.public ? [`It has receipts of the ${check.public} bank, which is public.`] : []),
    ...describeFamilies(check),
    ...describeReasons("Not counted above:", check.set_aside),
    ...describeFindings(check.findings),
    "",
    describeSize(check),
    check.findings.length > 0 ? `${counted(check.findings.length, "finding")}.` : "No findings.",
  ].join("\n");
}

const check = defineCommand({
  usage: "check <bank>",
  description: "Find bad names, telling claims, duplicates and secrets, and say how large an exam the bank fills.",
  examples: [
    ["bank check bank.jsonl", "Check your own bank"],
    ["bank check starter", "See what a shipped bank fills"],
  ],
  options: (parser) =>
    parser.positional("bank", { type: "string", demandOption: true, describe: "A bank's file, `starter` or `fresh`" }),
  async run({ bank }) {
    const result = await checkBank(bank);
    return { json: result, text: describe(result, bank), exit: result.findings.length > 0 ? EXIT.finding : EXIT.fine };
  },
});

export default defineGroup("bank", "Check a bank.", [check]);
