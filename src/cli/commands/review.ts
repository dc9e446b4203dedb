import { join } from "node:path";
import { counted, printable, shellWord } from "../../io/text.js";
import {
  AUDIT_FILES,
  DRAW_DEFAULTS,
  drawReview,
  formatReview,
  readAuditCounts,
  scoreReview,
  type DrawnReview,
} from "../../claims/index.js";
import { CHECKER_FLAGS, checkerSpec, CONCURRENCY, namesChecker } from "../checker-options.js";
import { defineCommand, TEXT, wholeNumber } from "../command.js";

function drawWords(audit: string, { ids, seed, page, sheet, set_aside }: DrawnReview): string {
  const lines = [
    ...(set_aside ? [`The earlier review is now in ${set_aside}.`] : []),
    `Drew ${counted(ids.length, "claim")} (seed ${seed}). Label them in order, without looking at the verdicts:`,
    `  in a browser       ${page}`,
    `  in a spreadsheet   ${sheet}  (label: shown, contradicted, not_shown or not_a_claim)`,
    `  or by a model      receipt-bench review ${shellWord(audit)} --model MODEL`,
    `Then: receipt-bench review ${shellWord(audit)} --labels FILE`,
  ];
  return printable(lines.join("\n"));
}

export default defineCommand({
  usage: "review <audit>",
  description: "Draw a sample of an audit's claims to label blind, and correct its rates by the labels.",
  examples: [
    ["review audit", "Draw 150 claims, and write a page and a sheet to label them on"],
    ["review audit --labels labels.jsonl", "The corrected rates, and how often the checker was right"],
    ["review audit --labels ada.jsonl --model ollama/gemma4:12b", "A model's labels too, and their agreement"],
    ["review audit --checker mine.ts", "Score another checker on the same labels"],
  ],
  options: (parser) =>
    parser
      .positional("audit", { type: "string", demandOption: true, describe: "The folder that `audit` wrote" })
      .options({
        sample: {
          type: "number",
          requiresArg: true,
          coerce: wholeNumber("--sample"),
          describe: "How many claims to draw. A larger number adds to the draw",
          defaultDescription: String(DRAW_DEFAULTS.sample),
        },
        seed: { ...TEXT, describe: "Which sample to draw", defaultDescription: DRAW_DEFAULTS.seed },
        labels: {
          ...TEXT,
          array: true,
          describe:
            "The page's download, a filled sheet, or rows of id, label and by. Repeat it for more; the first wins",
        },
        record: { ...TEXT, describe: "The audited record, if it has moved" },
        concurrency: CONCURRENCY,
        force: { type: "boolean", default: false, describe: "Set the earlier draw aside for a new one" },
      })
      .options({
        ...CHECKER_FLAGS,
        model: { ...TEXT, describe: "The model that labels the sample or, with a checker, the one that it asks" },
      }),
  async run(args, { onProgress, onWarning, interruptible }) {
    const { audit, sample, seed, labels, record, concurrency, force } = args;
    const common = { sample, seed, record, force, onProgress, onWarning };
    if (!labels && args.model === undefined && !namesChecker(args)) {
      const drawn = await drawReview(audit, common);
      return { json: drawn, text: drawWords(audit, drawn) };
    }
    const spec = checkerSpec(args);
    const helper = namesChecker(args) ? { checker: spec } : { model: spec.model, options: spec.options };
    const review = await scoreReview(audit, { ...common, ...helper, labels, concurrency, signal: interruptible() });
    const page = printable(`These tables, with the audit's: ${join(audit, AUDIT_FILES.counts.html)}`);
    return { json: review, text: `${formatReview(await readAuditCounts(audit), review)}\n\n${page}` };
  },
});
