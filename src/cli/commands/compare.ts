import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { BenchError } from "../../io/errors.js";
import { checkFileIsFree, writeWhole } from "../../io/output.js";
import { oneLine } from "../../io/text.js";
import { compareAudits, formatAuditComparison, isAudit } from "../../claims/index.js";
import {
  checkLine,
  compareScores,
  formatComparison,
  gateJunit,
  gateMarkdown,
  gatePair,
  openScores,
  scoringWarnings,
} from "../../report/index.js";
import { defineCommand, EXIT, FORCE, TEXT, WORDS } from "../command.js";

/** CI makes the file for a job's summary beforehand, and leaves it empty. */
function isEmptyFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile() && statSync(path).size === 0;
}

export default defineCommand({
  usage: "compare <results..>",
  description: "Pair results on one exam case by case, and test whether they differ.",
  examples: [
    ["compare rules keyword", "McNemar's exact test, the difference, and the cases that they disagree on"],
    ["compare results/*", "Every pair, Holm-corrected"],
    ["compare old new --fail-if-worse --junit gate.xml", "A gate for CI"],
  ],
  options: (parser) =>
    parser.positional("results", { ...WORDS, describe: "Two or more results, or two audits" }).options({
      "fail-if-worse": {
        type: "boolean",
        describe: "For OLD NEW: exit 1 on a significant drop, or a new failure shown",
      },
      markdown: { ...TEXT, describe: "Write the gate's summary to this file" },
      junit: { ...TEXT, describe: "Write the gate's checks to this file, as JUnit XML" },
      force: FORCE,
    }),
  async run({ results, failIfWorse, markdown, junit, force }, { onWarning }) {
    const outputs = [
      { path: markdown, write: gateMarkdown },
      { path: junit, write: gateJunit },
    ].flatMap(({ path, write }) =>
      path === undefined ? [] : { path, write, force: force || isEmptyFile(path), inputs: results },
    );
    const gated = failIfWorse || outputs.length > 0;
    if (gated && results.length !== 2)
      throw new BenchError("usage", "the gate takes two results: the old one, then the new");
    if (markdown && junit && resolve(markdown) === resolve(junit)) {
      throw new BenchError("usage", "--markdown and --junit name one file");
    }
    if (await isAudit(results[0] ?? "")) {
      if (gated) throw new BenchError("usage", "the gate takes exam results: an audit has no truth to be worse on");
      const comparison = await compareAudits(results);
      return { json: comparison, text: formatAuditComparison(comparison) };
    }
    for (const output of outputs) checkFileIsFree(output.path, output);

    const scores = await openScores(results);
    const comparison = compareScores(scores);
    scoringWarnings(scores).forEach((warning) => onWarning(warning));
    const [[pair, ...others], [before, after]] = [comparison.pairs, scores];
    const outcome = { json: { ...(others.length === 0 && pair), ...comparison }, text: formatComparison(comparison) };
    if (!gated || !before || !after) return outcome;

    const judged = gatePair(before, after);
    const { gate } = judged;
    for (const output of outputs) await writeWhole(output.path, output.write(judged), output);
    return {
      json: { ...outcome.json, ...gate },
      text: `${outcome.text}\n\n${gate.checks.map((check) => oneLine(checkLine(check), 600)).join("\n")}`,
      exit: failIfWorse && gate.worse ? EXIT.finding : EXIT.fine,
    };
  },
});
