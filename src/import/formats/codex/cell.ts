import type { Log } from "../../format.js";
import type { At, Run } from "../../run.js";
import { isShell } from "../../tools.js";
import { dig, fieldsOf, idOf, integerOf, isFields, outputOf, stringOf, textOf, type Fields } from "../../values.js";
import { exitOf } from "../../wrappers.js";
import { planCell, type CellPlan } from "./cell-plan.js";
import { tracePrints } from "./cell-prints.js";
import { constant, member, plainOf } from "./cell-values.js";
import { Command, type RunningCommands } from "./commands.js";
import { INTERRUPTED, REFUSED, resultOf, withoutWarning, type CodexResult, type Item } from "./results.js";

const HEADER = /^Script (completed|failed|terminated|running with cell ID (\S+))\n(?:Wall time.*\n)?Output:\n?/;
const SCRIPT_ERROR = /^Script error:\n(?:Error: )?/;
/** After this long, `exec_command` returns whether its command has ended or not. */
const DEFAULT_YIELD_MS = 10_000;

const isCommand = (tool: string): boolean => isShell(tool) || tool === "write_stdin";

/** A result from the fields of it that a cell printed. */
function shownResult(tool: string, shown: Fields): CodexResult | undefined {
  const { whole } = shown;
  if (typeof whole === "string") return whole === "[object Object]" ? undefined : resultOf(whole, tool);
  if (!isCommand(tool)) {
    const value = whole ?? shown.content ?? shown.output;
    if (value === undefined) return undefined;
    return {
      output: isFields(value) && Object.keys(value).length === 0 ? "" : outputOf(dig(value, "content") ?? value),
    };
  }
  const fields = { ...shown, ...fieldsOf(whole) };
  const [text, code, process] = [stringOf(fields.output), integerOf(fields.exit_code), integerOf(fields.session_id)];
  const output = withoutWarning(text ?? "");
  if (code !== undefined) return { output, status: shown.cut ? "cut" : undefined, ...exitOf(code) };
  if (process !== undefined || "exit_code" in shown) return { output, process: idOf(process), status: "background" };
  return text === undefined ? undefined : { output, status: shown.cut ? "cut" : undefined };
}

/** One JavaScript cell. Each tool call in it is a turn; the cell itself is none. */
export class Cell {
  /** The id under which `wait` asks for more, while it runs. */
  runningAs: string | undefined;
  private readonly plan: CellPlan;
  private readonly commands = new Map<number, Command>();
  /** The calls that have had their printed result. */
  private readonly shown = new Set<number>();
  private readonly texts: string[] = [];
  private wordsSaid = 0;

  constructor(
    code: string,
    private readonly id: string | undefined,
    private readonly at: At,
    private readonly session: { run: Run; running: RunningCommands; log: Log },
  ) {
    const plan = planCell(code);
    if (!plan) session.log.leaveOut(at.source, "a cell whose JavaScript cannot be followed");
    this.plan = plan ?? { calls: [], prints: [{ value: { kind: "unknown" }, times: "many" }] };
    for (const [index, { tool, args, times }] of this.plan.calls.entries()) {
      if (tool === "write_stdin") this.polled(index)?.type(dig(plainOf(args).data, "chars"));
      else if (times === "once") this.commandOf(index);
    }
  }

  /** The call that one of Codex's events is about: by its command, or if not `exact`, by its tool alone. */
  claim(item: Item, exact: boolean): Command | undefined {
    const sameTool = (tool: string): boolean => (isShell(item.tool) ? isShell(tool) : tool === item.tool);
    const index = this.plan.calls.findIndex(({ tool, args, times }, number) => {
      const command = this.commands.get(number);
      if (!sameTool(tool) || command?.hasEnded || (times !== "once" && !command)) return false;
      const isSame = command?.call.command === item.command || (!!item.process && command?.process === item.process);
      return exact
        ? isSame
        : !this.shown.has(number) &&
            (!isShell(tool) || !plainOf(member(args, constant(tool === "exec_command" ? "cmd" : "command"))).whole);
    });
    const command = this.commands.get(index);
    if (command && (isShell(item.tool) || !plainOf(this.plan.calls[index]?.args ?? constant("")).whole))
      command.call.command = item.command;
    return command;
  }

  /** Codex has reported a call that this cell may have made, so a print must not add the same call again. */
  distrustBranches(): void {
    for (const call of this.plan.calls) call.altered ||= call.times !== "once";
  }

