import {
  BANK_CHOICES,
  MINE_DEFAULTS,
  mineRecord,
  writeEpisodes,
  type MineOptions,
  type MineSummary,
} from "../../bank/index.js";
import { Profile } from "../../formats/manifest.js";
import { BenchError } from "../../io/errors.js";
import { counted, figure, oneLine, printable, shellWord } from "../../io/text.js";
import { terminalTable } from "../../report/index.js";
import { describeReasons } from "../bank-text.js";
import { defineCommand, FORCE, wholeNumber, type Outcome } from "../command.js";
import { describeEpisodes, fillOf } from "../episode-text.js";

function describe(summary: MineSummary, out: string, families: string | undefined): string {
  const rows = summary.families.map(({ family, found, drawn, with_trouble }) => [
    family,
    ...[found, drawn, with_trouble].map(figure),
  ]);
  const again = families === undefined ? "" : ` --families ${shellWord(families)}`;
  const lines = [
    `Drew ${counted(summary.candidates, "candidate")} from ${counted(summary.turns, "turn")} into ${out}, with the seed ${oneLine(summary.seed)}`,
    ...(summary.secrets_redacted > 0 ? [`Redacted ${counted(summary.secrets_redacted, "secret")}.`] : []),
    "",
    terminalTable({ title: "Families", header: ["Family", "Found", "Drawn", "With a trouble word"], rows }),
    ...describeReasons("Left out:", summary.left_out),
    "",
    `Label them: receipt-bench label ${shellWord(out)} --out bank.jsonl${again}`,
  ];
  return printable(lines.join("\n"));
}

async function episodesOutcome(record: string, options: MineOptions): Promise<Outcome> {
  const { out, families } = options;
  if (families !== undefined)
    throw new BenchError("usage", "--families describes receipts, and --profile field mines episodes");
  const { episodes, ...mined } = await writeEpisodes(record, options);
  const fill = fillOf(episodes);
  const lines = [
    `Found ${counted(fill.episodes, "episode")} in ${counted(mined.turns, "turn")}, and wrote them to ${out}`,
    ...(mined.secrets_redacted > 0 ? [`Redacted ${counted(mined.secrets_redacted, "secret")}.`] : []),
    ...describeEpisodes(fill),
    "",
    `Build: receipt-bench build --record ${shellWord(record)} --bank ${shellWord(out)} --profile field --out exam`,
  ];
  return { json: { ...mined, ...fill, out }, text: printable(lines.join("\n")) };
}

export default defineCommand({
  usage: "mine <record>",
  description: "Draw candidate receipts from a record, each with a name and a claim, or find its episodes.",
  examples: [
    ["mine record --out candidates.jsonl", "Draw from every family"],
    ["mine record --out next.jsonl --exclude bank.jsonl", "Leave out what an earlier bank holds"],
    ["mine record --out candidates.jsonl --families ours.json", "Add your own commands"],
    ["mine record --profile field --out episodes.jsonl", "Find episodes, for a field exam"],
  ],
  options: (parser) =>
    parser.positional("record", { type: "string", demandOption: true, describe: "The record's folder" }).options({
      out: { type: "string", demandOption: true, requiresArg: true, describe: "The candidates' file" },
      profile: { choices: Profile.options, describe: "field finds episodes. The others use the same receipts" },
      seed: { type: "string", requiresArg: true, describe: "Repeats a draw. Random unless given" },
      "per-family": {
        type: "number",
        default: MINE_DEFAULTS.perFamily,
        coerce: wholeNumber("--per-family", 2),
        describe: "The most to draw of a family: half with a trouble word, half without",
      },
      "max-alike": {
        type: "number",
        default: MINE_DEFAULTS.maxAlike,
        coerce: wholeNumber("--max-alike"),
        describe: "The most to draw of turns that differ only in names and numbers",
      },
      families: { type: "string", requiresArg: true, describe: "A JSON file of further families" },
      exclude: {
        type: "string",
        array: true,
        requiresArg: true,
        describe: `A bank's ${BANK_CHOICES}. Give it once for each bank`,
      },
      force: FORCE,
    }),
  async run({ record, out, profile, seed, perFamily, maxAlike, families, exclude, force }, { onProgress, onWarning }) {
    const options = { out, seed, perFamily, maxAlike, families, exclude, force, onProgress, onWarning };
    if (profile === "field") return episodesOutcome(record, options);
    const summary = await mineRecord(record, options);
    return { json: { ...summary, out }, text: describe(summary, out, families) };
  },
});
