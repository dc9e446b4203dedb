import { counted, oneLine } from "../../io/text.js";
import { rerunResult, type Rerun } from "../../publish/index.js";
import { CHECKER_FLAGS, checkerSpec, CONCURRENCY } from "../checker-options.js";
import { defineCommand, EXIT } from "../command.js";

const EXIT_OF = { same: EXIT.fine, changed: EXIT.finding, incomplete: EXIT.incomplete };

function changeLine({ id, before, after }: Rerun["changed"][number]): string {
  if (before.verdict !== after.verdict) return `  ${oneLine(id)}  was ${before.verdict}, is now ${after.verdict}`;
  return `  ${oneLine(id)}  still ${after.verdict}, with another ${before.turn === after.turn ? "quote" : "turn"}`;
}

function describe(rerun: Rerun): string {
  const { status, seal, name, cases, answered, isolation, checker_changes, version_changes, changed } = rerun;
  const finding = {
    same: `all ${cases} answers are the same`,
    changed: `${changed.length} of ${counted(cases, "answer")} changed`,
    incomplete: `incomplete, with ${answered} of ${cases} answered. With --out, the same command resumes`,
  };
  const identity =
    checker_changes.length > 0 ? `NOT the same: ${oneLine(checker_changes.join("; "), 400)}` : "the same identity";
  return [
    `Rerun of ${oneLine(name)}: ${finding[status]}.`,
    `  seal     ${seal}`,
    `  checker  ${identity} (isolation: ${isolation})`,
    ...(version_changes.length > 0 ? [`  ran on   ${oneLine(version_changes.join("; "), 600)}`] : []),
    ...changed.map(changeLine),
  ].join("\n");
}

export default defineCommand({
  usage: "rerun <result>",
  description:
    "Ask a result's checker every case again, and list the answers that changed. It runs no code that came with " +
    "the result, grants nothing and asks no model unless you say so.",
  examples: [
    ["rerun result", "A built-in checker needs nothing more"],
    ["rerun paper.tar.gz --trust", "Run the checker in a bundle, once you have read it"],
    ["rerun paper.tar.gz --model ollama/gemma4:12b --record record --out again", "A model, on your copy of gated data"],
  ],
  options: (parser) =>
    parser
      .positional("result", { type: "string", demandOption: true, describe: "A result's folder, or a bundle" })
      .options({
        trust: { type: "boolean", describe: "Run the copy of the checker that came with the result" },
        exam: { type: "string", requiresArg: true, describe: "The exam, if it has moved" },
        record: { type: "string", requiresArg: true, describe: "Your import of the data, if the exam came without it" },
        out: { type: "string", requiresArg: true, describe: "Keep the new answers here, so that a rerun can resume" },
        concurrency: CONCURRENCY,
        ...CHECKER_FLAGS,
      }),
  async run(args, context) {
    const rerun = await rerunResult(args.result, {
      ...args,
      ...context,
      checker: checkerSpec(args),
      signal: context.interruptible(),
    });
    return { json: rerun, text: describe(rerun), exit: EXIT_OF[rerun.status] };
  },
});
