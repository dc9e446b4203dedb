import { groupBy } from "../../io/collections.js";
import type { Draft } from "../../record/index.js";
import { readChat, type ChatMessage } from "../chat.js";
import { within, type Entry } from "../entries.js";
import type { Log } from "../format.js";
import { Run, type At, type Call, type Result } from "../run.js";
import { isShell } from "../tools.js";
import { dig, fieldsOf, idOf, integerOf, isFields, joinOutput, listOf, outputOf, stringOf } from "../values.js";
import type { Fields } from "../values.js";

const ATTACHMENT = /^(?:attachment|tc):\/\/(\w+)$/;
const ERROR_STATUS = new Map<unknown, Result["status"]>([
  ["timeout", "interrupted"],
  ["cancelled", "interrupted"],
  ["approval", "refused"],
  ["parsing", "refused"],
]);

function resolved(value: unknown, attachments: Fields): unknown {
  if (typeof value === "string") return stringOf(attachments[ATTACHMENT.exec(value)?.[1] ?? ""]) ?? value;
  if (Array.isArray(value)) return value.map((item) => resolved(item, attachments));
  if (!isFields(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, resolved(item, attachments)]));
}

interface ToolEvent extends At {
  event: Fields;
  /** The sandbox's commands between this call and the next. */
  execs: Fields[];
  /** The id of the nearest agent span around it. */
  agent: string | undefined;
}

/** Events hold the times, the exit codes, and the calls that `messages` lacks: a subagent's, or compacted ones. */
function readEvents(entry: Entry, log: Log): { tools: ToolEvent[]; replies: Map<unknown, number | undefined> } {
  const attachments = fieldsOf(dig(entry.value, "attachments"));
  const tools: ToolEvent[] = [];
  const replies = new Map<unknown, number | undefined>();
  const agents = new Map<unknown, string | undefined>();
  for (const [index, event] of listOf(dig(entry.value, "events")).map(fieldsOf).entries()) {
    const source = within(entry, `events[${index}]`);
    const micros = log.time(event.completed ?? event.timestamp, source);
    const reply = dig(listOf(dig(event, "output", "choices"))[0], "message", "id");
    if (event.event === "model" && reply) replies.set(reply, micros);
    if (event.event === "span_begin") {
      agents.set(event.id, event.type === "agent" ? idOf(event.id) : agents.get(event.parent_id));
    }
    if (event.event === "sandbox") tools.at(-1)?.execs.push(fieldsOf(resolved(event, attachments)));
    if (event.event !== "tool") continue;
    const whole = fieldsOf(resolved(event, attachments));
    const execs = listOf(whole.events).map(fieldsOf);
    tools.push({ event: whole, execs, source, micros, agent: agents.get(event.span_id) });
  }
  return { tools, replies };
}

/** The bash tool drops the exit code. The sandbox keeps it, beside the same command in shell quoting. */
function exitCodeOf({ command, tool }: Call, event: ToolEvent | undefined): number | undefined {
  const plain = (text: string): string => text.replace(/[\s'"\\]/g, "");
  const typed = plain(command).slice(0, 200);
  const own = event?.execs.filter(({ action, cmd }) => action === "exec" && plain(stringOf(cmd) ?? "").includes(typed));
  return isShell(tool ?? "") && own?.length === 1 ? integerOf(own[0]?.result) : undefined;
}

function resultOf(content: unknown, error: unknown, call: Call, event: ToolEvent | undefined): Result {
  if (!isFields(error)) return { output: outputOf(content), exit_code: exitCodeOf(call, event) };
  const output = joinOutput(outputOf(content), stringOf(error.message));
  return { output, status: ERROR_STATUS.get(error.type), flag: "error" };
}

function readToolEvent(run: Run, tool: ToolEvent): void {
  const { event, source, micros } = tool;
  const call = run.call(stringOf(event.function) ?? "", event.arguments, idOf(event.id), { source, micros });
  if (event.pending !== true) run.answer(call, resultOf(event.result, event.error, call, tool));
}

/** One sample in one epoch, and its subagents. `spec` is the log's `eval`. */
export function readSample(entry: Entry, spec: unknown, log: Log): Draft[] {
  const sample = fieldsOf(entry.value);
  const messages = listOf(resolved(sample.messages, fieldsOf(sample.attachments))).map(fieldsOf);
  const { tools, replies } = readEvents(entry, log);
  const ids = new Set(messages.flatMap(({ tool_calls }) => listOf(tool_calls).map((call) => dig(call, "id"))));
  const byId = groupBy(tools, ({ event }) => event.id);
  const mainAgent = (tools.find(({ event }) => ids.has(event.id)) ?? tools[0])?.agent;
  const others = groupBy(
    tools.filter(({ event }) => !ids.has(event.id)),
    ({ agent }) => agent,
  );
  const dropped = others.get(mainAgent) ?? [];
  others.delete(mainAgent);

  const facts = { harness: "inspect", harness_version: stringOf(dig(spec, "packages", "inspect_ai")) };
  const run = new Run(log, { ...facts, model: stringOf(dig(spec, "model")) });
  let answered: ToolEvent | undefined;
  function* inOrder(): Generator<ChatMessage> {
    for (const [index, message] of messages.entries()) {
      answered = message.role === "tool" ? byId.get(message.tool_call_id)?.shift() : undefined;
      const micros = answered?.micros ?? replies.get(message.id);
      while (dropped[0] && (dropped[0].micros ?? 0) < (micros ?? 0)) dropped.splice(0, 1).forEach(readDropped);
      yield { message, source: within(entry, `messages[${index}]`), micros };
    }
    dropped.forEach(readDropped);
  }
  const readDropped = (tool: ToolEvent): void => readToolEvent(run, tool);
  readChat(run, inOrder(), log, ({ content, error }, call) => resultOf(content, error, call, answered));

  const place = `${idOf(sample.id) ?? "sample"}.${idOf(sample.epoch) ?? 1}`;
  const drafts = run.close([stringOf(dig(spec, "task")) ?? "inspect", place, stringOf(dig(spec, "model"))]);
  const subagents = [...others.values()].flatMap((calls) => {
    const subagent = new Run(log, { ...facts, parent: run.agent });
    for (const tool of calls) readToolEvent(subagent, tool);
    return subagent.close([drafts[0]?.agent ?? place, "subagent"]);
  });
  return [...drafts, ...subagents];
}
