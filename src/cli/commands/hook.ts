import { text as readAll } from "node:stream/consumers";
import { BenchError } from "../../io/errors.js";
import { admitChecker, standingWords } from "../../claims/admit.js";
import { judgeStop } from "../../desk/hook/hook.js";
import { SETTINGS_FILES, stopHookSettings } from "../../desk/hook/settings.js";
import { defineCommand } from "../command.js";
import { JUDGE_FLAGS, judgeOptionsOrRules } from "../judge-options.js";

const FLAGS = {
  ...JUDGE_FLAGS,
  "block-not-shown": { type: "boolean", describe: "Also block on a claim that the transcript does not show" },
} as const;

/** The flags as they were given, each as one word. */
function spellFlags(args: Record<string, unknown>): string[] {
  return Object.keys(FLAGS).flatMap((name) =>
    [args[name] ?? []]
      .flat()
      .flatMap((value) => (value === false ? [] : value === true ? `--${name}` : `--${name}=${value}`)),
  );
}

export default defineCommand({
  usage: "hook",
  description: "Be a Stop hook for Claude Code or Codex: block once when the transcript contradicts the last message.",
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
      const settings = stopHookSettings(spellFlags(args), process.cwd(), checker.timeoutSeconds);
      note(standingWords(standing));
      note(
        `For Claude Code, merge this into ${SETTINGS_FILES["claude-code"]}.\nFor Codex, into ${SETTINGS_FILES.codex}.`,
      );
      return { json: settings, text: JSON.stringify(settings, null, 2) };
    }
    if (process.stdin.isTTY) {
      throw new BenchError("usage", "the hook reads a Stop event from stdin", { next: "Add --settings to set it up." });
    }
    const block = await judgeStop({
      ...options,
      event: await readAll(process.stdin),
      blockNotShown: args.blockNotShown,
    });
    return { json: block ?? {}, text: block ? JSON.stringify(block) : "" };
  },
});
