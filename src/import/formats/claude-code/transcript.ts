import { crc32 } from "node:zlib";
import type { Source } from "../../../record/index.js";
import { BackgroundCommands } from "../../background.js";
import { blockResult } from "../../blocks.js";
import { readReply } from "../../chat.js";
import { nameOf, type EventReader, type Thread } from "../../thread.js";
import type { Log } from "../../format.js";
import { keepNewest } from "../../newest.js";
import { Run, type At, type Call, type Result } from "../../run.js";
import { namesIn, dig, fieldsOf, hasFields, idOf, listOf, stringOf, textOf, type Fields } from "../../values.js";
import { withSavedOutput } from "./saved-output.js";
import { noticeOf, noticesIn, readOf, reportOf, startedTask, taskRead, taskStopped, type Notice } from "./tasks.js";

/** Lines that hold neither work nor speech. */
const BOOKKEEPING = namesIn(`
  summary system progress attachment file-history-snapshot file-history-delta ai-title custom-title
  last-prompt tag mode permission-mode pr-link bridge-session agent-name agent-color agent-setting worktree-state
  attribution-snapshot content-replacement task-summary result stream_event rate_limit_event tool_progress
  tool_use_summary`);
/** What the harness writes into user lines. */
const INJECTED =
  /^\s*(<(command-|local-command-|bash-|system-reminder|(task|agent)-notification|ide_|user-prompt-submit-hook)|\[Request interrupted|Caveat: The messages below|Stop hook feedback)/;
const REJECTION_WORDS = /^The user doesn't want to proceed[^]*?the user said:\s*([^]+)/;
const CWD_NOTE = /(^|\n)Shell cwd was reset to [^\n]*$/;

interface Made {
  run: Run;
  call: Call;
  reads: string | undefined;
  stops: string | undefined;
}

/** The main agent of each session in a file, and its subagents. */
export class Transcript implements EventReader {
  private readonly byAgent = new Map<string, Thread>();
  private readonly calls = new Map<string | undefined, Made>();
  private readonly early = new Map<string, { block: Fields; details: Fields; at: At }>();
  private readonly sidechains = new Map<unknown, string>();
  /** Calls that start a subagent, by their prompt. In 1.0 nothing else ties the two. */
  private readonly prompts = new Map<unknown, Call>();
  private readonly lines = new Set<string>();
  private readonly background = new BackgroundCommands();
  private readonly backgroundAgents = new BackgroundCommands();
  /** Notices that wait to be given to the agent. */
  private readonly queued = new Set<Notice>();
  private session: string | undefined;
  private isFollowed = false;

  constructor(private readonly log: Log) {}

  threads(): Iterable<Thread> {
    return this.byAgent.values();
  }

  read(line: Fields, source: Source): boolean {
    if (typeof line.type !== "string") return false;
    this.session = idOf(line.sessionId ?? line.session_id) ?? this.session;
    const subagent = this.subagentOf(line);
    if (dig(line, "data", "type") === "agent_progress") {
      const id = idOf(dig(line, "data", "agentId") ?? line.parentToolUseID) ?? "subagent";
      this.link(this.calls.get(idOf(line.parentToolUseID))?.call, id);
      this.readMessage({ timestamp: line.timestamp, ...fieldsOf(dig(line, "data", "message")) }, id, source);
    } else if (line.type === "user" || line.type === "assistant") this.readMessage(line, subagent, source);
    else if (dig(line, "attachment", "type") === "queued_command") {
      // What came while the agent was at work.
      const at = { source, micros: this.log.time(line.timestamp, source) };
      this.readWords(this.runOf(subagent), textOf(dig(line, "attachment", "prompt")), at);
    } else if (line.type === "queue-operation") this.readQueue(line, source);
    else if (line.subtype === "task_notification")
      this.readNotice(this.runOf(subagent), noticeOf(line), { source, micros: this.log.time(line.timestamp, source) });
    else if (!BOOKKEEPING.has(line.type)) this.log.unknown("claude-code event", line.type);
    return true;
  }

  finish(): void {
    for (const { at } of this.early.values()) this.log.leaveOut(at.source, "a result whose call is not in the log");
  }

  forget(): void {
    this.isFollowed = true;
    for (const [id, { call }] of this.calls)
      if (call.result && call.result.status !== "background") this.calls.delete(id);
    for (const [prompt, { result }] of this.prompts) if (result) this.prompts.delete(prompt);
    for (const memory of [this.calls, this.early, this.sidechains, this.prompts, this.lines, this.byAgent, this.queued])
      keepNewest<unknown>(memory);
    this.background.forget();
    this.backgroundAgents.forget();
  }

  /** An inline subagent has no id, so it takes that of the line with which its chain starts. */
  private subagentOf(line: Fields): string | undefined {
    const caller = idOf(line.parent_tool_use_id);
    if (caller) this.link(this.calls.get(caller)?.call, caller);
    if (line.isSidechain !== true) return caller;
    const id = idOf(line.agentId) ?? this.sidechains.get(line.parentUuid) ?? idOf(line.uuid) ?? "subagent";
    if (line.uuid && !line.agentId) this.sidechains.set(line.uuid, id);
    if (!line.parentUuid) this.link(this.prompts.get(textOf(dig(line, "message", "content"))), id);
    return id;
  }

  private agentOf(subagent: string | undefined): string | undefined {
    return this.session && nameOf({ labels: ["claude-code", this.session, subagent] });
  }

  private link(call: Call | undefined, subagent: string | undefined): void {
    if (call && subagent) call.subagent ??= this.agentOf(subagent);
  }

  private runOf(subagent: string | undefined): Run {
    const { session } = this;
    const key = `${session}\n${subagent}`;
    const thread = this.byAgent.get(key) ?? {
      run: new Run(this.log, { harness: "claude-code", parent: subagent && this.agentOf(undefined) }),
      session,
      labels: ["claude-code", session, subagent],
    };
    // In a growing log, the agent that has been idle longest is forgotten first.
    if (this.isFollowed) this.byAgent.delete(key);
    this.byAgent.set(key, thread);
    return thread.run;
  }

  private readMessage(line: Fields, subagent: string | undefined, source: Source): void {
    if (line.type !== "user" && line.type !== "assistant") return;
    if (!hasFields(line.message, "content")) return this.log.corrupt(source, "a message with no content");
    const message = fieldsOf(line.message);
    const at = { source: { ...source, id: idOf(line.uuid) }, micros: this.log.time(line.timestamp, source) };
    const run = this.runOf(subagent);
    run.facts.harness_version ??= stringOf(line.version);
    if (line.type === "assistant") return this.readAssistant(run, message, at);
    run.hear(textOf(message.content));
    const blocks = Array.isArray(message.content) ? message.content : [message.content];
    for (const block of blocks.map(fieldsOf)) {
      if (block.type === "tool_result")
        this.readResult(block, fieldsOf(line.toolUseResult ?? line.tool_use_result), at);
    }
    const isSpoken = line.isMeta !== true && line.isCompactSummary !== true;
    const texts = blocks.map((block) => textOf([block])).filter(Boolean);
    if (texts.length === 0 || !this.isFirst(at.source.id)) return;
    for (const text of texts.filter((one) => noticesIn(one).length > 0)) this.readWords(run, text, at);
    if (isSpoken) this.readWords(run, texts.filter((text) => !INJECTED.test(text)).join("\n"), at);
  }

  /** A person's words, another agent's, or the harness's notice that a task has ended. */
  private readWords(run: Run, text: string, at: At): void {
    const notices = noticesIn(text);
    for (const notice of notices) this.readNotice(run, notice, at);
    if (notices.length > 0 || INJECTED.test(text)) return;
    run.reply(text, at, text.startsWith("<teammate-message") ? "agent" : undefined);
  }

  private readNotice(run: Run, { task, ending, report }: Notice, at: At): void {
    const [command, agent] = [this.background.find(task), this.backgroundAgents.find(task)];
    if (command && ending) this.background.end(command, ending, at);
    if (agent && ending) this.backgroundAgents.end(agent, ending, at);
    if (!command && report) run.handoff(report, this.agentOf(task), at);
  }

  /** A notice that is given in the middle of a reply is removed from the queue, and may be logged nowhere else. */
  private readQueue({ operation, content, timestamp }: Fields, source: Source): void {
    if (operation === "enqueue") for (const notice of noticesIn(textOf(content))) this.queued.add(notice);
    if (operation !== "remove") return;
    const at = { source, micros: this.log.time(timestamp, source) };
    for (const notice of this.queued) this.readNotice(this.runOf(undefined), { ...notice, report: undefined }, at);
    this.queued.clear();
  }

  private isFirst(key: string | undefined): boolean {
    return !key || this.lines.size < this.lines.add(key).size;
  }

  private readAssistant(run: Run, message: Fields, at: At): void {
    if (message.model === "<synthetic>") return;
    const blocks = Array.isArray(message.content) ? message.content : [message.content];
    const content = blocks.filter((block) => {
      const id = dig(block, "type") === "tool_use" ? idOf(dig(block, "id")) : undefined;
      return this.isFirst(id ? `${this.session} ${id}` : at.source.id && `${at.source.id} ${crc32(textOf([block]))}`);
    });
    for (const call of readReply(run, { content, model: message.model }, at, this.log)) {
      const id = call.id ?? "";
      const input = dig(
        listOf(content).find((block) => dig(block, "id") === call.id),
        "input",
      );
      this.calls.set(id, { run, call, reads: taskRead(call.tool, input), stops: taskStopped(call.tool, input) });
      if (call.delegates) this.prompts.set(dig(input, "prompt"), call);
      const early = this.early.get(id);
      if (early && this.early.delete(id)) this.readResult(early.block, early.details, early.at);
    }
  }

  private readResult(block: Fields, details: Fields, at: At): void {
    const id = stringOf(block.tool_use_id) ?? `line ${at.source.line}`;
    const made = this.calls.get(id);
    if (!made) return void this.early.set(id, { block, details, at });
    if (made.call.result) return;
    const result = this.resultOf(made, block, details, at);
    made.run.answer(made.call, result, at);
    if (result.status === "refused") made.run.reply(REJECTION_WORDS.exec(result.output)?.[1] ?? "", at, "user");
    const stopped = result.flag === "error" ? undefined : this.background.find(made.stops);
    if (stopped) this.background.end(stopped, { status: "interrupted" }, at);
  }

  /** The result, and what the line beside it adds. A call that has not ended has no flag. */
  private resultOf({ run, call, reads }: Made, block: Fields, details: Fields, at: At): Result {
    const result = withSavedOutput(blockResult(block), details, this.log.path, this.session);
    if (call.tool === "Bash") result.output = result.output.replace(CWD_NOTE, "");
    const { output } = result;
    if (details.interrupted === true) return { ...result, status: "interrupted" };
    const task = call.delegates ? undefined : startedTask(output, details);
    if (task) this.background.start(task, run, call);
    const agent = details.isAsync ? idOf(details.agentId) : undefined;
    this.link(call, agent);
    if (agent) this.backgroundAgents.start(agent, run, call);
    if (task || details.isAsync) return { output, status: "background" };
    if (result.flag === "error") return result;
    const command = this.background.find(reads);
    if (command) {
      const seen = readOf(call.tool, output, details, command.output);
      return this.background.read(command, call, { ...seen, cut: seen.cut || result.status === "cut" }, at);
    }
    const polled = call.tool === "TaskOutput" || call.tool === "BashOutput" ? output.slice(0, 400) : "";
    const isAgents = /<task_type>\w*agent</.test(polled);
    if (isAgents) call.delegates = true;
    this.link(
      call,
      isAgents ? reads : (idOf(details.agentId) ?? /\nagentId: (\w+)/.exec(call.delegates ? output : "")?.[1]),
    );
    if (polled.includes("<status>running<")) return { output, status: "background" };
    if (isAgents) {
      const [agent, seen] = [this.backgroundAgents.find(reads), readOf(call.tool, output, details, "")];
      if (agent && seen.ending) this.backgroundAgents.end(agent, seen.ending, at);
      return { ...result, output: stringOf(dig(details, "task", "result")) ?? seen.output };
    }
    if (call.delegates) return { ...result, output: reportOf(output, details) };
    // The command exited with a code that Claude Code deems harmless, such as grep's 1.
    return details.returnCodeInterpretation ? { output, status: result.status } : result;
  }
}
