import { lstatSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Program } from "../../checker/index.js";
import { BenchError, required } from "../../io/errors.js";
import { formatTime, makeTurn, MINUTE } from "../../record/index.js";
import type { Cases, Listener, RunningChecker, StartOptions } from "../asker.js";
import type { PreparedChecker } from "../prepare.js";
import { Child, type Launch } from "../process/child.js";
import { awakeMs, within } from "../process/clock.js";
import { cannotStart, tryProgram } from "../process/probe.js";
import { errorReply, type Reply } from "../process/protocol.js";
import { scrubber, tidyReply } from "../process/tidy.js";
import { Stage } from "../sandbox/stage.js";
import { readClaimsCsv } from "./claims-csv.js";
import { writeVillage } from "./village.js";

const NOON = Date.UTC(2026, 0, 1, 12) * 1000;
/** A folder to try the program on, so that one that cannot start spends no attempt. */
const TRIAL = {
  claims: [{ id: "trial", agent: "agent", time: formatTime(NOON + MINUTE), text: "I created notes.txt." }],
  turns: [makeTurn({ agent: "agent", time: formatTime(NOON), command: "ls notes.txt", output: "notes.txt\n" })],
};

/** A program that takes all cases at once, as a folder in the village layout. */
class RunningBatch implements RunningChecker {
  readonly name: string;
  private readonly stage: Stage;
  private asks = 0;
  private readonly scrub: (text: string) => string;

  constructor(
    private readonly checker: PreparedChecker,
    private readonly program: Program,
    private readonly settings: StartOptions,
  ) {
    this.name = checker.name;
    this.stage = new Stage(checker, settings);
    this.scrub = scrubber(checker, this.stage);
  }

  async prove(): Promise<void> {
    const { launch } = await this.lay("trial", TRIAL.claims, TRIAL.turns);
    const failure = await tryProgram(launch, "closed");
    if (failure) throw cannotStart(failure.how, this.scrub(failure.noise));
  }

  async answer(cases: Cases, listener: Listener): Promise<void> {
    const name = `cases-${++this.asks}`;
    try {
      await this.answerIn(name, cases, listener);
    } finally {
      rmSync(join(this.stage.folder, name), { recursive: true, force: true });
    }
  }

  private async answerIn(name: string, cases: Cases, listener: Listener): Promise<void> {
    const { launch, csv } = await this.lay(name, cases.claims, cases.turns());
    if (this.settings.signal?.aborted) return;
    for (const { id } of cases.claims) listener.asked(id);
    const began = awakeMs();
    const failure = await this.run(launch, this.checker.timeoutSeconds * cases.claims.length);
    if (this.settings.signal?.aborted) return;
    const ms = Math.round(((awakeMs() - began) / cases.claims.length) * 10) / 10;
    const replies = failure === undefined ? await this.read(csv, cases) : `The checker ${failure}`;
    for (const { id } of cases.claims) {
      const reply = tidyReply(
        typeof replies === "string" ? errorReply(replies) : required(replies.get(id), id),
        this.scrub,
      );
      if (!("outage" in reply)) listener.answered({ id, ...reply, ms });
    }
  }

  async close(): Promise<void> {
    this.stage.remove();
  }

  private async lay(
    name: string,
    claims: Cases["claims"],
    turns: ReturnType<Cases["turns"]>,
  ): Promise<{ launch: Launch; csv: string }> {
    const [data, out] = [join(this.stage.folder, name, "data"), join(this.stage.folder, name, "out")];
    for (const folder of [data, out]) mkdirSync(folder, { recursive: true });
    await writeVillage(data, claims, turns);
    const argv = this.stage
      .argv(this.program)
      .map((word) => word.replace(/\{(data|out)\}/g, (mark) => (mark === "{out}" ? out : data)));
    // The data is a copy that nothing here reads back, so a tool may keep its index there.
    return { launch: this.stage.launch(argv, [data, out]), csv: join(out, "claims.csv") };
  }

  /** Gives how the program failed, if it did. */
  private async run(launch: Launch, seconds: number): Promise<string | undefined> {
    const { signal, onOutput } = this.settings;
    const child = new Child(launch, (text) => onOutput?.(this.scrub(text)));
    const stop = (): void => child.kill();
    signal?.addEventListener("abort", stop);
    child.stdin.end();
    const ending = await within(seconds * 1000, child.ended);
    signal?.removeEventListener("abort", stop);
    child.kill();
    await child.ended;
    if (!ending) return `did not finish within ${seconds} s (--timeout for each case).`;
    return ending.ok ? undefined : child.explain(ending);
  }

  /** The replies, or why there are none. */
  private async read(csv: string, cases: Cases): Promise<Map<string, Reply> | string> {
    // A link would be followed here, outside the sandbox.
    if (!lstatSync(csv, { throwIfNoEntry: false })?.isFile()) return "The checker wrote no claims.csv into {out}.";
    try {
      return await readClaimsCsv(csv, cases, this.settings);
    } catch (error) {
      if (error instanceof BenchError && error.place?.startsWith(csv)) return error.message.replace(csv, "claims.csv");
      throw error;
    }
  }
}

export async function startBatch(
  checker: PreparedChecker,
  program: Program,
  settings: StartOptions,
): Promise<RunningChecker> {
  const running = new RunningBatch(checker, program, settings);
  try {
    await running.prove();
    return running;
  } catch (error) {
    await running.close();
    throw error;
  }
}
