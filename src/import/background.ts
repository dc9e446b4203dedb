import { keepNewest } from "./newest.js";
import type { At, Call, Result, Run } from "./run.js";

/** How a command ended. */
export type Ending = Omit<Result, "output">;

export interface BackgroundCommand {
  run: Run;
  call: Call;
  /** What has been read of it. */
  output: string;
  ending?: Ending;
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

  /** The harness tells of the end. The turn that started the command moves here, unless a read has seen the end. */
  end(command: BackgroundCommand, ending: Ending, at: At): void {
    if (command.ending) return;
    command.ending = ending;
    command.run.answer(command.call, { ...ending, output: command.output }, at);
  }

  /** A look at the output is a turn of the command, as it stood then. So it backs no claim that was made earlier. */
  read(command: BackgroundCommand, reader: Call, seen: { output: string; ending?: Ending; cut?: boolean }): Result {
    command.output = seen.output;
    command.ending ??= seen.ending;
    Object.assign(reader, { command: command.call.command, tool: command.call.tool });
    const { status, ...ending }: Ending = command.ending ?? { status: "background" };
    return { ...ending, output: seen.output, status: status ?? (seen.cut ? "cut" : undefined) };
  }

  forget(): void {
    keepNewest(this.byId);
  }
}
