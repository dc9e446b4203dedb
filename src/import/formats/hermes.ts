import { plainResult } from "../chat.js";
import { within } from "../entries.js";
import { runFormat, type Log } from "../format.js";
import { Run, withoutThinking, type At, type Call } from "../run.js";
import { decoded, dig, fieldsOf, hasFields, listOf, outputOf, stringOf } from "../values.js";

/** The text before the first tag, then what each pair of tags holds, with the text that follows it. */
function splitTags(text: string, tag: string): { before: string; tagged: { inner: string; after: string }[] } {
  const [open, close] = [`<${tag}>`, `</${tag}>`];
  // A tag inside a JSON string, as when an agent reads a log like this one, starts no line.
  const [before = "", ...parts] = text.split(
    new RegExp(`(?:^|(?<=${close}))[ \\t]*${open}|${open}(?=\\r?\\n|\\{")`, "m"),
  );
  const tagged = parts.map((part) => {
    const end = part.includes(close) ? part.lastIndexOf(close) : part.length;
    return { inner: part.slice(0, end).trim(), after: part.slice(end + close.length) };
  });
  return { before, tagged };
}

/** A call that cannot be read keeps its place, since results are matched by position. */
function readCalls(run: Run, text: string, at: At, log: Log): (Call | undefined)[] {
  const { before, tagged } = splitTags(withoutThinking(text), "tool_call");
  run.say(before, at);
  return tagged.map(({ inner, after }) => {
    const { name, arguments: args } = fieldsOf(decoded(inner));
    const call = typeof name === "string" ? run.call(name, args, undefined, at) : undefined;
    if (!call) log.corrupt(at.source, "a tool call that is not JSON with a name");
    run.say(after, at);
    return call;
  });
}

/** Plain ShareGPT has no tags: a turn is one result. */
function resultsIn(text: string): { tool?: string; content: unknown }[] {
  const { tagged } = splitTags(text, "tool_response");
  if (tagged.length === 0) return [{ content: text }];
  return tagged.map(({ inner }) => {
    const response = fieldsOf(decoded(inner));
    return { tool: stringOf(response.name), content: "content" in response ? response.content : inner };
  });
}

/** Results come in the order of their calls. One that names another tool shows that a call got none. */
function takeCall(calls: (Call | undefined)[], tool: string): Call | undefined {
  const named = calls.findIndex((call) => call === undefined || call.tool === tool);
  return calls.splice(Math.max(named, 0), 1)[0];
}

/** Hermes trajectories: ShareGPT conversations with `<tool_call>` and `<tool_response>` tags. */
export const hermes = runFormat(
  "hermes",
  2,
  (value) => listOf(dig(value, "conversations")).some((turn) => hasFields(turn, "from", "value")),
  (entry, log) => {
    const { conversations, timestamp, model } = fieldsOf(entry.value);
    const run = new Run(log, { harness: "hermes", model: stringOf(model) });
    const micros = log.time(timestamp, entry.source);
    let calls: (Call | undefined)[] = [];
    for (const [index, turn] of listOf(conversations).map(fieldsOf).entries()) {
      const at = { source: within(entry, `conversations[${index}]`), micros };
      const [from, text] = [turn.from, stringOf(turn.value)];
      if (text === undefined) log.corrupt(at.source, "a turn with no text");
      else if (from === "gpt" || from === "assistant") calls = readCalls(run, text, at, log);
      else if (from === "function_call") calls = readCalls(run, `<tool_call>\n${text}`, at, log);
      else if (from === "human" || from === "user") run.prompt(text, at);
      else if (from !== "tool" && from !== "observation") run.hear(text);
      else {
        for (const { tool, content } of resultsIn(text)) {
          const call = tool === undefined ? calls.shift() : takeCall(calls, tool);
          if (call) run.answer(call, plainResult(outputOf(content), call));
          else log.leaveOut(at.source, "a result whose call is not in the log");
        }
      }
    }
    return run.close(["hermes", stringOf(model)]);
  },
);
