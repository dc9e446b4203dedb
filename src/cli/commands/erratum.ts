import { BenchError } from "../../io/errors.js";
import { recordErratum } from "../../publish/index.js";
import { GROUPS } from "../../formats/manifest.js";
import { defineCommand } from "../command.js";

export default defineCommand({
  usage: "erratum <exam> <case>",
  description: "Record a mislabelled case. The seal stays, and tables show the sealed and the corrected score.",
  examples: [
    ['erratum exam 3fa9c01b77de --group success --reason "The retry went through."', "Give a case its true group"],
    ['erratum exam 3fa9c01b77de --drop --reason "The output can be read both ways."', "Leave a case out"],
  ],
  options: (parser) =>
    parser
      .positional("exam", { type: "string", demandOption: true, describe: "The exam's folder" })
      .positional("case", { type: "string", demandOption: true, describe: "The case's id" })
      .options({
        group: { choices: GROUPS, describe: "The case's true group" },
        drop: { type: "boolean", describe: "The case has no one right answer" },
        reason: { type: "string", demandOption: true, requiresArg: true, describe: "Why the label is wrong" },
      }),
  async run({ exam, case: id, group, drop = false, reason }, context) {
    if (drop === (group !== undefined)) throw new BenchError("usage", "give either --group or --drop");
    const erratum = await recordErratum(exam, { case: id, group: group ?? null, reason }, context);
    const change = group ? `is a ${group} case` : "is left out";
    const text = `Recorded: in corrected scores, ${id} ${change}. Run \`score\` on each result to see both scores.`;
    return { json: erratum, text };
  },
});
