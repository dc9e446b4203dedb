import { spawn, type ChildProcess } from "node:child_process";
import { Readable, type Writable } from "node:stream";
import { required } from "../../io/errors.js";
import { oneLine } from "../../io/text.js";
import { within } from "./clock.js";

/** How to start a checker's process. */
export interface Launch {
  argv: string[];
  env: Record<string, string | undefined>;
  cwd: string;
  /** The file descriptor on which it replies. Whatever it writes to stdout or stderr besides is noise. */
  channel?: 1 | 3;
  /** Whether bubblewrap ends it when this process dies. */
  sandboxed: boolean;
}

export interface Ending {
  ok: boolean;
  /** Such as "exited with code 1". */
  how: string;
}

const KEPT_NOISE = 4096;
/** How long a dead process's pipes may stay open, held by a descendant that left its group. */
const DRAIN_MS = 1000;
/** Waits for the end of its stdin, which comes when this process dies, even by SIGKILL. Then it kills the group. */
const WATCHDOG = 'read _; kill -s KILL -- "-$0"';
/** `ValueError: bad`, rather than the stack or the version line after it. */
const TELLING_LINE = /^\s*[\w.]*(error|exception|panic|fatal)\b/i;

/** A process in a group of its own, so that it ends together with all that it started. */
export class Child {
  readonly stdin: Writable;
  readonly replies: Readable | undefined;
  readonly ended: Promise<Ending>;
  running = true;
  /** The end of its noise. */
  noise = "";
  private readonly process: ChildProcess;
  private sending = Promise.resolve();

  constructor(
    { argv: [program = "", ...args], env, cwd, channel, sandboxed }: Launch,
    onNoise: (text: string) => void,
  ) {
    const grouped = process.platform !== "win32";
    const stdio = Array.from({ length: channel === 3 ? 4 : 3 }, () => "pipe" as const);
    this.process = spawn(program, args, { env, cwd, stdio, detached: grouped, windowsHide: true });
    this.stdin = required(this.process.stdin, "stdin").on("error", () => {});
    const outputs = this.process.stdio.slice(1).filter((stream) => stream instanceof Readable);
    this.replies = channel && outputs[channel - 1];
    for (const stream of outputs) stream.on("error", () => {});
    for (const stream of outputs.filter((output) => output !== this.replies)) {
      stream.setEncoding("utf8").on("data", (text: string) => {
        this.noise = (this.noise + text).slice(-KEPT_NOISE);
        onNoise(text);
      });
    }
    const { pid } = this.process;
    const watched = grouped && !sandboxed && pid !== undefined;
    const watchdog = watched
      ? spawn("/bin/sh", ["-c", WATCHDOG, String(pid)], { stdio: ["pipe", "ignore", "ignore"], detached: true })
      : undefined;
    watchdog?.on("error", () => {});
    this.ended = this.awaitEnd().finally(() => watchdog?.kill("SIGKILL"));
  }

  /** Writes to its stdin, after all that was sent before and no faster than it reads. */
  send(chunks: Iterable<Buffer>): void {
    this.sending = this.sending.then(async () => {
      for (const chunk of chunks) {
        if (!this.stdin.writable) return;
        const written = new Promise((resolve) => this.stdin.write(chunk, resolve));
        if (this.stdin.writableNeedDrain) await written;
      }
    });
  }

  kill(): void {
    const { pid } = this.process;
    if (!this.running || pid === undefined) return;
    this.running = false;
    try {
      if (process.platform === "win32") spawn("taskkill", ["/pid", String(pid), "/t", "/f"]).on("error", () => {});
      else process.kill(-pid, "SIGKILL");
    } catch {
      // The group is empty already.
    }
  }

  /** Such as "exited with code 1: ValueError: bad". */
  explain({ how }: Ending): string {
    const lines = this.noise.split("\n").filter((line) => line.trim() !== "");
    const last = lines.findLast((line) => TELLING_LINE.test(line)) ?? lines.at(-1);
    return last === undefined ? how : `${how}: ${oneLine(last, 300)}`;
  }

  private async awaitEnd(): Promise<Ending> {
    const closed = new Promise((resolve) => this.process.once("close", resolve));
    const ending = await new Promise<Ending>((resolve) => {
      this.process.on("error", (error) => resolve({ ok: false, how: `could not be started (${error.message})` }));
      this.process.once("exit", (code, signal) =>
        resolve({ ok: code === 0, how: signal ? `was killed by ${signal}` : `exited with code ${code}` }),
      );
    });
    this.kill();
    this.running = false;
    await within(DRAIN_MS, closed);
    for (const stream of this.process.stdio) stream?.destroy();
    return ending;
  }
}