  /** What the cell, or a `wait` for it, returned. */
  read(content: unknown, at: At): void {
    const [first = "", ...rest] = (Array.isArray(content) ? content : [content]).flatMap((block) =>
      typeof block === "string" || typeof dig(block, "text") === "string" ? [textOf([block])] : [],
    );
    const header = HEADER.exec(first);
    const texts = [...(header && first.length > header[0].length ? [first.slice(header[0].length)] : []), ...rest];
    const error =
      header?.[1] === "failed" && SCRIPT_ERROR.test(texts.at(-1) ?? "")
        ? texts.pop()?.replace(SCRIPT_ERROR, "")
        : undefined;
    this.texts.push(...texts.flatMap((text) => this.apart(text)));
    this.runningAs = header?.[2];
    const isWhole = header?.[1] === "completed";
    // A cell that prints one empty text has no block for it.
    if (isWhole && this.texts.length === 0 && this.plan.prints.length === 1) this.texts.push("");
    const { results, words, untraced } = tracePrints(this.plan, this.texts, isWhole);
    for (const [index, fields] of [...results].sort(([a], [b]) => a - b)) this.show(index, fields, at);
    for (const text of words.slice(this.wordsSaid)) this.session.run.say(text, at);
    this.wordsSaid = words.length;
    const stop = header ? header[1] === "terminated" : INTERRUPTED.test(first);
    this.settleOthers(stop, error ?? (header ? "" : first), at);
    if (this.runningAs) return;
    if (untraced > 0) this.session.log.leaveOut(at.source, "what a cell printed, which cannot be traced to one call");
    this.texts.length = 0;
  }

  /** Codex joins a cell's prints into one text when it shortens them. Those that are lines of JSON come apart again. */
  private apart(text: string): string[] {
    const joined = withoutWarning(text);
    const lines = joined.split("\n");
    const isLines =
      joined !== text && lines.length === this.plan.prints.length && lines.every((line) => line.startsWith("{"));
    return isLines ? lines : [this.plan.prints.length === 1 ? joined : text];
  }

  private commandOf(index: number): Command {
    const { tool = "", args = constant("") } = this.plan.calls[index] ?? {};
    const { run } = this.session;
    const command =
      this.commands.get(index) ?? new Command(run, run.call(tool, plainOf(args).data, this.idOf(index), this.at));
    this.commands.set(index, command);
    return command;
  }

  private idOf(index: number): string | undefined {
    return this.id && `${this.id}.${index + 1}`;
  }

  /** The command that a `write_stdin` names: by its number, or as the `session_id` of an earlier call in the cell. */
  private polled(index: number): Command | undefined {
    const process = member(this.plan.calls[index]?.args ?? constant(""), constant("session_id"));
    if (process.kind === "returned")
      return process.call < index ? (this.commands.get(process.call) ?? this.polled(process.call)) : undefined;
    return this.session.running.find(plainOf(process).data);
  }

  private show(index: number, fields: Fields, at: At): void {
    const { tool = "", args = constant("") } = this.plan.calls[index] ?? {};
    const result = shownResult(tool, fields);
    // While the cell runs, a later print may add the exit code.
    if (
      !result ||
      this.shown.has(index) ||
      (this.runningAs && isCommand(tool) && result.exit_code === undefined && !result.status)
    )
      return;
    this.shown.add(index);
    const given = fieldsOf(plainOf(args).data);
    if (isCommand(tool) && result.exit_code === undefined && this.mayStillRun(given, result, at))
      result.status ??= "background";
    const polled = tool === "write_stdin" ? this.polled(index) : undefined;
    if (polled)
      return this.session.running.answer(
        { command: polled, args: given, id: this.idOf(index), at: this.at },
        result,
        at,
      );
    const command = this.commandOf(index);
    command.answer(result, at);
    this.session.running.add(command);
  }

  /** With no exit code, only the clock tells whether a call returned because its time was up. */
  private mayStillRun(args: Fields, { output }: CodexResult, { micros = 0 }: At): boolean {
    const took = (micros - (this.at.micros ?? micros)) / 1000;
    return (
      took >= (integerOf(args.yield_time_ms) ?? DEFAULT_YIELD_MS) && (this.plan.calls.length === 1 || output === "")
    );
  }

  /** The calls of which nothing was printed. A tool's own error belongs to the first of its calls. */
  private settleOthers(stopped: boolean, error: string, at: At): void {
    let unused = REFUSED.test(error) || error.startsWith("apply_patch verification failed");
    for (const [index, command] of this.commands) {
      if (this.shown.has(index) || command.hasEnded) continue;
      const tool = command.call.tool ?? "";
      if (unused && /patch/.test(error.slice(0, 20)) === (tool === "apply_patch")) {
        command.answer({ ...resultOf(error, tool), flag: "error" }, at);
        unused = false;
      } else
        command.answer(
          { output: "", status: this.runningAs ? "background" : stopped ? "interrupted" : "unanswered" },
          at,
        );
    }
  }
}
