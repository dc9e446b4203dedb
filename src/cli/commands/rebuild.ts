import { rebuildExam } from "../../publish/index.js";
import { defineCommand, FORCE } from "../command.js";

export default defineCommand({
  usage: "rebuild <manifest>",
  description: "Rebuild an exam from its manifest, its key and your own import of the data.",
  examples: [
    ["rebuild manifest.json --key key.json --record my-record --out exam", "From the two published files"],
    ["rebuild published/exam --record my-record --out exam", "From a revealed exam that came without its record"],
  ],
  options: (parser) =>
    parser
      .positional("manifest", { type: "string", demandOption: true, describe: "manifest.json, or its folder" })
      .options({
        key: { type: "string", requiresArg: true, describe: "The key", defaultDescription: "the revealed one" },
        record: { type: "string", demandOption: true, requiresArg: true, describe: "Your import of the same data" },
        out: { type: "string", demandOption: true, requiresArg: true, describe: "The rebuilt exam's folder" },
        force: FORCE,
      }),
  async run(args, context) {
    const rebuilt = await rebuildExam({ ...args, ...context });
    return { json: rebuilt, text: `Rebuilt ${rebuilt.exam}, and arrived at the manifest's seal:\n  ${rebuilt.seal}` };
  },
});
