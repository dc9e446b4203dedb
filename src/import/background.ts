import { keepNewest } from "./newest.js";
import type { At, Call, Result, Run } from "./run.js";

/** How a command ended. */
export type Ending = Omit<Result, "output">;

export interface BackgroundCommand {
  run: Run;
  call: Call;
  /** What has been read of it. */
  output: string;
  /** That is only its start. */
  isCut?: boolean;
  ending?: Ending;
}

function resultOf({ ending = { status: "background" }, output, isCut }: BackgroundCommand): Result {
  return { ...ending, output, status: ending.status ?? (isCut ? "cut" : undefined) };
}

/** Commands that a harness runs on while the agent works, by the ids under which it reports them. */
export class BackgroundCommands {
  private readonly byId = new Map<string | undefined, BackgroundCommand>();

  start(id: string, run: Run, call: Call, output = ""): void {
    this.byId.delete(id);
    this.byId.set(id, { run, call, output });
  }

  find(id: string | undefined): BackgroundCommand | undefined {
    return this.byId.get(id);
  }

  /** The turn that started the command moves to where the log first tells of its end. */
  end(command: BackgroundCommand, ending: Ending, at: At): void {
    if (command.ending) return;
    command.ending = ending;
    command.run.answer(command.call, resultOf(command), at);
  }

  /** A look at the output is a turn of the command, as it stood then. So it backs no claim that was made earlier. */
  read(
    command: BackgroundCommand,
    reader: Call,
    seen: { output: string; ending?: Ending; cut?: boolean },
    at: At,
  ): Result {
    command.output = seen.output;
    command.isCut = seen.cut;
    if (seen.ending) this.end(command, seen.ending, at);
    Object.assign(reader, { command: command.call.command, tool: command.call.tool });
    return resultOf(command);
  }

  forget(): void {
    keepNewest(this.byId);
  }
}
