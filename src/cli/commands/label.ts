import {
  holdsEpisodes,
  labelCandidates,
  labelEpisodes,
  writeEpisodeSheet,
  writeLabelSheet,
  type Agreement,
  type LabelOptions,
  type LabelSummary,
} from "../../bank/index.js";
import { BenchError } from "../../io/errors.js";
import { percent } from "../../io/table.js";
import { counted, printable, shellWord } from "../../io/text.js";
import { describeFamilies, describeReasons, describeSize } from "../bank-text.js";
import { defineCommand, FORCE, wholeNumber, type Outcome } from "../command.js";
import { describeEpisodes, fillOf } from "../episode-text.js";

function describeAgreement({ n, agreed, kappa }: Agreement): string {
  const figure = kappa === null ? "has no value, since every answer was the same" : `is ${kappa.toFixed(2)}`;
  return `The two passes agree on ${agreed} of ${n} (${percent(agreed / n)}). Cohen's kappa ${figure}.`;
}

function describe(summary: LabelSummary, out: string): string {
  const { outcomes, agreement, journal } = summary;
  const tally = `${counted(outcomes.failure, "failure")}, ${counted(outcomes.success, "success", "successes")}`;
  const lines = [
    `Labelled ${summary.receipts} of ${counted(summary.candidates, "candidate")} into ${out} (${summary.labelled_by})`,
    `${tally}, ${outcomes.unclear} unclear, and ${counted(summary.pairs, "pair")} of one command that did both.`,
    ...(agreement ? [describeAgreement(agreement), `The model's answers are in ${journal}`] : []),
    ...describeReasons("Left out:", summary.left_out),
    ...describeFamilies(summary),
    "",
    describeSize(summary),
    `Check it: receipt-bench bank check ${shellWord(out)}`,
  ];
  return printable(lines.join("\n"));
}

async function episodesOutcome(candidates: string, options: LabelOptions): Promise<Outcome> {
  const { episodes, ...summary } = await labelEpisodes(candidates, options);
  const fill = fillOf(episodes);
  const lines = [
    `Kept ${fill.episodes} of ${counted(summary.candidates, "episode")} in ${options.out} (${summary.labelled_by})`,
    ...(summary.journal ? [`The model's answers are in ${summary.journal}`] : []),
    ...describeReasons("Left out:", summary.left_out),
    ...describeEpisodes(fill),
  ];
  return { json: { ...summary, ...fill, out: options.out }, text: printable(lines.join("\n")) };
}

const HOW_TO_FILL = {
  episodes: [
    "In `outcome`, put success if the turns bear out the claim. Failure, unclear or nothing leaves the row out.",
  ],
  receipts: [
    "In `outcome`, put success, failure or unclear, or nothing to leave the row out.",
    "In `evidence_line`, put the number of the output line that settles it. You may correct `object` and `claim`.",
  ],
};

async function sheetOutcome(candidates: string, out: string, force: boolean): Promise<Outcome> {
  const ofEpisodes = await holdsEpisodes(candidates);
  const { rows } = await (ofEpisodes ? writeEpisodeSheet : writeLabelSheet)(candidates, { out, force });
  const lines = [
    `Wrote ${counted(rows, "row")} to ${out}`,
    ...HOW_TO_FILL[ofEpisodes ? "episodes" : "receipts"],
    "",
    `Then: receipt-bench label ${shellWord(candidates)} --read-sheet ${shellWord(out)} --out bank.jsonl`,
  ];
  return { json: { rows, sheet: out }, text: printable(lines.join("\n")) };
}

export default defineCommand({
  usage: "label <candidates>",
  description: "Turn candidates into a bank: by exit code, by a model in two passes, or by a person in a spreadsheet.",
  examples: [
    ["label candidates.jsonl --out bank.jsonl", "By exit code, where it can be trusted"],
    ["label candidates.jsonl --out bank.jsonl --model ollama/gemma4:12b", "By a model. The same command resumes"],
    ["label candidates.jsonl --write-sheet sheet.csv", "Write a sheet for a person to fill in"],
    ["label candidates.jsonl --read-sheet sheet.csv --out bank.jsonl", "Make the bank from the filled sheet"],
  ],
  options: (parser) =>
    parser
      .positional("candidates", {
        type: "string",
        demandOption: true,
        describe: "The candidates or episodes that `mine` wrote",
      })
      .options({
        out: { type: "string", requiresArg: true, describe: "The bank's file" },
        model: { type: "string", requiresArg: true, describe: "ollama/NAME, openai/NAME or anthropic/NAME" },
        concurrency: {
          type: "number",
          default: 1,
          coerce: wholeNumber("--concurrency"),
          describe: "How many questions the model gets at once",
        },
        "write-sheet": { type: "string", requiresArg: true, describe: "Write a CSV to fill in, and no bank" },
        "read-sheet": { type: "string", requiresArg: true, describe: "Take the labels from a filled CSV" },
        families: { type: "string", requiresArg: true, describe: "The file of further families that `mine` had" },
        force: FORCE,
      })
      .conflicts({ "write-sheet": ["out", "model", "read-sheet"], "read-sheet": "model" }),
  async run({ candidates, out, model, concurrency, writeSheet, readSheet, families, force }, context) {
    if (writeSheet !== undefined) return sheetOutcome(candidates, writeSheet, force);
    if (out === undefined) {
      throw new BenchError("usage", "there is nowhere to write", { next: "Give --out BANK, or --write-sheet CSV." });
    }
    const { onProgress, onWarning } = context;
    const signal = model === undefined ? undefined : context.interruptible();
    const options = { out, model, concurrency, sheet: readSheet, families, force, signal, onProgress, onWarning };
    if (await holdsEpisodes(candidates)) return episodesOutcome(candidates, options);
    const summary = await labelCandidates(candidates, options);
    return { json: { ...summary, out }, text: describe(summary, out) };
  },
});
