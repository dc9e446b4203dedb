import type { Source } from "../../record/index.js";
import { eventFormat } from "../events.js";
import type { Log } from "../format.js";
import { Run, type At } from "../run.js";
import type { EventReader, Thread } from "../thread.js";
import { dig, hasFields, idOf, namesIn, stringOf, type Fields } from "../values.js";

const QUIET_EVENTS = namesIn("error result");

class Stream implements EventReader {
  private readonly all: Thread[] = [];
  /** A reply comes in pieces, and ends with the next event of another sort. */
  private reply: { text: string; at: At } | undefined;

  constructor(private readonly log: Log) {}

  threads(): Thread[] {
    return this.all;
  }

  read(event: Fields, source: Source): boolean {
    const { type, role, content } = event;
    if (typeof type !== "string") return false;
    const at = { source, micros: this.log.time(event.timestamp, source) };
    const isReply = type === "message" && role === "assistant";
    if (!isReply || event.delta !== true) this.finish();
    const { run } = (type === "init" ? undefined : this.all.at(-1)) ?? this.begin(event);
    if (isReply) this.reply = { text: (this.reply?.text ?? "") + (stringOf(content) ?? ""), at };
    else if (type === "message") run.prompt(stringOf(content) ?? "", at);
    else if (type === "tool_use") run.call(stringOf(event.tool_name) ?? "", event.parameters, idOf(event.tool_id), at);
    else if (type === "tool_result") {
      const call = run.callFor(idOf(event.tool_id), at);
      const output = stringOf(event.output) ?? stringOf(dig(event.error, "message")) ?? "";
      // For a shell, success only says that the command ran.
      if (call) run.answer(call, { output, flag: event.status === "error" ? "error" : undefined }, at);
    } else if (type !== "init" && !QUIET_EVENTS.has(type)) this.log.unknown("gemini-stream event", type);
    return true;
  }

  finish(): void {
    if (this.reply) this.all.at(-1)?.run.say(this.reply.text, this.reply.at);
    this.reply = undefined;
  }

  private begin({ session_id, model }: Fields): Thread {
    const run = new Run(this.log, { harness: "gemini-cli", model: stringOf(model) });
    const thread = { run, labels: ["gemini-cli", idOf(session_id)], session: undefined };
    this.all.push(thread);
    return thread;
  }
}

/** What `gemini --output-format stream-json` prints. */
export const geminiStream = eventFormat({
  name: "gemini-stream",
  version: 1,
  title: "Gemini CLI's stream",
  detect: ({ values }) =>
    values.some((value) =>
      dig(value, "type") === "init"
        ? hasFields(value, "session_id", "model")
        : dig(value, "type") === "tool_use" && hasFields(value, "tool_name", "tool_id"),
    ),
  open: (log) => new Stream(log),
});
