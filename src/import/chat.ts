import type { Log } from "./format.js";
import { partsOf, wordsIn, type ContentPart } from "./parts.js";
import { withoutThinking, type At, type Call, type Result, type Run } from "./run.js";
import { OTHER_CALLS, textResults, withFencedCall, withTextCalls } from "./text-calls.js";
import { isShell } from "./tools.js";
import {
  dig,
  fieldsOf,
  idOf,
  isFields,
  joinOutput,
  listOf,
  outputOf,
  stringOf,
  textOf,
  type Fields,
} from "./values.js";
import { unwrapShell } from "./wrappers.js";

/** A chat message, with its place. */
export interface ChatMessage extends At {
  message: unknown;
}

/** Reads the result in a `tool` message. */
export type ReadResult = (message: Fields, call: Call) => Result;

const ASSISTANTS = new Set(["assistant", "model", "ai"]);
const USERS = new Set(["user", "human"]);
const RESULTS = new Set(["tool", "function", "ipython"]);
/** The keys of a reply that speak of calls, and are read or hold none. */
const CALL_KEYS = /^(tool_calls|toolCalls|toolInvocations|function_call|invalid_tool_calls|tool_call_ids?)$/;

const HOSTED_ITEM = /^(web_search|file_search|code_interpreter|image_generation|mcp)_call$/;

export function isChatMessage(value: unknown): boolean {
  if (!isFields(value) || typeof value.role !== "string") return false;
  return "content" in value || "tool_calls" in value || Array.isArray(value.parts) || "text" in value;
}

export function plainResult(output: string, { tool }: Call): Result {
  return isShell(tool ?? "") ? unwrapShell(output) : { output };
}

const readPlain: ReadResult = (message, call) => plainResult(outputOf(message.content), call);

export function answerWith(run: Run, call: Call, result: Result, at: At): void {
  run.answer(call, { ...result, ...plainResult(result.output, call) }, at);
}

function readParts(run: Run, parts: ContentPart[], at: At, log: Log): Call[] {
  const calls: Call[] = [];
  for (const part of parts) {
    if (part.kind === "text") run.say(part.text, at);
    else if (part.kind === "hosted") log.leaveOut(at.source, "a call that the model's provider ran");
    else if (part.kind === "unknown") log.unknown("block", part.type);
    else if (part.kind === "result") readResultPart(run, part, calls, at);
    else if (part.kind === "call" && typeof part.name !== "string") log.corrupt(at.source, "a tool call with no name");
    else if (part.kind === "call") {
      const call = run.call(String(part.name), part.args, part.id, at);
      if (part.result) answerWith(run, call, part.result, at);
      calls.push(call);
    }
  }
  return calls;
}

/** An assistant's text and calls, in the order in which it wrote them. Gives the calls. */
export function readReply(run: Run, message: Fields, at: At, log: Log): Call[] {
  run.usedModel(message.model);
  return readParts(run, partsOf(message), at, log);
}

/** As `readReply`, for a log of any harness, whose calls may stand in the text or under a key that is not known. */
function readAnyReply(run: Run, message: Fields, at: At, log: Log, isAnswered: boolean, next: unknown): Call[] {
  const parts = partsOf(message);
  run.usedModel(message.model);
  if (parts.some(({ kind }) => kind === "call")) return readParts(run, parts, at, log);
  for (const [key, value] of Object.entries(message)) {
    const holdsSome = typeof value === "object" && Object.keys(value ?? {}).length > 0;
    if (holdsSome && /tool|function|action|command/i.test(key) && !CALL_KEYS.test(key)) log.unknown("message key", key);
  }
  const words = withoutThinking(wordsIn(parts));
  const written = withTextCalls(words);
  if (written.length > 1 && isAnswered) return readParts(run, written, at, log);
  const fenced = words.includes("```") && withFencedCall(words, wordsIn(partsOf(fieldsOf(next))));
  if (fenced) return readParts(run, fenced, at, log);
  const tag = written.length > 1 ? "tool_call" : OTHER_CALLS.exec(words)?.[1];
  if (tag) log.unknown("call written as text", tag);
  return readParts(run, parts, at, log);
}

