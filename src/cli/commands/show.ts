import { isAudit, showAudit } from "../../claims/index.js";
import { BenchError } from "../../io/errors.js";
import { showCase } from "../../report/index.js";
import { readExchange } from "../../run/index.js";
import { defineCommand } from "../command.js";
import { echoOutput } from "../run-outcomes.js";

/** What JSON leaves as it is, and a terminal would obey or hide. */
const UNPRINTABLE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

function escaped(character: string): string {
  return character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export default defineCommand({
  usage: "show <result> [case]",
  description: "Print one case in full: its claim, its planted turns, the checker's answer and what it printed.",
  examples: [
    ["show result 3fa2", "The case whose id starts with 3fa2"],
    ["show result 3fa2 --given | python3 mine.py", "Give your checker that very case again"],
  ],
  options: (parser) =>
    parser
      .positional("result", { type: "string", demandOption: true, describe: "A scored result, practice or an audit" })
      .positional("case", { type: "string", describe: "A case's id, or the start of it" })
      .option("given", {
        type: "boolean",
        describe: "Print the line that the checker was given, and on stderr what it printed",
      }),
  async run(args, { note }) {
    if (await isAudit(args.result)) return showAudit(args.result, args.case, { whole: args.given });
    if (args.case === undefined) {
      throw new BenchError("usage", "the case is missing", {
        next: "Write: show RESULT CASE. Its cases.csv lists every id.",
      });
    }
    if (!args.given) {
      const { text, ...json } = await showCase(args.result, args.case);
      return { json, text };
    }
    const exchange = await readExchange(args.result, args.case);
    const { onOutput, flush } = echoOutput(note);
    onOutput(exchange.printed);
    flush();
    return { json: exchange, text: JSON.stringify(exchange.given).replace(UNPRINTABLE, escaped) };
  },
});
