import { eventFormat } from "../events.js";
import { fieldsOf, hasFields } from "../values.js";
import { Transcript } from "./claude-code/transcript.js";

/** Lines that open a file, and that no other format has. */
const OPENINGS = { summary: "leafUuid", "file-history-snapshot": "snapshot", "queue-operation": "operation" };

function isLine(value: unknown): boolean {
  const { type, message } = fieldsOf(value);
  if (type === "user" || type === "assistant") return hasFields(message, "content");
  return Object.entries(OPENINGS).some(([name, field]) => type === name && hasFields(value, field));
}

/** Claude Code's session files. Subagents may be inline, in files of their own, or inside `progress` lines. */
export const claudeCode = eventFormat({
  name: "claude-code",
  version: 2,
  title: "a Claude Code session",
  detect: ({ values }) => values.some(isLine),
  open: (log) => new Transcript(log),
});
