import { SECOND } from "../../record/time.js";
import { eachEntry, type Format, type Log } from "../format.js";
import { Run, type At, type Call, type Result } from "../run.js";
import { isShell } from "../tools.js";
import { decoded, dig, fieldsOf, idOf, integerOf, isFields, outputOf, stringOf, textOf } from "../values.js";
import type { Fields } from "../values.js";
import { exitOf, jsonEnvelope } from "../wrappers.js";

const LINE_TYPES = new Set<unknown>(["session_meta", "response_item", "turn_context", "event_msg"]);
const HEADER_START = /^(Command|Chunk ID|Wall time|Exit code): /;
const HEADER_END = /^Wall time: .*\n(?:(?:Process|Original token|Total output) .*\n)*Output:(?:\n|$)/m;
const REFUSED =
  /^(failed to parse function arguments|exec command rejected|patch rejected|unsupported call|\w+ failed for)/;
const INTERRUPTED = /^(Wall time: .*\n)?aborted( by user|$)/;
const TIME_ORDERED_ID = /^[\da-f]{8}-[\da-f]{4}-7/;
const CTRL_C = "\u0003";

/** `process` is the id under which later calls poll a command that is still running. */
function resultOf(text: string, tool: string): Result & { process?: string } {
  if (INTERRUPTED.test(text)) return { output: text, status: "interrupted" };
  if (REFUSED.test(text)) return { output: text, status: "refused" };
  if (!isShell(tool) && tool !== "apply_patch" && tool !== "write_stdin") return { output: text };
  const end = HEADER_START.test(text) ? HEADER_END.exec(text) : null;
  if (!end) return jsonEnvelope(text) ?? { output: text };
  const output = text.slice(end.index + end[0].length);
  const process = /^Process running with session ID (\d+)$/m.exec(end[0])?.[1];
  if (process) return { output, process, status: "background" };
  const code = /^Process exited with code (-?\d+)$/m.exec(end[0]) ?? /^Exit code: (-?\d+)\n/.exec(text);
  return { output, ...exitOf(integerOf(code?.[1])) };
}

/** One session's calls, with each command's output joined across its polls. */
class Session {
  readonly run: Run;
  private readonly calls = new Map<string | undefined, Call>();
  private readonly running = new Map<string | undefined, { call: Call; output: string; stopped?: boolean }>();
  private readonly polls = new Map<string | undefined, { args: Fields; at: At }>();

  constructor(
    readonly meta: Fields,
    private readonly log: Log,
  ) {
    this.run = new Run(log);
  }

  get id(): string | undefined {
    return idOf(this.meta.id);
  }

  get agent(): string {
    const parent = idOf(dig(this.meta, "source", "subagent", "thread_spawn", "parent_thread_id"));
    return ["codex", parent, this.id].filter(Boolean).join("/");
  }

  read(item: Fields, at: At): void {
    const type = stringOf(item.type) ?? "";
    const id = idOf(item.call_id);
    if (type === "message" && item.role === "assistant") this.run.say(textOf(item.content), at);
    else if (type === "message") this.run.hear(textOf(item.content));
    else if (type === "local_shell_call") this.calls.set(id, this.run.call("local_shell", item.action, id, at));
    else if (type === "function_call" || type === "custom_tool_call") this.readCall(item, id, at);
    else if (type.endsWith("_call_output"))
      this.readOutput(outputOf(dig(item.output, "content") ?? item.output), id, at);
  }

  /** The only word on a command that ended after its last poll. */
  readEnd(event: Fields, at: At): void {
    const call = this.calls.get(idOf(event.call_id));
    if (call?.result?.status !== "background") return;
    const output = stringOf(event.aggregated_output) || call.result.output;
    this.run.answer(call, { output, ...exitOf(integerOf(event.exit_code)) }, at);
  }

