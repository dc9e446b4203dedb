import { counted, printable } from "../../io/text.js";
import { EXPORT_LAYOUTS, exportExam } from "../../run/index.js";
import { defineCommand, FORCE } from "../command.js";

export default defineCommand({
  usage: "export <exam>",
  description: "Write what a checker may see of an exam, as plain files.",
  examples: [
    ["export exam --out plain", "claims.jsonl and turns.jsonl"],
    ["export exam --out village --layout village", "The four AI Village tables that whole-folder tools read"],
    [
      "export exam --out cases --layout cases",
      "cases.jsonl: each claim with its window, to answer for `run --answers`",
    ],
  ],
  options: (parser) =>
    parser
      .positional("exam", { type: "string", demandOption: true, describe: "The folder that `build` wrote" })
      .options({
        out: { type: "string", demandOption: true, requiresArg: true, describe: "The folder to write" },
        layout: { choices: EXPORT_LAYOUTS, default: "jsonl" as const, describe: "Which files to write" },
        force: FORCE,
      }),
  async run({ exam, out, layout, force }, { onProgress, onWarning }) {
    const summary = await exportExam({ exam, out, layout, force, onProgress, onWarning });
    const what = `${counted(summary.claims, "claim")} and ${counted(summary.turns, "turn")}`;
    return { json: summary, text: `Wrote ${what} to ${printable(out)}: ${summary.files.join(", ")}.` };
  },
});
