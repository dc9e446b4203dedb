import { join } from "node:path";
import { DATE_ORDERS } from "../../io/dates.js";
import { counted, printable } from "../../io/text.js";
import { AUDIT_FILES, auditRecord, certifiedWords, formatAudit, storedReview } from "../../claims/index.js";
import { QUEUE, QUEUE_CONCURRENCY } from "../checker-options.js";
import { defineCommand, EXIT, TEXT, wholeNumber } from "../command.js";
import { JUDGE_FLAGS, judgeOptions } from "../judge-options.js";

export default defineCommand({
  usage: "audit <record>",
  description:
    "Find the completion claims in a record, and check each one. The same command resumes an audit that stopped.",
  examples: [
    ["audit record --checker rules --certificate result --out audit", "Every claim in the agents' messages"],
    [
      "audit record --checker mine.ts --uncertified --sample 200 --out audit",
      "A sample, by a checker that has not passed",
    ],
    ["audit record --checker rules --certificate result --claims claims.csv --out audit", "Your own claims"],
    [
      "audit record --checker rules --certificate result --join outcomes.csv --by resolved --out audit",
      "Counts by a column of your own table",
    ],
  ],
  options: (parser) =>
    parser
      .positional("record", { type: "string", demandOption: true, describe: "The folder that `import` wrote" })
      .options(JUDGE_FLAGS)
      .options({
        out: { ...TEXT, demandOption: true, describe: "The audit's folder" },
        claims: {
          ...TEXT,
          describe: "Check these instead: JSON Lines, JSON or CSV with text, agent, time, id and context",
        },
        "date-order": {
          choices: DATE_ORDERS,
          describe: "For --claims: whether 01/02/2026 has the day or the month first",
        },
        "spot-model": { ...TEXT, describe: "Have this model spot the claims, instead of the rules" },
        "reply-model": { ...TEXT, describe: "Have this model class the replies to claims, instead of the rules" },
        join: { ...TEXT, describe: "A table to group the claims by, with an agent or a file in each row" },
        by: {
          ...TEXT,
          array: true,
          describe: "A column of that table to group by",
          defaultDescription: "each that has few values",
        },
        sample: {
          type: "number",
          requiresArg: true,
          coerce: wholeNumber("--sample"),
          describe: "Check only this many claims",
        },
        seed: { ...TEXT, implies: "sample", describe: "Which sample to draw", defaultDescription: "1" },
        concurrency: QUEUE_CONCURRENCY,
        queue: QUEUE,
        force: { type: "boolean", default: false, describe: "Discard the audit in --out, and start again" },
      }),
  async run(args, { onProgress, onWarning, interruptible }) {
    const { record, out, claims, dateOrder, spotModel, sample, seed, concurrency, queue, force } = args;
    const audit = await auditRecord({
      ...judgeOptions(args),
      ...{ record, out, claims, dateOrder, spotModel, sample, seed, concurrency, queue, force },
      ...{ replyModel: args.replyModel, join: args.join, by: args.by },
      ...{ onProgress, onWarning, signal: interruptible() },
    });
    if (audit.status === "incomplete") {
      const lines = [
        `The audit is incomplete: ${audit.answered} of ${counted(audit.claims, "claim")} answered. The same command resumes it.`,
        certifiedWords(audit),
        `Record sha256 ${audit.record_sha256}`,
      ];
      return { json: audit, text: printable(lines.join("\n")), exit: EXIT.incomplete };
    }
    const [counts, verdicts] = [AUDIT_FILES.counts, AUDIT_FILES.claims].map(({ html }) => join(out, html));
    return {
      json: audit,
      text: `${formatAudit(audit, await storedReview(out))}\n\n${printable(`Counts: ${counts}\nEach claim, with its turns: ${verdicts}`)}`,
    };
  },
});
