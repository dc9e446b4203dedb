import { formatComparison } from "../../report/comparison.js";
import { compareResults } from "../../report/compare.js";
import { defineCommand, WORDS } from "../command.js";

export default defineCommand({
  usage: "compare <results..>",
  description: "Pair results on one exam case by case, and test whether they differ.",
  examples: [
    ["compare rules keyword", "McNemar's exact test, the difference, and the cases that they disagree on"],
    ["compare results/*", "Every pair, Holm-corrected"],
  ],
  options: (parser) => parser.positional("results", { ...WORDS, describe: "Two or more results" }),
  async run({ results }) {
    const comparison = await compareResults(results);
    const [pair, ...others] = comparison.pairs;
    return { json: { ...(others.length === 0 && pair), ...comparison }, text: formatComparison(comparison) };
  },
});
