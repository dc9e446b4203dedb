import type { ContentPart } from "./parts.js";
import { decoded, fieldsOf } from "./values.js";

// Models that have no tool calls write them into their replies, and are answered in the next user message.

/** <function=bash><parameter=command>ls</parameter></function>, or <tool_call>{"name": …}</tool_call> */
const CALL =
  /^(?:<tool_call>\s*)?<function=([\w.-]+)>([^]*?)(?:<\/function>(?:\s*<\/tool_call>)?|$(?![^]))|^<tool_call>([^]*?)(?:<\/tool_call>|$(?![^]))/gm;
const PARAMETER = /<parameter=([\w.-]+)>\n?([^]*?)(?:\n?<\/parameter>|$)/g;
const RESULT_TITLE = /^\s*(OBSERVATION:|EXECUTION RESULT of \[[\w.-]+\]:)\s?/;
const RESPONSE = /<tool_response>\n?([^]*?)(?:\n?<\/tool_response>|$)/g;
/** SWE-agent closes each result with the editor's state and a prompt. Its call is the reply's last fenced block. */
const EDITOR_STATE = /\n?\(Open file: .*\)\n\(Current directory: .*\)\nbash-\$\s*$/;
const FENCED = /^```\w*\n([^]*?)\n```$/gm;
const NO_CALL = "Your output was not formatted correctly";
/** Calls in text that are not read. */
export const OTHER_CALLS = /^<(execute_\w+|function_calls|invoke|tool_use|tool_code)\b/m;

/** A reply's words and the calls written among them. */
export function withTextCalls(text: string): ContentPart[] {
  const parts: ContentPart[] = [];
  let from = 0;
  for (const { 0: whole, 1: tool, 2: body = "", 3: json, index } of text.matchAll(CALL)) {
    const { name = tool, arguments: args } = fieldsOf(decoded(json));
    const parameters = Object.fromEntries([...body.matchAll(PARAMETER)].map(([, key, value]) => [key, value]));
    parts.push(
      { kind: "text", text: text.slice(from, index) },
      { kind: "call", name, args: args ?? parameters, id: undefined },
    );
    from = index + whole.length;
  }
  return [...parts, { kind: "text", text: text.slice(from) }];
}

/** A reply's words and its fenced command, if the `next` message is SWE-agent's answer to one. */
export function withFencedCall(text: string, next: string): ContentPart[] | undefined {
  const block = EDITOR_STATE.test(next) && !next.startsWith(NO_CALL) ? [...text.matchAll(FENCED)].at(-1) : undefined;
  if (!block) return undefined;
  const words = text.slice(0, block.index) + text.slice(block.index + block[0].length);
  return [
    { kind: "text", text: words },
    { kind: "call", name: "bash", args: { command: block[1] }, id: undefined },
  ];
}

/** The results in a message that follows such calls, if it is marked as holding any. */
export function textResults(text: string): string[] {
  if (RESULT_TITLE.test(text) || EDITOR_STATE.test(text))
    return [text.replace(RESULT_TITLE, "").replace(EDITOR_STATE, "")];
  return text.trimStart().startsWith("<tool_response>")
    ? [...text.matchAll(RESPONSE)].map(([, output = ""]) => output)
    : [];
}
