import type { Outage } from "../../checker/contract.js";
import { oneLine } from "../../io/text.js";
import type { Asker } from "../asker.js";
import type { PreparedChecker } from "../prepare.js";
import { programsOf } from "../../checker/pack/parts.js";
import type { StoredAnswer } from "../../formats/run.js";
import type { Launch } from "./child.js";
import { Conversation } from "./conversation.js";
import { cannotStart, probeCommand } from "./probe.js";
import { Stage, type StageOptions } from "./stage.js";
import { scrubber, tidyReply } from "./tidy.js";

export interface LocalOptions extends StageOptions {
  /** Is given whatever the checker prints besides its replies. */
  onOutput?: (text: string) => void;
  signal?: AbortSignal;
}

/** A short time-out is meant for cases, and must not make a busy machine's slow start look like a broken checker. */
const LEAST_LOAD_SECONDS = 60;

/** A checker's processes on this machine. One is started for each ask that finds none idle. */
export class LocalAsker implements Asker {
  name: string;
  private readonly stage: Stage;
  private readonly launch: Launch;
  private readonly scrub: (text: string) => string;
  private readonly live = new Set<Conversation>();
  private readonly idle: Conversation[] = [];
  private closed = false;

  private constructor(
    private readonly checker: PreparedChecker,
    private readonly options: LocalOptions,
  ) {
    this.name = checker.name;
    this.stage = new Stage(checker, options);
    this.launch = this.stage.main();
    this.scrub = scrubber(checker, this.stage.folder);
  }

  /** Throws a usage error if the checker cannot start. */
  static async start(checker: PreparedChecker, options: LocalOptions): Promise<LocalAsker> {
    const asker = new LocalAsker(checker, options);
    const stop = (): void => void asker.close();
    options.signal?.addEventListener("abort", stop);
    try {
      await asker.prove();
      return asker;
    } catch (error) {
      await asker.close();
      throw error;
    } finally {
      options.signal?.removeEventListener("abort", stop);
    }
  }

  async ask(
    id: string,
    line: readonly Buffer[],
    onSend: () => void,
    seconds = this.checker.timeoutSeconds,
  ): Promise<StoredAnswer | Outage> {
    let conversation = this.idle.pop();
    while (conversation && !conversation.usable) conversation = this.idle.pop();
    const started = conversation ?? (await this.open());
    if (!(started instanceof Conversation))
      return { outage: `the checker could not be started again: it ${started.failure}` };
    onSend();
    const began = performance.now();
    const reply = tidyReply(await started.ask(id, line, seconds), this.scrub);
    if (started.usable) this.idle.push(started);
    return "outage" in reply ? reply : { id, ...reply, ms: Math.round((performance.now() - began) * 10) / 10 };
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all([...this.live].map((conversation) => conversation.close()));
    this.stage.remove();
  }

  private async prove(): Promise<void> {
    for (const program of programsOf(this.checker.source)) {
      await probeCommand(this.stage.launch(this.stage.argv(program)), this.scrub);
    }
    const first = await this.open();
    if (!(first instanceof Conversation)) throw cannotStart(first.failure, first.noise);
    this.idle.push(first);
  }

  private async open(): Promise<Conversation | { failure: string; noise: string }> {
    if (this.closed) return { failure: "was stopped", noise: "" };
    const conversation = new Conversation(this.launch, (text) => this.options.onOutput?.(this.scrub(text)));
    this.live.add(conversation);
    void conversation.child.ended.then(() => this.live.delete(conversation));
    if (this.checker.source.kind !== "module") return conversation;
    const greeting = await conversation.greeting(Math.max(LEAST_LOAD_SECONDS, this.checker.timeoutSeconds));
    if ("name" in greeting) {
      this.name = this.checker.label ?? (oneLine(greeting.name) || this.checker.name);
      return conversation;
    }
    await conversation.close();
    return { failure: this.scrub(greeting.failure), noise: this.scrub(conversation.child.noise) };
  }
}
