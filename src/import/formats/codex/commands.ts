import { keepNewest } from "../../newest.js";
import type { At, Call, Run } from "../../run.js";
import { idOf, stringOf, type Fields } from "../../values.js";
import type { CodexResult, Item } from "./results.js";

const CTRL_C = "\u0003";

/** A call whose result may come in parts: from its first answer, from polls, and from Codex's own event. */
export class Command {
  /** What the agent has been shown of it, while it runs. */
  private output = "";
  private isStopped = false;
  /** Codex's own event has told how it ended. */
  hasEnded = false;
  private hasOutput = false;
  process: string | undefined;

  constructor(
    private readonly run: Run,
    readonly call: Call,
  ) {}

  /** Its first result. */
  answer({ process, output, exit_code, status, flag }: CodexResult, at: At): void {
    this.process = process ?? this.process;
    this.output = status === "background" ? output : "";
    if (!this.hasEnded) this.run.answer(this.call, { output, exit_code, status, flag }, at);
  }

  /** What a poll adds. */
  extend({ output, exit_code, status }: CodexResult, at: At): void {
    this.output += output;
    const { result } = this.call;
    const isOver = this.hasEnded || result?.status !== "background";
    if (status === "background" && (output === "" || isOver)) return;
    if (this.hasEnded && (this.hasOutput || output === "")) return;
    const wasStopped = this.isStopped && status !== "background";
    this.run.answer(this.call, { output: this.output, exit_code, status: wasStopped ? "interrupted" : status }, at);
    if (status !== "background") this.output = "";
  }

  end({ result }: Item, at: At): void {
    if (this.hasEnded || result.status === "background") return;
    this.hasEnded = true;
    this.hasOutput = result.output !== "";
    const status = this.isStopped ? "interrupted" : result.status;
    this.run.answer(
      this.call,
      { ...result, output: result.output || this.output || (this.call.result?.output ?? ""), status },
      at,
    );
  }

  type(chars: unknown): void {
    this.isStopped ||= stringOf(chars)?.includes(CTRL_C) ?? false;
  }
}

/** A `write_stdin` call to a command that is running. */
export interface Poll {
  command: Command;
  args: Fields;
  id: string | undefined;
  at: At;
}

/** The commands of a session that were left running, and their polls. */
export class RunningCommands {
  private readonly byProcess = new Map<string | undefined, Command>();

  constructor(private readonly run: Run) {}

  add(command: Command): void {
    if (command.process) this.byProcess.set(command.process, command);
  }

  find(process: unknown): Command | undefined {
    return this.byProcess.get(idOf(process));
  }

  /** A poll is part of its command's turn. It is a turn too if it typed something, failed or got no answer. */
  answer({ command, args, id, at: asked }: Poll, result: CodexResult | undefined, at: At): void {
    if (args.chars || !result || result.unreached) {
      const call = this.run.call("write_stdin", args, id, asked);
      if (result)
        this.run.answer(call, result.unreached ? { output: result.output, status: result.status } : { output: "" }, at);
    }
    if (result && !result.unreached) command.extend(result, at);
  }

  forget(): void {
    keepNewest(this.byProcess);
  }
}
