import { createHash } from "node:crypto";
import { groupBy } from "../../io/collections.js";
import type { Draft } from "../../record/rows.js";
import { isChatMessage, readChat, type ChatMessage } from "../chat.js";
import { within, type Entry } from "../entries.js";
import { eachEntry, type Format, type Log } from "../format.js";
import { Run } from "../run.js";
import { spellCall } from "../tools.js";
import { decoded, dig, fieldsOf, idOf, listOf, outputOf, stringOf, textOf } from "../values.js";

/** Where a conversation keeps its messages. The first is a bare list. */
const LISTS = [[], ["messages"], ["request", "messages"], ["body", "messages"]];
/** Where a log with one message a line says which conversation it belongs to. */
const CONVERSATION_KEYS = ["session_id", "sessionId", "conversation_id", "conversationId", "thread_id"];

function listIn(value: unknown): { path: string; messages: readonly unknown[] } | undefined {
  const lists = LISTS.map((keys) => ({ path: keys.join("."), messages: listOf(dig(value, ...keys)) }));
  return lists.find(({ messages }) => messages.some(isChatMessage));
}

function hasBlocks(message: unknown): boolean {
  return listOf(dig(message, "content")).some((block) =>
    /^tool_(use|result)$/.test(stringOf(dig(block, "type")) ?? ""),
  );
}

/** OpenAI's Responses API lists calls, results and thinking as items with no role. */
function asMessage(item: unknown): unknown {
  const { type, role, call_id: id, output } = fieldsOf(item);
  if (role !== undefined) return item;
  if (type === "reasoning") return { role: "assistant" };
  if (type === "function_call" || type === "custom_tool_call") {
    return { role: "assistant", tool_calls: [{ ...fieldsOf(item), id }] };
  }
  return stringOf(type)?.endsWith("_call_output") ? { role: "tool", tool_call_id: id, content: output } : item;
}

function placed({ value, source }: Entry, log: Log): ChatMessage {
  const { timestamp, created_at } = fieldsOf(value);
  return { message: asMessage(value), source, micros: log.time(timestamp ?? created_at, source) };
}

/** A request log's last reply lies apart from the messages that it answers. */
function replyIn(entry: Entry): ChatMessage[] {
  const response = dig(entry.value, "response", "body") ?? dig(entry.value, "response");
  const message = dig(listOf(dig(response, "choices"))[0], "message") ?? response;
  return isChatMessage(message) ? [{ message, source: within(entry, "response") }] : [];
}

/** Some servers number calls from 0 in every run, so an id alone does not tell two calls apart. */
function callKey(call: unknown): string[] {
  const { id, input, function: inner } = fieldsOf(call);
  return typeof id === "string" ? [spellCall(id, decoded(dig(inner, "arguments") ?? input))] : [];
}

/** For each message, a hash of the conversation up to it. */
function prefixHashes(messages: ChatMessage[]): string[] {
  const hash = createHash("sha256").update(String(messages[0]?.micros));
  return messages.map(({ message }) => {
    const { role, content, tool_calls } = fieldsOf(message);
    const ids = [...listOf(tool_calls), ...listOf(content)].flatMap(callKey);
    const results = listOf(content).filter((block) => dig(block, "type") === "tool_result");
    return hash
      .update(JSON.stringify([role, textOf(content), ids, results.map((block) => outputOf(dig(block, "content")))]))
      .copy()
      .digest("hex");
  });
}

function readConversation(messages: ChatMessage[], about: unknown, log: Log): Draft[] {
  const run = new Run(log);
  readChat(run, messages, log);
  const models = [[], ["response"], ["request"], ["body"]].map((keys) => stringOf(dig(about, ...keys, "model")));
  return run.close(["chat", models.find(Boolean)]);
}

/** Messages that stand alone, by conversation. One that names none belongs with the one before. */
function conversationsIn(entries: Entry[]): Iterable<Entry[]> {
  const named = ({ value }: Entry): string | undefined =>
    CONVERSATION_KEYS.map((key) => idOf(dig(value, key))).find(Boolean);
  let current = entries.map(named).find(Boolean);
  return groupBy(entries, (entry) => (current = named(entry) ?? current)).values();
}

/** A file is one list of messages, or many conversations. A request that another continues is read with that. */
async function* read(log: Log): AsyncGenerator<Draft[]> {
  const bare: Entry[] = [];
  const requests = new Map<string, { messages: ChatMessage[]; about: unknown }[]>();
  const continued = new Set<string>();
  for await (const entry of eachEntry(log)) {
    const list = listIn(entry.value);
    if (!list) {
      bare.push(entry);
      continue;
    }
    const sent = list.messages.map((value, index) =>
      placed({ value, source: within(entry, `${list.path}[${index}]`) }, log),
    );
    const messages = [...sent, ...replyIn(entry)];
    const hashes = prefixHashes(messages);
    const whole = hashes.pop() ?? "";
    for (const hash of hashes) {
      requests.delete(hash);
      continued.add(hash);
    }
    const isFinished = messages.length === sent.length && dig(sent.at(-1)?.message, "role") === "assistant";
    if (isFinished) yield readConversation(messages, entry.value, log);
    else if (!continued.has(whole)) {
      requests.set(whole, [...(requests.get(whole) ?? []), { messages, about: entry.value }]);
    }
  }
  for (const { messages, about } of [...requests.values()].flat()) yield readConversation(messages, about, log);
  for (const entries of conversationsIn(bare)) {
    const messages = entries.map((entry) => placed(entry, log));
    yield readConversation(messages, undefined, log);
  }
}

function messagesIn(values: unknown[]): unknown[] {
  return values.flatMap((value) => listIn(value)?.messages ?? [value]).filter(isChatMessage);
}

export const anthropicChat: Format = {
  name: "anthropic-chat",
  version: 2,
  detect: ({ values }) => messagesIn(values).some(hasBlocks),
  read,
};

export const openaiChat: Format = {
  name: "openai-chat",
  version: 2,
  detect: ({ values }) => messagesIn(values).length > 0,
  read,
};
