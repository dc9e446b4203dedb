import type { EpisodeTurn, Role, Spare, Step } from "../../../src/bank/episode.js";
import { required } from "../../../src/io/errors.js";
import { shellWord } from "../../../src/io/text.js";
import type { Sandbox } from "../harness/sandbox.js";
import type { Dice } from "./dice.js";
import { editCommand, type EditTool } from "./edits.js";
import { ruleAtWork, type Project } from "./project.js";
import type { Stack } from "./stack.js";

const IGNORED = ["target", "build", "dist", "*.o", ".*_cache", "Cargo.lock", "nohup.out"];

/** One project in one sandbox, and the turns and spares that have been taken in it. */
export class Workshop {
  readonly turns: EpisodeTurn[] = [];
  readonly spares: Spare[] = [];
  /** The source file in which the work is done. */
  readonly path: string;
  /** The function that is worked on, as the language spells it. */
  readonly symbol: string;

  constructor(
    readonly box: Sandbox,
    readonly stack: Stack,
    /** The project as it should be, with every check passing. */
    readonly project: Project,
    readonly dice: Dice,
  ) {
    this.path = stack.sourcePath(project, project.modules[0]);
    this.symbol = stack.spell(ruleAtWork(project).name);
  }

  /** Writes files, unrecorded. */
  put(files: Record<string, string>): Promise<void> {
    const writes = Object.entries(files).map(
      ([path, text]) => `mkdir -p "$(dirname ${path})"; printf %s ${shellWord(text)} >${path}`,
    );
    return this.box.arrange(writes.join("\n"));
  }

  /** Makes the source file that of `state`, unrecorded. */
  setSource(state: Project): Promise<void> {
    return this.put({ [this.path]: this.sourceOf(state) });
  }

  sourceOf(state: Project): string {
    return required(this.stack.files(state)[this.path], "source");
  }

  async checkOut(state: Project): Promise<void> {
    await this.put({
      ...this.stack.files(state),
      "README.md": `# ${state.name}\n\nRules for ${state.modules.map(({ name }) => name).join(" and ")}.\n`,
      "CHANGELOG.md": "# Changes\n",
      ".gitignore": `${IGNORED.join("\n")}\n`,
      "scripts/smoke.sh": '#!/bin/sh\ncurl -fsS "http://localhost:${PORT:-8400}/health"\n',
    });
    await this.box.arrange(`git init -q; commit 'Add ${state.modules.map(({ name }) => name).join(" and ")} rules'`);
  }

  async step(command: string): Promise<Step> {
    return { ...(await this.box.run(command)), tool: "bash" };
  }

  /** Runs a command that must succeed. */
  async sound(command: string): Promise<Step> {
    const step = await this.step(command);
    if (step.exit_code !== 0) throw new Error(`It exited ${step.exit_code}:\n$ ${command}\n${step.output}`);
    return step;
  }

  keep(step: Step, role?: Role, part?: number): void {
    this.turns.push({ ...step, role, part });
  }

  /** The oracle: throws unless the script's success is as meant. */
  async confirm(script: string, meant: boolean): Promise<void> {
    if ((await this.box.holds(script)) !== meant) throw new Error(`The oracle disagrees (meant ${meant}): ${script}`);
  }

  confirmText(path: string, text: string, meant: boolean): Promise<void> {
    return this.confirm(`printf %s ${shellWord(text)} | cmp -s - ${path}`, meant);
  }

  /** Edits a file from one text to another, and confirms it. */
  async edit(path: string, before: string, after: string, tool: EditTool): Promise<Step> {
    const step = await this.sound(editCommand(tool, path, before, after));
    await this.confirmText(path, after, true);
    return step;
  }
}
