import { filesToKeep, versionsOf } from "../checker/index.js";
import pLimit from "p-limit";
import { BenchError } from "../io/errors.js";
import type { Overwrite } from "../io/output.js";
import { oneLine } from "../io/text.js";
import { openRecord, type Claim, type RecordReader } from "../record/index.js";
import type { Listener, RunningChecker, StartOptions } from "./asker.js";
import {
  asBegun,
  createRun,
  findResumable,
  newHeader,
  rewriteHeader,
  widened,
  withRunLock,
  type Conditions,
} from "./folder.js";
import { Journal, readRun } from "../formats/run-journal.js";
import { casesOf } from "./cases.js";
import type { PreparedChecker } from "./prepare.js";
import { startChecker } from "./start.js";
import type { Attempt, RunHeader, StoredRun, WorkerReport } from "../formats/run.js";

/** What an exam adds to the asking of cases. */
export interface Proctor {
  /** Called before a command's first case. `header.attempt` is there if the run is being resumed. */
  admit(header: RunHeader): Promise<Attempt>;
  /** Called after a command's last case. A `broken_seal` error voids the run. */
  recheck(): Promise<void>;
}

export interface AskCasesOptions extends Omit<StartOptions, "record">, Overwrite {
  checker: PreparedChecker;
  claims: readonly Claim[];
  /** The record's folder. */
  record: string;
  /** A hash of what is asked. A folder that holds a run with another is not resumed. */
  seal: string;
  out: string;
  /** The exam's folder, if there is one. The header points to it. */
  exam?: string;
  /** A Redis URL. Workers then answer the cases, and the checker does not run here. */
  queue?: string;
  /** Whether secrets were redacted from the record. The default is the record's own word. */
  redacted?: boolean;
  proctor?: Proctor;
  origin?: RunHeader["origin"];
}

const UNREDACTED =
  "the checker may use the network, and the record's secrets were not redacted. `import --redact-secrets` does that.";

/** One command's work on a run: from starting the checker to its last answer or an interruption. */
class Round {
  private readonly inOrder = pLimit(1);
  private warned = false;

  constructor(
    private readonly options: AskCasesOptions,
    private readonly record: RecordReader,
    private header: RunHeader,
  ) {}

  async play(earlier: StoredRun | undefined): Promise<void> {
    const { checker, claims, out, queue, proctor } = this.options;
    if (queue === undefined) this.widen({ ...checker, server_version: checker.serverVersion });
    const [running, files] = await Promise.all([
      this.start(earlier),
      earlier ? [] : filesToKeep(checker, this.options),
    ]);
    try {
      this.header.timeout_seconds = Math.max(this.header.timeout_seconds, checker.timeoutSeconds);
      if (!earlier && queue === undefined) this.header.versions = await versionsOf(checker.source);
      if (!earlier) this.header.name = running.name;
      if (proctor) this.header.attempt = await proctor.admit(this.header);
      await (earlier ? rewriteHeader(out, this.header) : createRun(out, this.header, files, this.options));
      await this.answer(
        running,
        claims.filter(({ id }) => !earlier?.answers.has(id)),
      );
    } finally {
      await running.close();
    }
  }

  private async start(earlier: StoredRun | undefined): Promise<RunningChecker> {
    const { checker, record, queue, out, exam, proctor, hidden = [] } = this.options;
    const settings: StartOptions = {
      ...this.options,
      record: { path: record },
      hidden: [...hidden, out],
      keepPrinted: exam !== undefined,
      stopOnErrors: proctor !== undefined && !earlier?.answers.size,
      waitForModel: checker.identity.model !== undefined,
    };
    if (queue === undefined) return startChecker(checker, settings);
    const { startQueue } = await import("./queue/coordinator.js");
    const run = { id: this.header.id, turnsSha256: this.record.summary.turns_sha256 };
    return startQueue(checker, { ...settings, url: queue, run, onWorker: (worker) => this.noteWorker(worker) });
  }

  private widen(conditions: Conditions): void {
    const { redacted = this.record.summary.redacted, onWarning } = this.options;
    this.header = widened(this.header, conditions);
    if (!conditions.grants.network || redacted || this.warned) return;
    this.warned = true;
    onWarning?.(UNREDACTED);
  }

  /** A worker's conditions reach the header before its first answer reaches the journal. */
  private noteWorker(worker: WorkerReport): Promise<void> {
    return this.inOrder(async () => {
      const { workers = [] } = this.header;
      if (workers.some(({ id }) => id === worker.id)) return;
      this.widen(worker);
      this.header.workers = [...workers, worker];
      await rewriteHeader(this.options.out, this.header);
    });
  }

  private async answer(running: RunningChecker, open: Claim[]): Promise<void> {
    const { out, proctor } = this.options;
    const journal = new Journal(out);
    const recheck = async (): Promise<void> =>
      proctor?.recheck().catch((error: unknown) => {
        const broken = error instanceof BenchError && error.code === "broken_seal";
        if (broken) journal.log({ event: "void", reason: "its seal no longer held at the end" });
        throw error;
      });
    try {
      await running.answer(casesOf(open, this.record), this.listener(journal, open.length)).finally(recheck);
    } finally {
      journal.close();
    }
  }

  private listener(journal: Journal, open: number): Listener {
    const { claims, exam, onProgress, onWarning } = this.options;
    const told = new Set<string>();
    const progress = { stage: "Asking", done: claims.length - open, total: claims.length, unit: "cases" };
    onProgress?.({ ...progress });
    return {
      asked: (id) => journal.log({ event: "ask", id }),
      answered: ({ printed, ...answer }) => {
        journal.log({ event: "answer", ...answer, ...(exam !== undefined && { printed }) });
        onProgress?.({ ...progress, done: ++progress.done });
      },
      outage: (id, { outage, retry_after: wait }) => {
        journal.log({ event: "outage", id, reason: outage });
        if (!told.has(outage)) onWarning?.(`outage: ${oneLine(outage, 400)}${wait ? ` (try again in ${wait} s)` : ""}`);
        told.add(outage);
      },
    };
  }
}

/**
 * Asks each claim that `out` holds no answer to, and journals what happens. After an outage or an abort it returns
 * with fewer answers than cases, and the same call resumes the run.
 */
export async function askCases(given: AskCasesOptions): Promise<StoredRun> {
  const { claims, seal, force, origin } = given;
  if (new Set(claims.map(({ id }) => id)).size < claims.length) throw new BenchError("input", "two claims have one id");
  return withRunLock(given.out, async (out) => {
    const checker = await asBegun(given.checker, out, given);
    const options = { ...given, checker, out };
    const own = [...checker.files, ...checker.prompts].map((file) => file.origin);
    const inputs = [given.record, ...(given.hidden ?? []), ...own, ...checker.granted.map(({ path }) => path)];
    const earlier = await findResumable(given.out, { seal, identity: checker.identity, origin, force, inputs });
    const fresh = newHeader(options);
    const header = earlier ? { ...earlier.header, exam: fresh.exam } : fresh;
    if (earlier && claims.every(({ id }) => earlier.answers.has(id))) return earlier;
    const record = await openRecord(options.record);
    await new Round(options, record, header).play(earlier).finally(() => record.close());
    return readRun(out);
  });
}