  private readCall(item: Fields, id: string | undefined, at: At): void {
    if (typeof item.name !== "string") return this.log.corrupt(at.source, "a tool call with no name");
    if (id !== undefined && this.calls.has(id)) return;
    const args = decoded(item.arguments) ?? item.input;
    const isPoll = item.name === "write_stdin" && this.running.has(idOf(dig(args, "session_id")));
    if (isPoll) this.polls.set(id, { args: fieldsOf(args), at });
    else this.calls.set(id, this.run.call(item.name, args, id, at));
  }

  private readOutput(text: string, id: string | undefined, at: At): void {
    if (this.polls.has(id)) return this.readPoll(text, id, at);
    if (this.calls.get(id)?.result) return;
    const call = this.run.callFor(id, at);
    if (!call) return;
    const { process, ...result } = resultOf(text, call.tool ?? "");
    if (process) this.running.set(process, { call, output: result.output });
    this.run.answer(call, result, at);
  }

  /** A poll is part of its command's turn. It is a turn too if it typed something, or failed. */
  private readPoll(text: string, id: string | undefined, at: At): void {
    const poll = this.polls.get(id);
    const command = this.running.get(idOf(poll?.args.session_id));
    if (!poll || !command || !this.polls.delete(id)) return;
    const { process, ...result } = resultOf(text, "write_stdin");
    const reached = process !== undefined || result.output !== text;
    if (poll.args.chars || !reached) {
      this.run.answer(this.run.call("write_stdin", poll.args, id, poll.at), reached ? { output: "" } : result, at);
    }
    if (!reached) return;
    command.output += result.output;
    command.stopped ||= stringOf(poll.args.chars)?.includes(CTRL_C);
    if (process && (result.output === "" || command.call.result?.status !== "background")) return;
    const status = command.stopped && !process ? "interrupted" : result.status;
    this.run.answer(command.call, { ...result, output: command.output, status }, at);
  }
}

/** A fork's file replays its parent's history in one burst. That ends with a pause, or with the fork's first task. */
function endsReplay(payload: Fields, fork: Session, pause: number): boolean {
  const turn = payload.type === "task_started" ? (stringOf(payload.turn_id) ?? "") : "";
  return pause > SECOND / 2 || (TIME_ORDERED_ID.test(turn) && turn > (fork.id ?? ""));
}

/** Codex's rollout files. */
export const codex: Format = {
  name: "codex",
  detect: ({ values }) => values.some((value) => LINE_TYPES.has(dig(value, "type")) && isFields(dig(value, "payload"))),
  async *read(log) {
    const sessions: Session[] = [];
    /** The file's own session, then those that it is replaying. */
    const open: Session[] = [];
    const begin = (meta: Fields): Session => {
      const session = new Session(meta, log);
      if (!open.at(-1)?.meta.forked_from_id) open.length = 0;
      sessions.push(session);
      open.push(session);
      return session;
    };
    const replayed = new Set<Session>();
    let previous: number | undefined;
    for await (const { value, source } of eachEntry(log)) {
      const { type, timestamp, payload } = fieldsOf(value);
      if (!isFields(payload)) {
        log.corrupt(source, "not a line of a Codex rollout");
        continue;
      }
      const at = { source, micros: log.time(timestamp, source) };
      const pause = (at.micros ?? 0) - (previous ?? Infinity);
      previous = at.micros;
      for (let fork = open.at(-2); fork && endsReplay(payload, fork, pause); fork = open.at(-2)) open.pop();
      if (type === "session_meta" && !open.some(({ id }) => id === idOf(payload.id))) begin(payload);
      const session = open.at(-1) ?? begin({});
      if (open.length > 1) replayed.add(session);
      if (type === "response_item") session.read(payload, at);
      else if (payload.type === "exec_command_end") session.readEnd(payload, at);
    }
    for (const session of sessions) {
      const { run, id, agent } = session;
      yield id ? run.closeAs(agent, id, { replay: replayed.has(session) }) : run.close([agent]);
    }
  },
};
