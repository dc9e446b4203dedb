import { blockResult } from "./blocks.js";
import type { Result } from "./run.js";
import { namesIn, dig, fieldsOf, idOf, isFields, listOf, outputOf, stringOf, type Fields } from "./values.js";

/** One block of a message's content, whichever API wrote it. */
export type ContentPart =
  | { kind: "text"; text: string }
  | {
      kind: "call";
      name: unknown;
      args: unknown;
      id: string | undefined;
      /** Some keep it with the call. */ result?: Result;
    }
  | { kind: "result"; id: string | undefined; name?: unknown; result: Result }
  | { kind: "hosted" }
  | { kind: "quiet" }
  | { kind: "unknown"; type: string };

const TEXTS = namesIn("text input_text output_text");
const HOSTED = namesIn("server_tool_use mcp_tool_use server_tool_call");
/** Thinking, media and marks, by their type or, where a block has none, by their key. */
const QUIET = namesIn(`
  thinking redacted_thinking reasoning reasoningContent redacted-reasoning thoughtSignature refusal image image_url
  input_image input_audio input_file audio video file document blob uri data inlineData fileData source source-url
  source-document step-start cachePoint guardContent tool_reference tool-approval-request tool-approval-response`);

/** A list of `{text}` and `{json}`, as Bedrock writes a result. */
function bedrockOutput(content: unknown): string {
  return listOf(content)
    .map((block) => outputOf(dig(block, "text") ?? dig(block, "json")))
    .join("\n");
}

/** The AI SDK's `{type: "error-text", value}`, or before its version 5 the value alone. */
function sdkResult({ output, result, isError }: Fields): Result {
  const type = stringOf(dig(output, "type")) ?? "";
  if (type === "execution-denied") return { output: outputOf(dig(output, "reason")), status: "refused" };
  const value = /^(error-)?(text|json)$|^content$/.test(type) ? dig(output, "value") : (output ?? result);
  return { output: outputOf(value), flag: isError === true || type.startsWith("error") ? "error" : undefined };
}

/** A part of the AI SDK's UI messages holds a call and what came of it. */
function uiCall(part: Fields, name: unknown): ContentPart {
  const { state, output, errorText } = part;
  const results = new Map<unknown, Result>([
    ["result", { output: outputOf(part.result) }],
    ["output-available", { output: outputOf(output) }],
    ["output-error", { output: outputOf(errorText), flag: "error" }],
    ["output-denied", { output: "", status: "refused" }],
  ]);
  return { kind: "call", name, args: part.input ?? part.args, id: idOf(part.toolCallId), result: results.get(state) };
}

/** Gemini's `{output}` or `{error}`. Any other response is data. */
export function geminiResult(response: unknown): Result {
  const { output, error } = fieldsOf(response);
  const isAlone = Object.keys(fieldsOf(response)).length === 1;
  if (isAlone && error !== undefined) return { output: outputOf(error), flag: "error" };
  return { output: outputOf(isAlone ? (output ?? response) : response) };
}

/** Bedrock's and Gemini's blocks have no type: their one key tells what they are. */
function keyedPart(block: Fields): ContentPart {
  const { toolUse, toolResult } = block;
  const [called, responded] = [
    block.functionCall ?? block.function_call,
    block.functionResponse ?? block.function_response,
  ];
  if (isFields(toolUse)) return { kind: "call", name: toolUse.name, args: toolUse.input, id: idOf(toolUse.toolUseId) };
  if (isFields(toolResult)) {
    const flag = toolResult.status === "error" ? "error" : undefined;
    return {
      kind: "result",
      id: idOf(toolResult.toolUseId),
      result: { output: bedrockOutput(toolResult.content), flag },
    };
  }
  if (isFields(called)) return { kind: "call", name: called.name, args: called.args, id: idOf(called.id) };
  if (isFields(responded))
    return { kind: "result", id: idOf(responded.id), name: responded.name, result: geminiResult(responded.response) };
  if (typeof block.text === "string")
    return block.thought === true ? { kind: "quiet" } : { kind: "text", text: block.text };
  const [type] = Object.keys(block).filter((key) => block[key] !== null);
  return type === undefined || QUIET.has(type) ? { kind: "quiet" } : { kind: "unknown", type };
}

function partOf(block: unknown): ContentPart {
  if (typeof block === "string") return { kind: "text", text: block };
  if (!isFields(block)) return { kind: "quiet" };
  const { type, name, id } = block;
  if (typeof type !== "string") return keyedPart(block);
  if (TEXTS.has(type)) return { kind: "text", text: stringOf(block.text ?? block.content) ?? "" };
  switch (type) {
    case "tool_use": // Anthropic
    case "toolCall": // Pi
    case "tool_call": // OpenTelemetry and LangChain
      return { kind: "call", name, args: block.input ?? block.arguments ?? block.args, id: idOf(id) };
    case "tool_result": {
      const result = blockResult({ ...block, content: block.content ?? dig(block, "run", "result") });
      return { kind: "result", id: idOf(block.tool_use_id ?? block.toolUseID), result };
    }
    case "tool_call_response":
      return { kind: "result", id: idOf(id), result: { output: outputOf(block.response ?? block.result) } };
    case "tool-call":
      return { kind: "call", name: block.toolName, args: block.input ?? block.args, id: idOf(block.toolCallId) };
    case "tool-result":
      return { kind: "result", id: idOf(block.toolCallId), result: sdkResult(block) };
    case "tool-invocation":
      return uiCall(fieldsOf(block.toolInvocation), dig(block.toolInvocation, "toolName"));
  }
  if (QUIET.has(type) || /_tool_result$|^server_tool_call_response$|^data-/.test(type)) return { kind: "quiet" };
  if (type === "dynamic-tool" || type.startsWith("tool-"))
    return uiCall(block, block.toolName ?? type.slice("tool-".length));
  return HOSTED.has(type) ? { kind: "hosted" } : { kind: "unknown", type };
}

/** A message's content and calls, in the order in which they were written. */
export function partsOf(message: Fields): ContentPart[] {
  const content = Array.isArray(message.parts) ? message.parts : (message.content ?? message.text);
  const parts = (Array.isArray(content) ? content : [content]).map(partOf);
  const inBlocks = new Set(parts.map((part) => (part.kind === "call" ? part.id : undefined)));
  for (const given of listOf(message.tool_calls ?? message.toolCalls).map(fieldsOf)) {
    const inner = [given.function, given.custom].find(isFields) ?? given;
    const [name, id] = [inner.name ?? inner.function ?? inner.toolName, idOf(given.id ?? given.toolCallId)];
    if (!id || !inBlocks.has(id))
      parts.push({ kind: "call", name, args: inner.arguments ?? inner.args ?? inner.input, id });
  }
  for (const given of listOf(message.parts ? [] : message.toolInvocations).map(fieldsOf))
    parts.push(uiCall(given, given.toolName));
  const { name, arguments: args } = fieldsOf(message.function_call);
  return isFields(message.function_call) ? [...parts, { kind: "call", name, args, id: undefined }] : parts;
}

export function wordsIn(parts: readonly ContentPart[]): string {
  return parts.flatMap((part) => (part.kind === "text" ? [part.text] : [])).join("\n");
}
