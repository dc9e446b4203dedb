import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { asRecorded, versionsOf, type CheckerSpec } from "../../checker/index.js";
import { examFiles } from "../../formats/exam-layout.js";
import type { Identity, Versions, WorkerReport } from "../../formats/run.js";
import { sum } from "../../io/collections.js";
import { BenchError, messageOf } from "../../io/errors.js";
import { parseAs } from "../../io/json.js";
import { packageVersion } from "../../io/package.js";
import type { Observer } from "../../io/progress.js";
import { verifyRecord, type Claim, type Turn } from "../../record/index.js";
import { examSecrets } from "../examining/secrets.js";
import { prepareChecker, type PreparedChecker } from "../prepare.js";
import { within } from "../process/clock.js";
import { LocalAsker } from "../process/local.js";
import { encodeTurn, MAX_CASE_BYTES } from "../process/protocol.js";
import { CaseJob, checkQueueable, QUEUE_PREFIX, queueName, type CaseReply } from "./jobs.js";
import { announce, type PresenceOptions } from "./presence.js";
import { connect, type Connection } from "./redis.js";

export interface WorkerOptions extends Observer {
  /** A Redis URL. */
  queue: string;
  checker: CheckerSpec;
  /** An exam's folder or a record's, for a checker that reads the whole record. */
  record?: string;
  concurrency?: number;
  /** The worker serves until this is aborted. */
  signal: AbortSignal;
  onReady?: (worker: WorkerSummary) => void;
}

export interface WorkerSummary extends WorkerReport {
  name: string;
  checker: Identity;
  answered: number;
}

/** A worker that has not renewed its hold on a case for this long has died, and the case is given back. */
const LOST = { lockDuration: 10_000, stalledInterval: 2000, maxStalledCount: 0 };
const CLOSE_MS = 3000;

interface LocalRecord {
  path: string;
  hidden: string[];
  turnsSha256: string;
}

async function checkRecord(given: string, observer: Observer): Promise<LocalRecord> {
  const isExam = existsSync(examFiles(given).manifest);
  const path = isExam ? examFiles(given).record : given;
  const { summary, problems } = await verifyRecord(path, observer);
  if (!summary || problems.length > 0) {
    throw new BenchError("input", `this is no whole record: ${problems.slice(0, 3).join("; ")}`, { place: path });
  }
  return { path, hidden: isExam ? examSecrets(given) : [], turnsSha256: summary.turns_sha256 };
}

class CaseServer {
  answered = 0;
  readonly report: WorkerReport;

  constructor(
    private readonly checker: PreparedChecker,
    private readonly asker: LocalAsker,
    private readonly record: LocalRecord | undefined,
    private readonly signal: AbortSignal,
    versions: Versions,
  ) {
    const { isolation, grants, serverVersion: server_version } = checker;
    this.report = {
      id: randomUUID(),
      isolation,
      grants,
      record: !!record,
      server_version,
      versions,
      bench_version: packageVersion(),
    };
  }

  summary(): WorkerSummary {
    return { ...this.report, name: this.asker.name, checker: this.checker.identity, answered: this.answered };
  }

  async serve(data: unknown): Promise<CaseReply> {
    const reply = await this.answer(parseAs(CaseJob, data, "the queued case"));
    // The checker was killed, and that is not its error. A failed job is sent again.
    if (this.signal.aborted) throw new Error("its worker was stopped");
    if (!("outage" in reply)) this.answered++;
    return {
      format: "receipt-bench/reply",
      version: 1,
      checker: this.checker.identity.sha256,
      worker: this.report,
      reply,
    };
  }

  private async answer(job: CaseJob): Promise<CaseReply["reply"]> {
    const { identity } = this.checker;
    if (job.checker !== identity.sha256) return { outage: "a worker has another checker than the run's" };
    if (this.record && this.record.turnsSha256 !== job.turns_sha256) {
      return { outage: "a worker's --record is not the record that this run is about" };
    }
    const line = await promisify(gunzip)(Buffer.from(job.line, "base64"), { maxOutputLength: MAX_CASE_BYTES + 16 });
    const { claim, turns }: { claim: Omit<Claim, "id">; turns: Turn[] } = JSON.parse(line.toString());
    return this.asker.ask(
      { claim: { id: job.id, ...claim }, turns: turns.map(encodeTurn) },
      () => {},
      job.timeout_seconds,
    );
  }
}

/** Starts a checker, and answers its queue until the signal comes. */
async function serveChecker(
  checker: PreparedChecker,
  record: LocalRecord | undefined,
  { bullmq, redis }: Connection,
  options: WorkerOptions & PresenceOptions,
): Promise<WorkerSummary> {
  const { signal, concurrency = 1 } = options;
  const place = record ? { path: record.path } : "absent";
  const asker = await LocalAsker.start(checker, { record: place, hidden: record?.hidden, keepPrinted: true });
  try {
    const server = new CaseServer(checker, asker, record, signal, await versionsOf(checker.source));
    const settings = { ...LOST, connection: redis, prefix: QUEUE_PREFIX, concurrency, runRetryDelay: 500 };
    const worker = new bullmq.Worker(queueName(checker.identity.sha256), (job) => server.serve(job.data), settings);
    // Its errors are lost connections and lost locks. The run sends such cases again.
    worker.on("error", () => {});
    const leave = announce(redis, "worker", asker.name, checker.identity, options);
    options.onReady?.(server.summary());
    if (!signal.aborted) await once(signal, "abort");
    await within(CLOSE_MS, Promise.allSettled([worker.close(), asker.close(), leave()]));
    return server.summary();
  } finally {
    await asker.close();
  }
}

/**
 * Answers the cases of every run whose checker has the same identity as this one, or is this one in the frozen version
 * that an old certificate names. It is never sent a key or code.
 */
export async function serveQueue(options: WorkerOptions): Promise<WorkerSummary> {
  const checker = await prepareChecker(options.checker, options);
  checkQueueable(checker);
  const record = options.record === undefined ? undefined : await checkRecord(options.record, options);
  const connection = await connect(options.queue, options);
  const seen = new Map([[checker.identity.sha256, Promise.resolve(true)]]);
  const frozen: Promise<WorkerSummary | undefined>[] = [];
  const serveFrozen = async (wanted: Identity): Promise<boolean> => {
    const earlier = await asRecorded(checker, wanted);
    if (earlier === checker || options.signal.aborted) return false;
    const serving = serveChecker(earlier, record, connection, { ...options, onWarning: undefined });
    frozen.push(serving.catch((error: unknown) => void options.onWarning?.(messageOf(error))));
    return true;
  };
  const canServe = (wanted: Identity): Promise<boolean> => {
    const known = seen.get(wanted.sha256) ?? serveFrozen(wanted);
    seen.set(wanted.sha256, known);
    return known;
  };
  try {
    const summary = await serveChecker(checker, record, connection, { ...options, canServe });
    const others = (await Promise.all(frozen)).map((other) => other?.answered ?? 0);
    return { ...summary, answered: summary.answered + sum(others) };
  } finally {
    connection.redis.disconnect();
  }
}
