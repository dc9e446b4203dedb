import { oneLine } from "../../io/text.js";
import { Child, type Launch } from "./child.js";
import { afterAwake, within } from "./clock.js";
import { LineSplitter } from "./lines.js";
import { errorReply, fieldsOf, parseReply, type Reply } from "./protocol.js";

/** The most that a checker may write during one case, on all of its outputs together. */
const MAX_OUTPUT = 16 * 2 ** 20;
const KEPT_PRINTED = 20_000;
const GRACE_MS = 1000;

type Heard = { line: string } | { failure: string };

/** One process of a checker. It is asked one case at a time, so that a crash costs only that case. */
export class Conversation {
  readonly child: Child;
  /** The last window that it was sent, while something else keeps that. Once it is gone, the next is sent whole. */
  held?: WeakRef<readonly Buffer[]>;
  private printed = "";
  private readonly answered = new Set<unknown>();
  private listener: ((heard: Heard) => void) | undefined;
  private failure: string | undefined;
  private written = 0;

  constructor(launch: Launch, onNoise?: (text: string) => void) {
    const lines = new LineSplitter();
    this.child = new Child(launch, (text) => {
      if (!this.count(text.length)) return;
      this.note(text);
      onNoise?.(text);
    });
    this.child.replies?.on("data", (chunk: Buffer) => {
      if (this.count(chunk.length)) for (const line of lines.push(chunk)) this.listener?.({ line });
    });
    void this.child.ended.then((ending) => {
      this.listener?.({ line: lines.rest() });
      const quit = ending.ok && this.answered.size > 0 ? ". It must read cases until its stdin closes." : "";
      this.fail(this.child.explain(ending) + quit);
    });
  }

  get usable(): boolean {
    return this.failure === undefined && this.child.running;
  }

  /** Waits for a module's host to say that the checker has loaded. */
  async greeting(seconds: number): Promise<{ name: string } | { failure: string }> {
    const heard = await this.listen(seconds, "did not load", (line) => fieldsOf(line));
    if ("failure" in heard) return heard;
    const { ready, error } = heard.value;
    return typeof ready === "string" ? { name: ready } : { failure: String(error) };
  }

  async ask(id: string, chunks: Iterable<Buffer>, seconds: number): Promise<Reply> {
    this.written = 0;
    const waiting = this.listen(seconds, "gave no answer", (line) => this.read(id, line));
    this.child.send(chunks);
    const heard = await waiting;
    this.answered.add(id);
    this.child.noise = "";
    return "failure" in heard ? errorReply(`The checker ${heard.failure}`) : heard.value;
  }

  /** What it printed since the last call: its noise, and any line that was no valid reply. */
  async takePrinted(): Promise<string> {
    // Noise comes through other pipes, and may be read just after the reply that it came before.
    await new Promise(setImmediate);
    const { printed } = this;
    this.printed = "";
    return printed.length > KEPT_PRINTED ? `${printed.slice(0, KEPT_PRINTED)}…` : printed;
  }

  /** Closes its stdin, and kills it if it then stays. */
  async close(): Promise<void> {
    this.child.stdin.end();
    if (this.listener === undefined) await within(GRACE_MS, this.child.ended);
    this.child.kill();
    await this.child.ended;
  }

  /** A second answer to an earlier case is passed over. After any other stray line, the process is not trusted. */
  private read(id: string, line: string): Reply | undefined {
    if (line.trim() === "") return undefined;
    const fields = fieldsOf(line.trim());
    const reply = fields?.id === id ? parseReply(fields) : undefined;
    if (reply && !("invalid" in reply)) return reply;
    this.note(`${line}\n`);
    if (reply) return errorReply(`Invalid reply: ${reply.invalid}.`);
    if (fields && this.answered.has(fields.id)) return undefined;
    const problem = fields ? "a reply without this case's id" : "a line that is no JSON object (print notes to stderr)";
    this.fail(`wrote ${problem}: ${oneLine(line, 200)}`);
    return undefined;
  }

  private async listen<T>(
    seconds: number,
    late: string,
    take: (line: string) => T | undefined,
  ): Promise<{ value: T } | { failure: string }> {
    if (this.failure !== undefined) return { failure: this.failure };
    return new Promise((resolve) => {
      const cancel = afterAwake(seconds * 1000, () => this.fail(`${late} within ${seconds} s (see --timeout).`));
      this.listener = (heard) => {
        const value = "line" in heard ? take(heard.line) : undefined;
        if ("line" in heard && value === undefined) return;
        cancel();
        this.listener = undefined;
        resolve(value === undefined ? { failure: this.failure ?? "" } : { value });
      };
    });
  }

  private note(text: string): void {
    if (this.printed.length <= KEPT_PRINTED) this.printed += text;
  }

  private count(size: number): boolean {
    this.written += size;
    if (this.written > MAX_OUTPUT) this.fail(`flooded its output: more than ${MAX_OUTPUT / 2 ** 20} MiB for one case.`);
    return this.written <= MAX_OUTPUT;
  }

  private fail(failure: string): void {
    this.failure ??= failure;
    this.child.kill();
    this.listener?.({ failure });
  }
}
