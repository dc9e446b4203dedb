import { createHash } from "node:crypto";
import { groupBy } from "../../io/collections.js";
import type { Draft } from "../../record/index.js";
import { asMessage, isChatMessage, readChat, type ChatMessage } from "../chat.js";
import { within, type Entry } from "../entries.js";
import { eachEntry, type Format, type Log } from "../format.js";
import { partsOf } from "../parts.js";
import { Run } from "../run.js";
import { spellCall } from "../tools.js";
import { decoded, dig, fieldsOf, idOf, listOf, stringOf } from "../values.js";

/** Where a conversation keeps its messages. The first is a bare list. */
const LISTS = [
  [],
  ["messages"],
  ["request", "messages"],
  ["body", "messages"],
  ["request", "contents"],
  ["request", "input"],
];
/** Where a log with one message a line says which conversation it belongs to. */
const CONVERSATION_KEYS = ["session_id", "sessionId", "conversation_id", "conversationId", "thread_id"];

/** Data sets name their column of messages as they like, and some keep it as JSON text. */
function listsIn(value: unknown): { path: string; messages: readonly unknown[] }[] {
  const holdsChat = ({ messages }: { messages: readonly unknown[] }): boolean => messages.some(isChatMessage);
  const usual = LISTS.map((keys) => ({ path: keys.join("."), messages: listOf(dig(value, ...keys)) })).find(holdsChat);
  if (usual || isChatMessage(value)) return usual ? [usual] : [];
  const columns = Object.entries(fieldsOf(value)).map(([path, cell]) => ({ path, messages: listOf(decoded(cell)) }));
  return columns.filter(holdsChat).sort((a, b) => b.messages.length - a.messages.length);
}

function hasBlocks(message: unknown): boolean {
  return listOf(dig(message, "content")).some((block) =>
    /^tool_(use|result)$/.test(stringOf(dig(block, "type")) ?? ""),
  );
}

function placed({ value, source }: Entry, log: Log): ChatMessage {
  const { timestamp, created_at } = fieldsOf(value);
  return { message: asMessage(value), source, micros: log.time(timestamp ?? created_at, source) };
}

/** A request log's last reply lies apart from the messages that it answers. */
function replyIn(entry: Entry): ChatMessage[] {
  const response = dig(entry.value, "response", "body") ?? dig(entry.value, "response");
  const first = (key: string): unknown => listOf(dig(response, key))[0];
  // OpenAI's two APIs, Gemini's, Bedrock's and Anthropic's.
  const one =
    dig(first("choices"), "message") ??
    dig(first("candidates"), "content") ??
    dig(response, "output", "message") ??
    response;
  const messages = isChatMessage(one) ? [one] : listOf(dig(response, "output")).map(asMessage);
  return messages.map((message) => ({ message, source: within(entry, "response") }));
}

/** For each message, a hash of the conversation up to it. Some servers number calls from 0 in every run. */
function prefixHashes(messages: ChatMessage[]): string[] {
  const hash = createHash("sha256").update(String(messages[0]?.micros));
  return messages.map(({ message }) => {
    const parts = partsOf(fieldsOf(message)).flatMap((part) => {
      if (part.kind === "call") return spellCall(part.id ?? String(part.name), decoded(part.args));
      return part.kind === "result" ? part.result.output : part.kind === "text" && part.text ? part.text : [];
    });
    return hash
      .update(JSON.stringify([dig(message, "role"), parts]))
      .copy()
      .digest("hex");
  });
}

function readConversation(messages: ChatMessage[], about: unknown, log: Log): Draft[] {
  const models = [[], ["response"], ["request"], ["body"]].map((keys) => stringOf(dig(about, ...keys, "model")));
  const run = new Run(log, {
    model: models.find(Boolean) ?? stringOf(dig(about, "model_name") ?? dig(about, "modelId")),
  });
  readChat(run, messages, log);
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
    const [list, ...others] = listsIn(entry.value);
    for (const { path } of others) log.unknown("second list of messages", path);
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
    const isFinished =
      messages.length === sent.length && /^(assistant|model|ai)$/.test(String(dig(sent.at(-1)?.message, "role")));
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
  return values.flatMap((value) => listsIn(value)[0]?.messages ?? [value]).filter(isChatMessage);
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