/** With no id, a result answers the first open call of its tool. */
function readResultPart(
  run: Run,
  { id, name, result }: ContentPart & { kind: "result" },
  latest: Call[],
  at: At,
): void {
  const open = latest.find(
    (one) => !one.result && (id === undefined ? (name ?? one.tool) === one.tool : one.id === id),
  );
  const call = open ?? run.callFor(id, at);
  if (call) answerWith(run, call, result, at);
}

/** Tells a run what a list of chat messages holds. */
export function readChat(run: Run, messages: Iterable<ChatMessage>, log: Log, readResult = readPlain): void {
  let latest: Call[] = [];
  const roleOf = (message: unknown): string | undefined => stringOf(fieldsOf(message).role)?.toLowerCase();
  // A stream of messages is not looked ahead in, and has no calls in its text.
  const listed: ChatMessage[] = Array.isArray(messages) ? messages : [];
  let next = 0;
  // A tag in a reply is a call only in a chat that answers such calls.
  const hasTextCalls = listed.some(
    ({ message }) =>
      RESULTS.has(roleOf(message) ?? "") ||
      (USERS.has(roleOf(message) ?? "") && textResults(textOf(fieldsOf(message).content)).length > 0),
  );
  for (const { message, ...at } of messages) {
    next++;
    const [fields, role] = [fieldsOf(message), roleOf(message)];
    if (role === undefined) log.corrupt(at.source, "a message with no role");
    else if (ASSISTANTS.has(role)) latest = readAnyReply(run, fields, at, log, hasTextCalls, listed[next]?.message);
    else {
      const parts = partsOf(fields);
      const results = parts.filter((part) => part.kind === "result");
      if (RESULTS.has(role) && results.length === 0) {
        const id = idOf(fields.tool_call_id ?? fields.toolCallId);
        const call = latest.find((one) => !one.result && (id === undefined || one.id === id)) ?? run.callFor(id, at);
        if (call) run.answer(call, readResult(fields, call), at);
        continue;
      }
      const words = wordsIn(parts);
      const written = latest.some(({ id, result }) => !id && !result) ? textResults(words) : [];
      run.hear(textOf(fields.content ?? words));
      for (const part of results) readResultPart(run, part, latest, at);
      for (const output of written)
        readResultPart(run, { kind: "result", id: undefined, result: { output } }, latest, at);
      if (USERS.has(role) && written.length === 0) run.reply(words, at);
      else if (!USERS.has(role) && !RESULTS.has(role) && role !== "system" && role !== "developer")
        log.unknown("role", role);
    }
  }
}

/** The Responses API's shell runs several commands in a call. The last to fail gives the exit code. */
function shellOutput(output: unknown): string {
  const parts = listOf(output).map(fieldsOf);
  const codes = parts.map(({ outcome }) => (dig(outcome, "type") === "timeout" ? -1 : dig(outcome, "exit_code")));
  const text = joinOutput(...parts.flatMap(({ stdout, stderr }) => [stringOf(stdout), stringOf(stderr)]));
  const exit_code = codes.findLast(Boolean) ?? codes.at(-1);
  return exit_code === undefined ? text : JSON.stringify({ output: text, exit_code });
}

/** OpenAI's Responses API lists calls, results and thinking as items with no role. */
export function asMessage(item: unknown): unknown {
  const { type, role, call_id: id, output, action } = fieldsOf(item);
  if (role !== undefined || typeof type !== "string") return item;
  if (type === "reasoning") return { role: "assistant" };
  if (type === "function_call" || type === "custom_tool_call")
    return { role: "assistant", tool_calls: [{ ...fieldsOf(item), id }] };
  if (type === "local_shell_call")
    return { role: "assistant", tool_calls: [{ name: "local_shell", arguments: action, id }] };
  if (type === "shell_call") {
    const command = listOf(dig(action, "commands")).join("\n");
    return { role: "assistant", tool_calls: [{ name: "shell", arguments: { command }, id }] };
  }
  if (type === "shell_call_output") return { role: "tool", tool_call_id: id, content: shellOutput(output) };
  if (HOSTED_ITEM.test(type)) return { role: "assistant", content: [{ type: "server_tool_call" }] };
  return type.endsWith("_call_output")
    ? { role: "tool", tool_call_id: id, content: output, extra: fieldsOf(item).extra }
    : item;
}
