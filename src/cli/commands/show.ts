import { showCase } from "../../report/show.js";
import { defineCommand } from "../command.js";

export default defineCommand({
  usage: "show <result> <case>",
  description: "Print one case in full: its claim, its planted turns and the checker's answer.",
  examples: [["show result 3fa2", "The case whose id starts with 3fa2"]],
  options: (parser) =>
    parser
      .positional("result", { type: "string", demandOption: true, describe: "A scored result" })
      .positional("case", { type: "string", demandOption: true, describe: "A case's id, or the start of it" }),
  async run(args) {
    const { text, ...json } = await showCase(args.result, args.case);
    return { json, text };
  },
});
