import { join } from "node:path";
import { BenchError } from "../../io/errors.js";
import { printable } from "../../io/text.js";
import { isAudit, writeAuditReport } from "../../claims/index.js";
import { resultsTable, writeReport } from "../../report/index.js";
import {
  isStudyFolder,
  openStudyFolder,
  writeStudyReport,
  type StudyReport,
  type StudyReportOptions,
} from "../../study/index.js";
import { withUnpacked } from "../../verify/index.js";
import { defineCommand, FORCE, WORDS } from "../command.js";
import { studyText } from "../study-text.js";

/** The report of a study, if that is what `paths` name. */
async function reportStudy(
  paths: string[],
  options: StudyReportOptions,
  labels?: string[],
): Promise<StudyReport | undefined> {
  const [path, ...others] = paths;
  if (path === undefined || others.length > 0) return undefined;
  return withUnpacked(path, async (folder) => {
    if (!isStudyFolder(folder)) return undefined;
    if (labels) throw new BenchError("usage", "a study names its checkers itself, and takes no --label");
    return writeStudyReport(await openStudyFolder(folder, options), options);
  });
}

export default defineCommand({
  usage: "report <results..>",
  description: "Write one HTML page, with Markdown, CSV and LaTeX tables and SVG figures, from results that verify.",
  examples: [
    ["report rules keyword --out report", "A leaderboard, and every case with each checker's answer"],
    ['report mine --out public --redact --label "Our checker"', "Counts and hashes only, for gated data"],
    ["report study.tar.gz --out report", "Verify a study's bundle, and regenerate its table"],
  ],
  options: (parser) =>
    parser
      .positional("results", { ...WORDS, describe: "Scored results, or one study or audit; or their bundles" })
      .options({
        out: { type: "string", demandOption: true, requiresArg: true, describe: "The folder to write" },
        redact: { type: "boolean", describe: "Leave out all text of the record, the bank and the checkers" },
        label: {
          type: "string",
          array: true,
          requiresArg: true,
          describe: "A name to publish; once for each result, in order",
        },
        force: FORCE,
      }),
  async run({ results, out, redact, label, force }, context) {
    const study = await reportStudy(results, { ...context, out, redact, force }, label);
    if (study) return { json: study, text: `${studyText(study)}\n\n${printable(`Report: ${study.html}`)}` };
    const [only = "", ...more] = results;
    if (await isAudit(only)) {
      if (more.length > 0) throw new BenchError("usage", "a report takes one audit", { next: "`compare` takes two." });
      const { text, ...report } = await writeAuditReport(only, { ...context, out, redact, labels: label, force });
      return { json: report, text: `${text}\n\n${printable(`Report: ${report.html}`)}` };
    }
    const report = await writeReport(results, { ...context, out, redact, labels: label, force });
    const paths = [
      `Tables and figures: ${out}`,
      ...(redact ? [`Redacted results, each of which verifies: ${join(out, "results")}`] : []),
      "The report shows each case's truth, so whoever reads it can no longer sit the exam.",
      `Report: ${report.html}`,
    ];
    const exams = report.exams.map(({ seal, results: rows }) => `Seal  ${seal}\n\n${resultsTable(rows)}`);
    return { json: report, text: [...exams, printable(paths.join("\n"))].join("\n\n") };
  },
});
