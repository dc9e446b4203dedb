import { bundleAudit, isAudit, type AuditBundle } from "../../claims/index.js";
import { STUDY_BUNDLE } from "../../formats/study.js";
import { BenchError } from "../../io/errors.js";
import { printable, shellWord } from "../../io/text.js";
import { bundleResult, type PackedBundle } from "../../publish/index.js";
import { isStudyFolder } from "../../study/index.js";
import { defineCommand, FORCE } from "../command.js";

function describe(bundle: PackedBundle | AuditBundle): string {
  const { file, record, seal } = bundle;
  const flags = "rerun_flags" in bundle ? bundle.rerun_flags : undefined;
  const lines = [
    `Packed ${file}, ${record ? "with" : "without"} the record.`,
    `  seal  ${seal}`,
    !record &&
      `It still holds the claims, ${"checker" in bundle ? "the planted turns, the hosts' names " : ""}and the lines that were quoted.`,
    "A referee runs:",
    `  receipt-bench verify ${shellWord(file)}`,
    flags && `  receipt-bench rerun ${[file, ...flags].map(shellWord).join(" ")}`,
    flags?.includes("--trust") && "--trust runs the checker's code that is in the bundle, so it should be read first.",
  ];
  return printable(lines.filter(Boolean).join("\n"));
}

export default defineCommand({
  usage: "bundle <result>",
  description:
    "Pack a result with its checker's files and its revealed exam, key and ledger, or an audit with its record.",
  examples: [
    ["bundle result --out paper.tar.gz", "Everything"],
    ["bundle result --out paper.tar.gz --without-record", "For a gated record, which the referee imports"],
  ],
  options: (parser) =>
    parser
      .positional("result", { type: "string", demandOption: true, describe: "A result's folder, or an audit's" })
      .options({
        out: { type: "string", demandOption: true, requiresArg: true, describe: "The .tar.gz to write" },
        exam: { type: "string", requiresArg: true, describe: "The exam, if it has moved" },
        "without-record": { type: "boolean", describe: "Leave the planted record out" },
        force: FORCE,
      }),
  async run(args, context) {
    if (isStudyFolder(args.result)) {
      const next = `\`study\` writes ${STUDY_BUNDLE} in that folder when it finishes, or in its redacted copy.`;
      throw new BenchError("usage", "a study packs its own bundle", { place: args.result, next });
    }
    const options = { ...args, ...context };
    const bundle = await ((await isAudit(args.result)) ? bundleAudit : bundleResult)(args.result, options);
    return { json: bundle, text: describe(bundle) };
  },
});
