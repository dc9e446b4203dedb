import { blockResult } from "./blocks.js";
import type { Log } from "./format.js";
import type { At, Call, Result, Run } from "./run.js";
import { isShell } from "./tools.js";
import { dig, fieldsOf, idOf, isFields, listOf, outputOf, stringOf, textOf, type Fields } from "./values.js";
import { unwrapShell } from "./wrappers.js";

/** A chat message in OpenAI's or Anthropic's shape, with its place. */
export interface ChatMessage extends At {
  message: unknown;
}

/** Reads the result in a `tool` message. */
export type ReadResult = (message: Fields, call: Call) => Result;

const PROVIDER_CALLS = new Set<unknown>(["server_tool_use", "mcp_tool_use"]);

export function isChatMessage(value: unknown): boolean {
  return isFields(value) && typeof value.role === "string" && ("content" in value || "tool_calls" in value);
}

export function plainResult(output: string, { tool }: Call): Result {
  return isShell(tool ?? "") ? unwrapShell(output) : { output };
}

const readPlain: ReadResult = (message, call) => plainResult(outputOf(message.content), call);

/** An assistant's text and calls, in the order in which it wrote them. Gives the calls. */
export function readReply(run: Run, message: Fields, at: At, log: Log): Call[] {
  const calls: Call[] = [];
  run.usedModel(message.model);
  const call = (name: unknown, args: unknown, id: unknown): void => {
    if (typeof name === "string") calls.push(run.call(name, args, idOf(id), at));
    else log.corrupt(at.source, "a tool call with no name");
  };
  for (const block of Array.isArray(message.content) ? message.content : [message.content]) {
    if (isFields(block) && block.type === "tool_use") call(block.name, block.input, block.id);
    else if (PROVIDER_CALLS.has(dig(block, "type"))) log.leaveOut(at.source, "a call that the model's provider ran");
    else run.say(textOf([block]), at);
  }
  for (const given of listOf(message.tool_calls).map(fieldsOf)) {
    const inner = [given.function, given.custom].find(isFields) ?? given;
    call(inner.name ?? inner.function, inner.arguments ?? inner.args ?? inner.input, given.id);
  }
  if (isFields(message.function_call)) call(message.function_call.name, message.function_call.arguments, undefined);
  return calls;
}

function readResultBlock(run: Run, block: Fields, at: At): void {
  const call = run.callFor(idOf(block.tool_use_id ?? block.toolUseID), at);
  if (!call) return;
  const result = blockResult({ ...block, content: block.content ?? dig(block, "run", "result") });
  run.answer(call, { ...result, ...plainResult(result.output, call) }, at);
}

/** Tells a run what a list of chat messages holds. */
export function readChat(run: Run, messages: Iterable<ChatMessage>, log: Log, readResult = readPlain): void {
  let latest: Call[] = [];
  for (const { message, ...at } of messages) {
    const fields = fieldsOf(message);
    const role = stringOf(fields.role)?.toLowerCase();
    if (role === undefined) log.corrupt(at.source, "a message with no role");
    else if (role === "assistant") latest = readReply(run, fields, at, log);
    else if (role === "tool" || role === "function") {
      const id = idOf(fields.tool_call_id);
      const call = latest.find((one) => !one.result && (id === undefined || one.id === id)) ?? run.callFor(id, at);
      if (call) run.answer(call, readResult(fields, call), at);
    } else {
      run.hear(textOf(fields.content));
      const results = listOf(fields.content).filter((block) => dig(block, "type") === "tool_result");
      for (const block of results) readResultBlock(run, fieldsOf(block), at);
    }
  }
}
