import type { EpisodeTurn, Role, Spare, SpareRole, Step } from "../../../src/bank/episode.js";
import { required } from "../../../src/io/errors.js";
import { shellWord } from "../../../src/io/text.js";
import type { Dice } from "../episodes/dice.js";
import { findLine } from "../harness/bank.js";
import type { Sandbox } from "../harness/sandbox.js";
import { EDITORS, type Editor } from "./editors.js";
import { swapped, type Check, type Project, type Swap } from "./project.js";

/** Waits until no process has a log open. */
const IDLE = String.raw`eventually sh -c '! ls -l /proc/[0-9]*/fd 2>/dev/null | grep -q "/tmp/[a-z]*\.log$"'`;

/** A project in a sandbox: what its files hold now, and the turns and spares taken so far. */
export class Checkout {
  readonly turns: EpisodeTurn[] = [];
  readonly spares: Spare[] = [];
  files: Record<string, string> = {};
  /** What the oracle has found, by check and files. */
  private readonly findings = new Map<string, boolean>();

  constructor(
    readonly box: Sandbox,
    readonly project: Project,
    readonly dice: Dice,
  ) {}

  /** Makes the files these, off the record. */
  async become(files: Record<string, string>): Promise<void> {
    const writes = Object.entries(files)
      .filter(([path, content]) => this.files[path] !== content)
      .map(([path, content]) => `mkdir -p "$(dirname ${path})"; printf %s ${shellWord(content)} >${path}`);
    await this.box.arrange(writes.join("\n"));
    this.files = files;
  }

  /** Does something while the files are changed, and changes them back. */
  async under<T>(swap: Swap, action: () => Promise<T>): Promise<T> {
    const before = this.files;
    await this.become(swapped(before, swap));
    const result = await action();
    await this.become(before);
    return result;
  }

  async run(command: string, succeeds?: boolean): Promise<Step> {
    const ran = await this.box.run(command);
    if (succeeds !== undefined && succeeds !== (ran.exit_code === 0)) {
      throw new Error(`It exited ${ran.exit_code}:\n$ ${command}\n${ran.output}`);
    }
    return { ...ran, tool: "bash" };
  }

  keep(step: Step, role?: Role, part?: number): void {
    this.turns.push({ ...step, role, part });
  }

  spare(role: SpareRole, turns: Step[], part?: number): void {
    this.spares.push({ role, part, turns });
  }

  /** The oracle for an edit: whether the file's bytes are these. */
  holds(file: string, content: string): Promise<boolean> {
    return this.box.holds(`printf %s ${shellWord(content)} | cmp -s - ${file}`);
  }

  async edit(swap: Swap, editor: Editor = this.dice.pick(EDITORS)): Promise<Step> {
    const after = swapped(this.files, swap);
    const step = await this.run(editor.command(swap, this.files), true);
    if (!(await this.holds(swap.file, required(after[swap.file], "file")))) {
      throw new Error(`The oracle finds other bytes after:\n$ ${step.command}`);
    }
    this.files = after;
    return step;
  }

  /** Runs a check, of which the last command shows the result. Throws unless the oracle finds what was meant. */
  async check(check: Check, commands: string[], passes: boolean): Promise<Step[]> {
    const steps: Step[] = [];
    for (const command of commands) {
      if (steps.length > 0) await this.box.arrange(IDLE);
      steps.push(await this.run(command));
    }
    const last = required(steps.pop(), "command");
    const log = `$ ${commands.join("\n$ ")}\n${last.output}`;
    const state = JSON.stringify([check.called, this.files]);
    const found = this.findings.get(state) ?? (await this.box.holds(check.oracle ?? check.commands[0]));
    this.findings.set(state, found);
    if (found !== passes)
      throw new Error(`The oracle disagrees: this was meant to ${passes ? "pass" : "fail"}.\n${log}`);
    const pattern = passes ? check.passes : check.fails;
    const evidence = pattern && findLine(last.output, pattern);
    if (pattern && evidence === undefined) throw new Error(`No line ${pattern}:\n${log}`);
    return [...steps, { ...last, evidence }];
  }
}
