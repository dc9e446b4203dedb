import { blockResult } from "../blocks.js";
import { readReply } from "../chat.js";
import { eachEntry, type Format, type Log } from "../format.js";
import { Run, type At, type Call, type Result } from "../run.js";
import { dig, fieldsOf, hasFields, idOf, isFields, listOf, stringOf, textOf, type Fields } from "../values.js";
import type { Source } from "../../record/rows.js";

/** Lines that open a file, and that no other format has. */
const BOOKKEEPING = { summary: "leafUuid", "file-history-snapshot": "snapshot", "queue-operation": "operation" };
const IN_BACKGROUND = /^Command (running in background|was manually backgrounded by user) with ID/;

function isLine(value: unknown): boolean {
  const { type, message } = fieldsOf(value);
  if (type === "user" || type === "assistant") return hasFields(message, "content");
  return Object.entries(BOOKKEEPING).some(([name, field]) => type === name && hasFields(value, field));
}

/** The result, and what the line beside it adds. A call that has not ended has no flag. */
function resultOf(block: Fields, details: Fields, call: Call): Result {
  const result = blockResult(block);
  const polled = call.tool === "TaskOutput" || call.tool === "BashOutput" ? result.output.slice(0, 400) : "";
  if (/<task_type>\w*agent</.test(polled)) call.hearsay = true;
  if (details.interrupted === true) return { ...result, status: "interrupted" };
  const running = details.backgroundTaskId || details.isAsync || polled.includes("<status>running<");
  if (running || IN_BACKGROUND.test(result.output)) return { output: result.output, status: "background" };
  // The command exited with a code that Claude Code deems harmless, such as grep's 1.
  return details.returnCodeInterpretation ? { output: result.output } : result;
}

interface Thread {
  run: Run;
  session: string | undefined;
  subagent: string | undefined;
}

/** The main agent of each session in a file, and its subagents. */
class Transcript {
  readonly threads = new Map<string, Thread>();
  private readonly calls = new Map<string, { run: Run; call: Call }>();
  private readonly early = new Map<string, { block: Fields; details: Fields; at: At }>();
  private readonly sidechains = new Map<unknown, string>();
  private readonly lines = new Set<string>();
  private session: string | undefined;

  constructor(private readonly log: Log) {}

  read(line: Fields, source: Source): void {
    this.session = idOf(line.sessionId ?? line.session_id) ?? this.session;
    const subagent = this.subagentOf(line);
    if (dig(line, "data", "type") !== "agent_progress") return this.readMessage(line, subagent, source);
    const nested = { timestamp: line.timestamp, ...fieldsOf(dig(line, "data", "message")) };
    this.readMessage(nested, idOf(dig(line, "data", "agentId") ?? line.parentToolUseID) ?? "subagent", source);
  }

  /** Reports the results whose calls never came. */
  finish(): void {
    for (const { at } of this.early.values()) this.log.leaveOut(at.source, "a result whose call is not in the log");
  }

  /** An inline subagent has no id, so it takes that of the line with which its chain starts. */
  private subagentOf(line: Fields): string | undefined {
    if (line.isSidechain !== true) return idOf(line.parent_tool_use_id);
    const id = idOf(line.agentId) ?? this.sidechains.get(line.parentUuid) ?? idOf(line.uuid) ?? "subagent";
    if (line.uuid) this.sidechains.set(line.uuid, id);
    return id;
  }

  private runOf(subagent: string | undefined): Run {
    const key = JSON.stringify([this.session, subagent]);
    const thread = this.threads.get(key) ?? { run: new Run(this.log), session: this.session, subagent };
    this.threads.set(key, thread);
    return thread.run;
  }

  private readMessage(line: Fields, subagent: string | undefined, source: Source): void {
    if (line.type !== "user" && line.type !== "assistant") return;
    if (!hasFields(line.message, "content")) return this.log.corrupt(source, "a message with no content");
    const message = fieldsOf(line.message);
    const at = { source: { ...source, id: idOf(line.uuid) }, micros: this.log.time(line.timestamp, source) };
    const run = this.runOf(subagent);
    if (line.type === "assistant") return this.readAssistant(run, message, at);
    run.hear(textOf(message.content));
    for (const block of listOf(message.content).map(fieldsOf)) {
      if (block.type === "tool_result")
        this.readResult(block, fieldsOf(line.toolUseResult ?? line.tool_use_result), at);
    }
  }

  private readAssistant(run: Run, message: Fields, at: At): void {
    if (message.model === "<synthetic>") return;
    const blocks = Array.isArray(message.content) ? message.content : [message.content];
    const content = blocks.filter((block) => {
      const id = dig(block, "type") === "tool_use" ? idOf(dig(block, "id")) : undefined;
      const key = id ? `${this.session} ${id}` : at.source.id && `${at.source.id} ${textOf([block])}`;
      return !key || this.lines.size < this.lines.add(key).size;
    });
    for (const call of readReply(run, { content }, at, this.log)) {
      const id = call.id ?? "";
      this.calls.set(id, { run, call });
      const early = this.early.get(id);
      if (early && this.early.delete(id)) this.readResult(early.block, early.details, early.at);
    }
  }

  private readResult(block: Fields, details: Fields, at: At): void {
    const id = stringOf(block.tool_use_id) ?? `line ${at.source.line}`;
    const made = this.calls.get(id);
    if (!made) this.early.set(id, { block, details, at });
    else if (!made.call.result) made.run.answer(made.call, resultOf(block, details, made.call), at);
  }
}

/** Claude Code's session files. Subagents may be inline, in files of their own, or inside `progress` lines. */
export const claudeCode: Format = {
  name: "claude-code",
  detect: ({ values }) => values.some(isLine),
  async *read(log) {
    const transcript = new Transcript(log);
    for await (const { value, source } of eachEntry(log)) {
      if (isFields(value) && typeof value.type === "string") transcript.read(value, source);
      else log.corrupt(source, "not a line of a Claude Code session");
    }
    transcript.finish();
    for (const { run, session, subagent } of transcript.threads.values()) {
      const labels = ["claude-code", session, subagent];
      yield session ? run.closeAs(labels.filter(Boolean).join("/"), session) : run.close(labels);
    }
  },
};
