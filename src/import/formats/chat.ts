import { createHash } from "node:crypto";
import type { Draft } from "../../record/rows.js";
import { isChatMessage, readChat, type ChatMessage } from "../chat.js";
import { within, type Entry } from "../entries.js";
import { eachEntry, type Format, type Log } from "../format.js";
import { Run } from "../run.js";
import { dig, fieldsOf, listOf, stringOf, textOf } from "../values.js";

/** Where a conversation keeps its messages. The first is a bare list. */
const LISTS = [[], ["messages"], ["request", "messages"], ["body", "messages"]];

function listIn(value: unknown): { path: string; messages: readonly unknown[] } | undefined {
  const lists = LISTS.map((keys) => ({ path: keys.join("."), messages: listOf(dig(value, ...keys)) }));
  return lists.find(({ messages }) => messages.some(isChatMessage));
}

function hasBlocks(message: unknown): boolean {
  return listOf(dig(message, "content")).some((block) =>
    /^tool_(use|result)$/.test(stringOf(dig(block, "type")) ?? ""),
  );
}

function placed({ value, source }: Entry, log: Log): ChatMessage {
  const { timestamp, created_at } = fieldsOf(value);
  return { message: value, source, micros: log.time(timestamp ?? created_at, source) };
}

/** A request log's last reply lies apart from the messages that it answers. */
function replyIn(entry: Entry): ChatMessage[] {
  const response = dig(entry.value, "response");
  const message = dig(listOf(dig(response, "choices"))[0], "message") ?? response;
  return isChatMessage(message) ? [{ message, source: within(entry, "response") }] : [];
}

/** For each message, a hash of the conversation up to it. */
function prefixHashes(messages: ChatMessage[]): string[] {
  const hash = createHash("sha256");
  return messages.map(({ message }) => {
    const { role, content, tool_calls } = fieldsOf(message);
    const ids = [...listOf(tool_calls), ...listOf(content)].flatMap((call) => stringOf(dig(call, "id")) ?? []);
    return hash
      .update(JSON.stringify([role, textOf(content), ids]))
      .copy()
      .digest("hex");
  });
}

function readConversation(messages: ChatMessage[], about: unknown, log: Log): Draft[] {
  const run = new Run(log);
  readChat(run, messages, log);
  return run.close(["chat", stringOf(dig(about, "model") ?? dig(about, "response", "model"))]);
}

/** A file is one list of messages, or many conversations. A request that a later one continues is read with that. */
async function* read(log: Log): AsyncGenerator<Draft[]> {
  const bare: ChatMessage[] = [];
  const requests = new Map<string | undefined, { messages: ChatMessage[]; about: unknown }>();
  for await (const entry of eachEntry(log)) {
    const list = listIn(entry.value);
    if (!list) {
      bare.push(placed(entry, log));
      continue;
    }
    const sent = list.messages.map((value, index) =>
      placed({ value, source: within(entry, `${list.path}[${index}]`) }, log),
    );
    const messages = [...sent, ...replyIn(entry)];
    if (messages.length === sent.length) yield readConversation(messages, entry.value, log);
    else {
      const hashes = prefixHashes(messages);
      for (const hash of hashes) requests.delete(hash);
      requests.set(hashes.at(-1), { messages, about: entry.value });
    }
  }
  for (const { messages, about } of requests.values()) yield readConversation(messages, about, log);
  yield readConversation(bare, undefined, log);
}

function messagesIn(values: unknown[]): unknown[] {
  return values.flatMap((value) => listIn(value)?.messages ?? [value]).filter(isChatMessage);
}

export const anthropicChat: Format = {
  name: "anthropic-chat",
  detect: ({ values }) => messagesIn(values).some(hasBlocks),
  read,
};

export const openaiChat: Format = { name: "openai-chat", detect: ({ values }) => messagesIn(values).length > 0, read };
