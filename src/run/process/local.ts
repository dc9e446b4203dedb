import { programsOf, type Outage } from "../../checker/index.js";
import { redactSecrets } from "../../io/secrets.js";
import { oneLine } from "../../io/text.js";
import type { Answered, Asker, EncodedCase, StartOptions } from "../asker.js";
import type { PreparedChecker } from "../prepare.js";
import { Stage } from "../sandbox/stage.js";
import type { Launch } from "./child.js";
import { awakeMs } from "./clock.js";
import { Conversation } from "./conversation.js";
import { cannotStart, probeCommand } from "./probe.js";
import { caseLine, hostLines } from "./protocol.js";
import { scrubber, tidyReply } from "./tidy.js";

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
    private readonly options: StartOptions,
  ) {
    this.name = checker.name;
    this.stage = new Stage(checker, options);
    this.launch = this.stage.main();
    this.scrub = scrubber(checker, this.stage);
  }

  /** Throws a usage error if the checker cannot start. */
  static async start(checker: PreparedChecker, options: StartOptions): Promise<LocalAsker> {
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

  async ask(sent: EncodedCase, onSend: () => void, seconds = this.checker.timeoutSeconds): Promise<Answered | Outage> {
    let conversation = this.idle.pop();
    while (conversation && !conversation.usable) conversation = this.idle.pop();
    const started = conversation ?? (await this.open());
    if (!(started instanceof Conversation))
      return { outage: `the checker could not be started again: it ${started.failure}` };
    onSend();
    const { source, options } = this.checker;
    const lines =
      source.kind === "module" ? hostLines(sent, options, started.held?.deref() ?? []) : caseLine(sent, options);
    if (source.kind === "module") started.held = new WeakRef(sent.turns);
    const began = awakeMs();
    const reply = tidyReply(await started.ask(sent.claim.id, lines, seconds), this.scrub);
    const ms = Math.round((awakeMs() - began) * 10) / 10;
    const printed = this.options.keepPrinted ? await started.takePrinted() : "";
    if (started.usable) this.idle.push(started);
    if ("outage" in reply) return reply;
    const kept = printed && { printed: (await redactSecrets(this.scrub(printed))).text };
    return { id: sent.claim.id, ...reply, ms, ...kept };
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
