import { nameOf, type Thread } from "../../thread.js";
import type { Log } from "../../format.js";
import { keepNewest } from "../../newest.js";
import { Run, type At } from "../../run.js";
import {
  namesIn,
  decoded,
  dig,
  fieldsOf,
  idOf,
  isFields,
  listOf,
  outputOf,
  stringOf,
  textOf,
  type Fields,
} from "../../values.js";
import { between } from "../../wrappers.js";
import { Cell } from "./cell.js";
import { Command, RunningCommands, type Poll } from "./commands.js";
import { resultOf, type Item } from "./results.js";

const QUIET_ITEMS = namesIn(
  "reasoning ghost_snapshot compaction compaction_summary context_compaction compaction_trigger additional_tools",
);
/** What the harness writes into user messages: <environment_context>, and the project's instructions. */
const INJECTED =
  /^\s*(<[a-z]+[_ ][a-z_ ]+[ >]|<(skill|image)\b|<\/image>|# AGENTS\.md instructions|Warning: apply_patch was requested)/;
/** An inner call's end may be reported a few cells later. */
const CELLS_SEARCHED = 50;

/** One session's calls, with each command's output joined across its polls. */
export class Session implements Thread {
  readonly run: Run;
  readonly session: string | undefined;
  readonly labels: (string | undefined)[];
  readonly running: RunningCommands;
  replay = false;
  private readonly commands = new Map<string | undefined, Command>();
  private readonly polls = new Map<string | undefined, Poll>();
  /** By the id of each `exec` or `wait` call that has not been answered. */
  private readonly awaited = new Map<string | undefined, Cell>();
  private readonly cells: Cell[] = [];
  private readonly ids = new Set<string>();
  /** Ends that were reported before their call's first result. */
  private readonly early = new Map<Command, Item>();

  constructor(
    readonly meta: Fields,
    readonly log: Log,
  ) {
    const spawn = dig(meta, "source", "subagent", "thread_spawn");
    const parent = idOf(dig(spawn, "parent_thread_id"));
    this.session = idOf(meta.id);
    this.labels = ["codex", parent, this.session];
    const facts = {
      harness: "codex",
      harness_version: stringOf(meta.cli_version),
      parent: parent && `codex/${parent}`,
    };
    this.run = new Run(log, facts);
    this.running = new RunningCommands(this.run);
  }

  read(item: Fields, at: At): void {
    const type = stringOf(item.type) ?? "";
    const id = idOf(item.call_id);
    if (type === "message" && item.role === "assistant") this.run.say(textOf(item.content), at);
    else if (type === "message") this.readPrompt(item, at);
    else if (type === "agent_message") this.run.reply(textOf(item.content), at, "agent");
    else if (type === "local_shell_call") this.start("local_shell", item.action, id, at);
    else if (type === "tool_search_call") this.start("tool_search", item.arguments, id, at);
    else if (type === "function_call" || type === "custom_tool_call") this.readCall(item, id, at);
    else if (type === "web_search_call" || type === "image_generation_call") this.readHosted(type, item, at);
    else if (type === "tool_search_output")
      this.readOutput(
        listOf(item.tools)
          .map((tool) => dig(tool, "name"))
          .join("\n"),
        id,
        at,
      );
    else if (type.endsWith("_call_output")) this.readOutput(dig(item.output, "content") ?? item.output, id, at);
    else if (!QUIET_ITEMS.has(type)) this.log.unknown("codex item", type);
  }

  /** Codex's own word on a call. It is the only one on a call in a cell, or one that ended after its last poll. */
  readEnd(item: Item, at: At): void {
    const direct = this.commands.get(item.id);
    if (direct && !direct.call.result) this.early.set(direct, item);
    else if (direct?.call.result?.status === "background") direct.end(item, at);
    if (item.id === undefined || this.ids.has(item.id) || item.result.status === "background") return;
    const command = this.innerCommand(item) ?? (this.cells.length > 0 ? this.unplanned(item, at) : undefined);
    if (!command) return;
    this.ids.add(item.id);
    command.end(item, at);
  }

  finish(): void {
    for (const poll of this.polls.values()) this.running.answer(poll, undefined, poll.at);
    for (const [command, item] of this.early) command.end(item, command.call);
  }

  forget(): void {
    for (const memory of [this.commands, this.polls, this.awaited, this.ids, this.early]) keepNewest<unknown>(memory);
    for (const [id, { call }] of this.commands)
      if (call.result && call.result.status !== "background") this.commands.delete(id);
    this.running.forget();
  }

  /** Cells that are at work come first, and then the latest. */
  private innerCommand(item: Item): Command | undefined {
    const known = this.running.find(item.process);
    if (known && !known.hasEnded) return known;
    const live = [...this.awaited.values(), ...this.cells.filter(({ runningAs }) => runningAs)];
    for (const [cells, exact] of [
      [live, true],
      [live, false],
      [this.cells.toReversed(), true],
    ] as const) {
      for (const cell of cells) {
        const command = cell.claim(item, exact);
        if (command) return command;
      }
    }
    return undefined;
  }

  /** A call that the text of its cell did not foretell, such as one in a loop. */
  private unplanned({ command, tool, id }: Item, at: At): Command {
    for (const cell of this.awaited.values()) cell.distrustBranches();
    return new Command(this.run, this.run.command(command, { ...at, source: { ...at.source, id } }, tool));
  }

  private readPrompt({ role, content }: Fields, at: At): void {
    this.run.hear(textOf(content));
    const texts = (Array.isArray(content) ? content : [content]).map((block) => textOf([block]));
    for (const text of texts.filter((one) => one.startsWith("<subagent_notification>"))) {
      const notice = fieldsOf(decoded(between(text, "<subagent_notification>", "</subagent_notification>")));
      this.readReport(notice.agent_path ?? notice.agent_id, notice.status, at);
    }
    if (role === "user") this.run.reply(texts.filter((text) => !INJECTED.test(text)).join("\n"), at);
  }

  private readReport(subagent: unknown, status: unknown, at: At): void {
    const id = idOf(subagent);
    const name = id && this.session && nameOf({ labels: ["codex", this.session, id] });
    this.run.handoff(stringOf(dig(status, "completed")) ?? "", name, at);
  }

  /** The provider ran it, and the log has no result. */
  private readHosted(type: string, item: Fields, at: At): void {
    const call = this.run.call(type.replace(/_call$/, ""), item.action ?? item.revised_prompt, idOf(item.id), at);
    if (item.status !== "in_progress")
      this.run.answer(call, { output: "", status: item.status === "failed" ? "interrupted" : undefined }, at);
  }

  private start(tool: string, args: unknown, id: string | undefined, at: At): void {
    if (id !== undefined) this.ids.add(id);
    this.commands.set(id, new Command(this.run, this.run.call(tool, args, id, at)));
  }

  private readCall(item: Fields, id: string | undefined, at: At): void {
    const { name } = item;
    if (typeof name !== "string") return this.log.corrupt(at.source, "a tool call with no name");
    if (id !== undefined && this.ids.size === this.ids.add(id).size) return;
    const args = decoded(item.arguments) ?? item.input;
    const polled = name === "write_stdin" ? this.running.find(dig(args, "session_id")) : undefined;
    const cellId = name === "wait" ? idOf(dig(args, "cell_id")) : undefined;
    const waited = cellId === undefined ? undefined : this.cells.findLast(({ runningAs }) => runningAs === cellId);
    if (name === "exec" && typeof item.input === "string") {
      const cell = new Cell(item.input, id, at, this);
      if (this.cells.push(cell) > CELLS_SEARCHED) this.cells.shift();
      this.awaited.set(id, cell);
    } else if (waited) this.awaited.set(id, waited);
    else if (polled) {
      polled.type(dig(args, "chars"));
      this.polls.set(id, { command: polled, args: fieldsOf(args), id, at });
    } else this.start(name, args, id, at);
  }

  private readOutput(content: unknown, id: string | undefined, at: At): void {
    const [cell, poll, command] = [this.awaited.get(id), this.polls.get(id), this.commands.get(id)];
    if (cell && this.awaited.delete(id)) return cell.read(content, at);
    const text = outputOf(content);
    if (poll && this.polls.delete(id)) return this.running.answer(poll, resultOf(text, "write_stdin"), at);
    if (!command && !this.ids.has(id ?? "")) this.log.leaveOut(at.source, "a result whose call is not in the log");
    if (!command || command.call.result) return;
    const result = resultOf(text, command.call.tool ?? "");
    command.answer(result, at);
    this.running.add(command);
    const ended = this.early.get(command);
    if (this.early.delete(command) && ended && result.status === "background") command.end(ended, at);
    const statuses = command.call.tool === "wait_agent" ? dig(decoded(text), "status") : undefined;
    for (const [subagent, status] of isFields(statuses) ? Object.entries(statuses) : [])
      this.readReport(subagent, status, at);
  }
}
