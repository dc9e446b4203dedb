import { admissionWords } from "../../claims/index.js";
import { serveDesk } from "../../desk/index.js";
import { defineCommand, wholeNumber, WORDS } from "../command.js";
import { JUDGE_FLAGS, judgeOptionsOrRules } from "../judge-options.js";

export default defineCommand({
  usage: "serve <paths..>",
  description:
    "Serve the Receipt Desk on this machine: a page that answers questions and lists claims as they are made.",
  examples: [
    ["serve ~/.claude/projects --checker rules --certificate result", "Watch agents while they work"],
    ["serve record --checker rules --uncertified --port 8420", "Ask about a record"],
  ],
  options: (parser) =>
    parser
      .positional("paths", { ...WORDS, describe: "A record, or logs and folders of logs that may still be growing" })
      .options(JUDGE_FLAGS)
      .option("port", {
        type: "number",
        requiresArg: true,
        coerce: wholeNumber("--port", 0),
        describe: "The port on 127.0.0.1",
        defaultDescription: "a free one",
      }),
  async run(args, { onWarning, note, interruptible }) {
    const { paths, port } = args;
    const { url, admission, close } = await serveDesk({ ...judgeOptionsOrRules(args), paths, port, onWarning });
    // The server keeps the process alive after the address is printed.
    interruptible().addEventListener("abort", () => void close());
    note(
      `${admissionWords(admission).join("\n")}\nOpen this address. Whoever has it can read the logs. Ctrl-C stops the desk.`,
    );
    return { json: { url, ...admission }, text: url };
  },
});
