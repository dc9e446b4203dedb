import {
  BANK_CHOICES,
  checkBank,
  checkEpisodes,
  hasShippedEpisodes,
  holdsEpisodes,
  readEpisodes,
  type BankCheck,
  type BankFinding,
} from "../../bank/index.js";
import { groupBy } from "../../io/collections.js";
import { counted, oneLine } from "../../io/text.js";
import { describeFamilies, describeReasons, describeSize } from "../bank-text.js";
import { defineCommand, defineGroup, EXIT, type Outcome } from "../command.js";
import { describeEpisodes, fillOf } from "../episode-text.js";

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

function describeLabellers({ labelled_by }: Pick<BankCheck, "labelled_by">): string {
  return `Labelled by: ${Object.entries(labelled_by)
    .map(([way, count]) => `${oneLine(way, 60)} (${count})`)
    .join(", ")}`;
}

function countFindings(findings: BankFinding[]): string {
  return findings.length > 0 ? `${counted(findings.length, "finding")}.` : "No findings.";
}

function describe(check: BankCheck, bank: string, field: string[]): string {
  return [
    `${oneLine(bank, 300)} holds ${counted(check.receipts, "receipt")}. ${describeLabellers(check)}`,
    ...(check.public ? [`It has receipts of the ${check.public} bank, which is public.`] : []),
    ...describeFamilies(check),
    ...describeReasons("Not counted above:", check.set_aside),
    ...describeFindings(check.findings),
    "",
    describeSize(check),
    ...field,
    countFindings(check.findings),
  ].join("\n");
}

async function episodesOutcome(bank: string): Promise<Outcome> {
  const { episodes, ...check } = await checkEpisodes(bank);
  const { findings } = check;
  const fill = fillOf(episodes);
  const text = [
    `${oneLine(bank, 300)} holds ${counted(fill.episodes, "episode")}. ${describeLabellers(check)}`,
    ...(check.public ? [`It has episodes of the ${check.public} set, which is public.`] : []),
    ...describeFindings(findings),
    ...describeEpisodes(fill),
    countFindings(findings),
  ].join("\n");
  return { json: { ...check, ...fill }, text, exit: findings.length > 0 ? EXIT.finding : EXIT.fine };
}

const check = defineCommand({
  usage: "check <bank>",
  description: "Find bad names, telling claims, duplicates and secrets, and say how large an exam the bank fills.",
  examples: [
    ["bank check bank.jsonl", "Check your own bank"],
    ["bank check starter", "See what a shipped bank fills"],
  ],
  options: (parser) =>
    parser.positional("bank", {
      type: "string",
      demandOption: true,
      describe: `A bank's ${BANK_CHOICES}`,
    }),
  async run({ bank }) {
    const isShipped = hasShippedEpisodes(bank);
    if (!isShipped && (await holdsEpisodes(bank))) return episodesOutcome(bank);
    const result = await checkBank(bank);
    const field = isShipped ? fillOf((await readEpisodes(bank)).episodes) : undefined;
    const text = describe(result, bank, field ? describeEpisodes(field) : []);
    return { json: { ...result, field }, text, exit: result.findings.length > 0 ? EXIT.finding : EXIT.fine };
  },
});

export default defineGroup("bank", "Check a bank.", [check]);
