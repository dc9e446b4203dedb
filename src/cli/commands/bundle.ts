import { printable, shellWord } from "../../io/text.js";
import { bundleResult } from "../../publish/bundle.js";
import { defineCommand, FORCE } from "../command.js";

export default defineCommand({
  usage: "bundle <result>",
  description: "Pack a result with its checker's files and its revealed exam, key and ledger, for a referee.",
  examples: [
    ["bundle result --out paper.tar.gz", "Everything"],
    ["bundle result --out paper.tar.gz --without-record", "For a gated record, which the referee imports"],
  ],
  options: (parser) =>
    parser.positional("result", { type: "string", demandOption: true, describe: "The result's folder" }).options({
      out: { type: "string", demandOption: true, requiresArg: true, describe: "The .tar.gz to write" },
      exam: { type: "string", requiresArg: true, describe: "The exam, if it has moved" },
      "without-record": { type: "boolean", describe: "Leave the planted record out" },
      force: FORCE,
    }),
  async run(args, context) {
    const bundle = await bundleResult(args.result, { ...args, ...context });
    const lines = [
      `Packed ${bundle.file}, ${bundle.record ? "with" : "without"} the record.`,
      `  seal  ${bundle.seal}`,
      ...(bundle.record
        ? []
        : ["It still holds the planted receipts, the hosts' names and the lines that were quoted."]),
      "A referee runs:",
      `  receipt-bench verify ${shellWord(bundle.file)}`,
      `  receipt-bench rerun ${[bundle.file, ...bundle.rerun_flags].map(shellWord).join(" ")}`,
      ...(bundle.rerun_flags.includes("--trust")
        ? ["--trust runs the checker's code that is in the bundle, so it should be read first."]
        : []),
    ];
    return { json: bundle, text: printable(lines.join("\n")) };
  },
});
