import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { Job, Queue, QueueEvents } from "bullmq";
import type { Outage } from "../../checker/index.js";
import type { WorkerReport } from "../../formats/run.js";
import { BenchError, messageOf } from "../../io/errors.js";
import { sha256 } from "../../io/hash.js";
import type { Answered, Asker, EncodedCase, RunningChecker, StartOptions } from "../asker.js";
import { runningWith } from "../pool.js";
import type { PreparedChecker } from "../prepare.js";
import { within } from "../process/clock.js";
import { caseLine } from "../process/protocol.js";
import { CaseReply, checkQueueable, QUEUE_PREFIX, queueName, type CaseJob } from "./jobs.js";
import { announce } from "./presence.js";
import { connect, type Connection } from "./redis.js";

export interface QueueOptions extends StartOptions {
  url: string;
  run: { id: string; turnsSha256: string };
  /** Is told which worker gave an answer, before that answer is passed on. */
  onWorker(worker: WorkerReport): Promise<void>;
}

const CASES_AT_ONCE = 32;
/** How often a case is sent by one command, when workers or Redis keep losing it. */
const MAX_SENDS = 4;
/** Events tell when a job ends. It is also looked at this often, in case the event was lost. */
const LOOK_MS = 1000;
const MAX_DOWN_MS = 60_000;
/** Replies wait this long for a coordinator that was killed. */
const KEEP = { age: 7 * 24 * 3600 };

/** Hands cases to workers. The journal decides what has been answered; Redis only carries cases and replies. */
class QueueAsker implements Asker {
  private readonly queue: Queue<CaseJob, unknown>;
  private readonly events: QueueEvents;
  private readonly wakers = new Map<string, () => void>();
  private readonly stops = new Set<(outage: Outage) => void>();
  private readonly removals: Promise<void>[] = [];
  private readonly leave: () => Promise<void>;
  private readonly watch: NodeJS.Timeout;
  private stopped: Outage | undefined;
  private closing: Promise<void> | undefined;

  constructor(
    private readonly checker: PreparedChecker,
    private readonly settings: QueueOptions,
    private readonly connection: Connection,
  ) {
    const { bullmq, redis, address } = connection;
    const [name, shared] = [queueName(checker.identity.sha256), { connection: redis, prefix: QUEUE_PREFIX }];
    this.queue = new bullmq.Queue<CaseJob, unknown>(name, shared).on("error", () => {});
    this.events = new bullmq.QueueEvents(name, shared).on("error", () => {});
    const wake = ({ jobId }: { jobId: string }): void => this.wakers.get(jobId)?.();
    this.events.on("completed", wake).on("failed", wake);
    this.leave = announce(redis, "run", checker.name, checker.identity, settings);
    this.watch = setInterval(() => {
      if (connection.downMs() > MAX_DOWN_MS) this.stop(`Redis at ${address} has been out of reach for a minute`);
    }, LOOK_MS);
  }

  ask(sent: EncodedCase, onSend: () => void): Promise<Answered | Outage> {
    return new Promise((resolve, reject) => {
      this.stops.add(resolve);
      void this.follow(sent, onSend)
        .then(resolve, reject)
        .finally(() => this.stops.delete(resolve));
    });
  }

  /** Cases that are still queued stay there, and a resumed run picks their replies up. */
  close(): Promise<void> {
    this.stop("the run was stopped");
    clearInterval(this.watch);
    this.closing ??= this.hangUp();
    return this.closing;
  }

  private async hangUp(): Promise<void> {
    await within(LOOK_MS, Promise.all([this.leave(), ...this.removals]));
    await within(LOOK_MS, Promise.allSettled([this.events.close(), this.queue.close()]));
    this.connection.redis.disconnect();
  }

  private stop(outage: string): void {
    this.stopped ??= { outage };
    for (const stop of this.stops) stop(this.stopped);
    for (const wake of this.wakers.values()) wake();
  }

  private async follow(sent: EncodedCase, onSend: () => void): Promise<Answered | Outage> {
    const { id } = sent.claim;
    const jobId = `${this.settings.run.id}-${sha256(id).slice(0, 16)}`;
    let [sends, lost] = [0, "Redis lost it"];
    while (!this.stopped) {
      const woken = new Promise<void>((resolve) => this.wakers.set(jobId, resolve));
      const job = await this.patiently(() => this.queue.getJob(jobId));
      if (this.stopped) break;
      if (job === undefined) {
        if (sends++ === MAX_SENDS) return { outage: `a case was sent ${MAX_SENDS} times and never answered (${lost})` };
        const data = await this.jobOf(sent);
        if (this.stopped) break;
        onSend();
        await this.patiently(() => this.queue.add("case", data, { jobId, removeOnComplete: KEEP, removeOnFail: KEEP }));
      } else if (job.finishedOn) {
        const reply = job.failedReason ? undefined : await this.accept(id, job);
        // An outage from before this command is no news: the case is sent again.
        if (reply && (sends > 0 || !("outage" in reply))) return this.afterwards(job, reply);
        lost = job.failedReason || lost;
        await this.patiently(() => job.remove());
        continue;
      }
      await within(LOOK_MS, woken);
    }
    return this.stopped;
  }

  /** The job goes only once the caller has journalled its reply, so that a kill in between loses nothing. */
  private afterwards<T>(job: Job, reply: T): T {
    this.wakers.delete(job.id ?? "");
    this.removals.push(
      sleep(0)
        .then(() => job.remove())
        .catch(() => {}),
    );
    return reply;
  }

  private async jobOf(sent: EncodedCase): Promise<CaseJob> {
    // Options may hold secrets. Each worker adds its own, which the identity shows to be the same.
    const line = [...caseLine(sent, {})];
    return {
      format: "receipt-bench/case",
      version: 1,
      checker: this.checker.identity.sha256,
      turns_sha256: this.settings.run.turnsSha256,
      timeout_seconds: this.checker.timeoutSeconds,
      id: sent.claim.id,
      line: (await promisify(gzip)(Buffer.concat(line), { level: 1 })).toString("base64"),
    };
  }

  private async accept(id: string, job: Job<CaseJob, unknown>): Promise<Answered | Outage> {
    const { checker, worker, reply } = CaseReply.safeParse(job.returnvalue).data ?? {};
    if (!worker || !reply || checker !== this.checker.identity.sha256 || ("id" in reply && reply.id !== id)) {
      return { outage: "a worker's reply is not for this checker and this case, or comes from another release" };
    }
    if (!("outage" in reply)) await this.settings.onWorker(worker);
    return reply;
  }

  /** Tries again while Redis restarts. Any other refusal, such as a full Redis, leaves the run to be resumed. */
  private async patiently<T>(command: () => Promise<T>): Promise<T | undefined> {
    for (let tries = 1; !this.stopped; tries++) {
      try {
        return await command();
      } catch (cause) {
        if (tries >= 10 && this.connection.downMs() === 0) {
          const details = { place: this.connection.address, next: "Mend that, and run the same command again.", cause };
          throw new BenchError("incomplete", `Redis refuses: ${messageOf(cause)}`, details);
        }
        await sleep(LOOK_MS / 2);
      }
    }
    return undefined;
  }
}

export async function startQueue(checker: PreparedChecker, settings: QueueOptions): Promise<RunningChecker> {
  checkQueueable(checker);
  const asker = new QueueAsker(checker, settings, await connect(settings.url, settings));
  return runningWith(asker, checker.name, { ...settings, concurrency: settings.concurrency ?? CASES_AT_ONCE });
}
