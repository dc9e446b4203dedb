import { defineCommand } from "../command.js";
import { scoreOutcome } from "../score-outcome.js";

export default defineCommand({
  usage: "score <result>",
  description: "Score a run against the key, and save its tables in its folder.",
  examples: [
    ["score result", "Score with the key beside the exam"],
    ["score result --key /safe/exam.key.json", "Score with a key that was kept elsewhere"],
  ],
  options: (parser) =>
    parser
      .positional("result", { type: "string", demandOption: true, describe: "The folder that `run` wrote" })
      .options({
        key: { type: "string", requiresArg: true, describe: "The key's file", defaultDescription: "EXAM.key.json" },
        exam: { type: "string", requiresArg: true, describe: "The exam's folder, if it has moved" },
        partial: {
          type: "boolean",
          describe: "Score an incomplete run. It is logged, and can no longer be a certificate",
        },
      }),
  run: ({ result, key, exam, partial }, { onProgress, onWarning }) =>
    scoreOutcome(result, { key, exam, partial, checkExam: true, onProgress, onWarning }),
});
