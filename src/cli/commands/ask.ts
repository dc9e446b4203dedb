import { DATE_ORDERS } from "../../io/dates.js";
import { askQuestion, formatStatus } from "../../desk/index.js";
import { parseFieldMap } from "../../import/index.js";
import { defineCommand, EXIT } from "../command.js";
import { JUDGE_FLAGS, judgeOptionsOrRules } from "../judge-options.js";

const EXIT_OF = { done: EXIT.fine, failed: EXIT.finding, not_shown: EXIT.finding, error: EXIT.badInput };

export default defineCommand({
  usage: "ask <question> <path>",
  description: "Answer done (exit 0), failed or not shown (exit 1), with the step, the line and where it stands.",
  examples: [
    ['ask "did the checkout tests pass?" ci.log --checker rules --certificate result', "From a terminal log"],
    ['ask "was the fix pushed?" record --agent 7ef17b32 --checker rules --uncertified', "From one agent's turns"],
  ],
  options: (parser) =>
    parser
      .positional("question", { type: "string", demandOption: true, describe: "About one thing that was to be done" })
      .positional("path", { type: "string", demandOption: true, describe: "A log, a folder of logs or a record" })
      .options(JUDGE_FLAGS)
      .options({
        agent: { type: "string", requiresArg: true, describe: "Read only this agent's turns. Part of a name will do" },
        at: {
          type: "string",
          requiresArg: true,
          describe: "Answer as of this time",
          defaultDescription: "after the last turn",
        },
        format: { type: "string", requiresArg: true, describe: "As for `import`" },
        map: { type: "string", array: true, requiresArg: true, describe: "As for `import`" },
        "date-order": { choices: DATE_ORDERS, describe: "As for `import`" },
      }),
  async run(args, { onWarning, interruptible }) {
    const { question, path, agent, at, format, dateOrder } = args;
    const reading = { format, map: args.map && parseFieldMap(args.map), dateOrder, onWarning };
    const status = await askQuestion({
      ...judgeOptionsOrRules(args),
      ...reading,
      question,
      path,
      agent,
      at,
      signal: interruptible(),
    });
    return { json: status, text: formatStatus(status), exit: EXIT_OF[status.answer] };
  },
});
