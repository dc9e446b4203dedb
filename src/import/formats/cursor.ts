import type { Source } from "../../record/index.js";
import { readChat, readReply } from "../chat.js";
import { eventFormat } from "../events.js";
import { type EventReader, type Thread } from "../thread.js";
import type { Log } from "../format.js";
import { keepNewest } from "../newest.js";
import { Run, type At, type Call, type Result } from "../run.js";
import {
  namesIn,
  dig,
  fieldsOf,
  hasFields,
  idOf,
  integerOf,
  joinOutput,
  outputOf,
  stringOf,
  textOf,
  type Fields,
} from "../values.js";
import { between, exitOf } from "../wrappers.js";

const QUIET_EVENTS = namesIn("turn_ended system result thinking");
/** It stands where the model's thinking was. */
const REDACTED = /\s*^\[REDACTED\]$/gm;

const isLine = (value: unknown): boolean =>
  hasFields(value, "role") && !hasFields(value, "type") && hasFields(dig(value, "message"), "content");
/** A stream may open with more of these than a sample holds. */
const isThought = (value: unknown): boolean => dig(value, "type") === "thinking" && dig(value, "subtype") === "delta";
const isCall = (value: unknown): boolean =>
  dig(value, "type") === "tool_call" && hasFields(value, "subtype", "tool_call");

/** `{success: {…}}`, `{failure: {…}}`, `{error: {…}}` or `{rejected: {…}}` */
function resultOf(given: unknown): Result {
  const [outcome = "", body] = Object.entries(fieldsOf(given)).find(([, value]) => typeof value === "object") ?? [];
  if (!outcome) return { output: "", status: "unanswered" };
  const { stdout, stderr, exitCode, content, outputLocation } = fieldsOf(body);
  const isShell = stdout !== undefined || exitCode !== undefined;
  const output = isShell ? joinOutput(stringOf(stdout), stringOf(stderr)) : outputOf(content ?? body);
  if (outcome === "rejected" || outcome === "permissionDenied") return { output, status: "refused" };
  if (outcome === "timeout") return { output, status: "interrupted" };
  if (dig(given, "isBackground") === true) return { output: isShell ? output : "", status: "background" };
  // A large output goes to a file. For a shell, success only says that the command ran.
  const flag = outcome !== "success" ? "error" : isShell ? undefined : "ok";
  return { output, status: outputLocation ? "cut" : undefined, ...exitOf(integerOf(exitCode)), flag };
}

class CursorLog implements EventReader {
  private readonly run: Run;
  private readonly open = new Map<string | undefined, Call>();

  constructor(private readonly log: Log) {
    this.run = new Run(log, { harness: "cursor" });
  }

  threads(): Thread[] {
    return [{ run: this.run, labels: ["cursor"], session: undefined }];
  }

  read(line: Fields, source: Source): boolean {
    const role = line.role ?? line.type;
    const at = { source, micros: this.log.time(line.timestamp_ms ?? line.timestamp, source) };
    const content = dig(line.message, "content");
    if (role === "assistant") {
      const blocks = (Array.isArray(content) ? content : [content]).map(
        (block) => textOf([block]).replace(REDACTED, "") || (dig(block, "type") === "text" ? "" : block),
      );
      readReply(this.run, { content: blocks }, at, this.log);
    } else if (role === "user" || role === "tool") {
      const query = between(textOf(content), "<user_query>", "</user_query>");
      readChat(this.run, [{ message: { role, content: query ?? content }, ...at }], this.log);
    } else if (isCall(line)) this.readCall(line, at);
    else if (typeof role !== "string") return false;
    else if (!QUIET_EVENTS.has(role)) this.log.unknown("cursor event", role);
    if (role === "system") this.run.usedModel(line.model);
    return true;
  }

  forget(): void {
    keepNewest(this.open);
  }

  /** `{shellToolCall: {args, result}}`, or `{function: {name, arguments}}` */
  private readCall({ call_id, subtype, tool_call }: Fields, at: At): void {
    const [key = "", given] =
      Object.entries(fieldsOf(tool_call)).find(([name]) => /ToolCall$|^function$/.test(name)) ?? [];
    const { name, args, arguments: text, result } = fieldsOf(given);
    // The start may add the provider's own id, on a second line.
    const id = idOf(call_id)?.split("\n", 1)[0];
    const call =
      this.open.get(id) ?? this.run.call(stringOf(name) ?? key.replace(/ToolCall$/, ""), args ?? text, id, at);
    this.open.set(id, call);
    if (subtype === "completed" && this.open.delete(id)) this.run.answer(call, resultOf(result), at);
  }
}

/** Cursor's agent transcripts, and what its command line prints as `stream-json`. */
export const cursor = eventFormat({
  name: "cursor",
  version: 1,
  title: "a Cursor transcript",
  lacks: ({ values }) =>
    values.some((value) => isCall(value) || hasFields(value, "session_id"))
      ? undefined
      : "Cursor's transcripts store calls but no results, so their turns are unanswered and can back no claim. `cursor-agent --output-format stream-json` stores both.",
  detect: ({ values }) => values.some((value) => isLine(value) || isCall(value) || isThought(value)),
  open: (log) => new CursorLog(log),
});
