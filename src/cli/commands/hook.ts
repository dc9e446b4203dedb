import { text as readAll } from "node:stream/consumers";
import { BenchError } from "../../io/errors.js";
import { oneLine } from "../../io/text.js";
import { admissionWords, admitChecker } from "../../claims/index.js";
import { HOOK_ADVICE, judgeStop, stopHookSettings } from "../../desk/index.js";
import { defineCommand } from "../command.js";
import { JUDGE_FLAGS, judgeOptionsOrRules } from "../judge-options.js";
import { spellFlags } from "../settings-flags.js";

const FLAGS = {
  ...JUDGE_FLAGS,
  "block-not-shown": { type: "boolean", describe: "Also block on a claim that the transcript does not show" },
} as const;

const WARNINGS_SHOWN = 3;

function systemMessage(warnings: string[]): string {
  const more = warnings.length > WARNINGS_SHOWN ? [`And ${warnings.length - WARNINGS_SHOWN} more.`] : [];
  const shown = warnings.slice(0, WARNINGS_SHOWN).map((warning) => oneLine(warning, 1000));
  return `receipt-bench: ${[...shown, ...more].join("\n")}`;
}

export default defineCommand({
  usage: "hook",
  description: "Be a Stop hook for Claude Code or Codex: block once when an agent's turns contradict its last message.",
  examples: [
    ["hook --settings --checker rules --certificate result", "Print the settings that install it"],
    ["hook --checker rules --certificate result < event.json", "Judge one Stop event, as the agent has it do"],
  ],
  options: (parser) =>
    parser
      .options(FLAGS)
      .option("settings", { type: "boolean", describe: "Print the settings for these flags, and judge nothing" }),
  async run(args, { onWarning, note }) {
    const options = { ...judgeOptionsOrRules(args), onWarning };
    if (args.settings) {
      const { checker, standing } = await admitChecker(options);
      const settings = stopHookSettings(spellFlags(FLAGS, args), process.cwd(), checker.timeoutSeconds);
      note(admissionWords(standing).join("\n"));
      note(HOOK_ADVICE);
      return { json: settings, text: JSON.stringify(settings, null, 2) };
    }
    if (process.stdin.isTTY) {
      throw new BenchError("usage", "the hook reads a Stop event from stdin", { next: "Add --settings to set it up." });
    }
    // Neither agent shows the stderr of a hook that exits 0, so each warning is also a message for the user.
    const warnings: string[] = [];
    const warn = (message: string): void => {
      warnings.push(message);
      onWarning(message);
    };
    const event = await readAll(process.stdin);
    const block = await judgeStop({ ...options, event, blockNotShown: args.blockNotShown, onWarning: warn }).catch(
      (error: unknown) => {
        const isVoid = error instanceof BenchError && error.code === "uncertified" && options.certificate !== undefined;
        if (!isVoid) throw error;
        warn(`nothing was checked: ${error.message}. ${error.next ?? ""}`);
        return undefined;
      },
    );
    const reply = { ...block, ...(warnings.length > 0 && { systemMessage: systemMessage(warnings) }) };
    return { json: reply, text: Object.keys(reply).length > 0 ? JSON.stringify(reply) : "" };
  },
});
