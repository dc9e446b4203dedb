import type { TurnStatus } from "../record/index.js";
import type { Result } from "./run.js";
import { between } from "./wrappers.js";
import { outputOf, type Fields } from "./values.js";

/** How an error result says that the call did not run to its end. */
const UNFINISHED: [TurnStatus, RegExp][] = [
  ["refused", /^The user doesn't want to (proceed with this tool use|take this action)/],
  ["refused", /^Permission (to use \S+ [^]*has been|for this (action|tool use) (was|has been)) denied/],
  ["refused", /^Claude requested permissions to |^This (Bash )?command (requires|contains multiple operations)/],
  ["refused", /^(Sibling tool call errored|Cancelled: parallel tool call|InputValidationError|Error: No such tool)/],
  ["refused", /^(PreToolUse:\S+ hook error|Hook PreToolUse:\S+ denied)/],
  ["interrupted", /^(\[Request interrupted by user|Interrupted by user|Command timed out after|Command was aborted)/m],
];

/** The harness's notes to the model, which it appends to a result. */
function withoutReminders(given: string): string {
  let text = given;
  while (text.slice(-40).trimEnd().endsWith("</system-reminder>") && text.includes("<system-reminder>")) {
    text = text.slice(0, text.lastIndexOf("<system-reminder>")).trimEnd();
  }
  return text;
}

/** A `tool_result` block, as Anthropic's API and Claude Code write it. */
export function blockResult(block: Fields): Result {
  const text = withoutReminders(outputOf(block.content));
  if (block.is_error !== true) return { output: text, flag: block.is_error === false ? "ok" : undefined };
  const exit = /^Exit code (-?\d{1,9})(\n|$)/.exec(text);
  const inner = text.startsWith("<tool_use_error>")
    ? between(text, "<tool_use_error>", "</tool_use_error>")
    : undefined;
  const output = inner ?? text.slice(exit?.[0].length);
  const status = UNFINISHED.find(([kind, sign]) => (!exit || kind !== "refused") && sign.test(output))?.[0];
  return { output, exit_code: exit ? Number(exit[1]) : undefined, status, flag: "error" };
}
