import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { BenchError } from "../../io/errors.js";
import { packageFile } from "../../io/package.js";
import type { Batch } from "../../record/intake/packed.js";
import type { Draft } from "../../record/rows.js";
import { type LineBlock, readLineBlocks } from "../bytes.js";
import type { Format, Log } from "../format.js";
import { fieldsOf } from "../values.js";
import { type Job, linePacker, type Packed } from "./pack-lines.js";

/** One thread unzips and one sorts, and more parsers than this would only wait for them. */
const MOST_WORKERS = 3;
/** Among all the workers: enough to keep them busy while this thread writes a sorted run to disk. */
const MOST_BLOCKS_OUT = 48;
const MOST_PENDING_BYTES = 2 ** 25;

interface Pending {
  bytes: number;
  result: Packed | Promise<Packed>;
}

/** A thread that packs blocks, in the order in which it gets them. */
class PackingThread {
  readonly #worker: Worker;
  readonly #waiting: { resolve(packed: Packed): void; reject(error: unknown): void }[] = [];
  readonly #mostBlocks: number;
  #hasFailed = false;

  constructor(job: Job, mostBlocks: number) {
    this.#mostBlocks = mostBlocks;
    this.#worker = new Worker(packageFile("dist/import/parallel/worker.js"), {
      workerData: job,
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: 12 },
    });
    this.#worker.on("message", (packed: Packed) => this.#waiting.shift()?.resolve(packed));
    this.#worker.on("error", (error) => {
      this.#hasFailed = true;
      for (const { reject } of this.#waiting.splice(0)) reject(error);
    });
  }

  get hasRoom(): boolean {
    return !this.#hasFailed && this.#waiting.length < this.#mostBlocks;
  }

  pack(block: LineBlock): Pending {
    const result = new Promise<Packed>((resolve, reject) => this.#waiting.push({ resolve, reject }));
    const pending: Pending = { bytes: block.bytes.length, result };
    // A failure is thrown when the block's turn comes.
    result.then((packed) => (pending.result = packed)).catch(() => {});
    const { buffer } = block.bytes;
    const isOwned = buffer instanceof ArrayBuffer && buffer.byteLength === block.bytes.length;
    this.#worker.postMessage(block, isOwned ? [buffer] : []);
    return pending;
  }

  async stop(): Promise<void> {
    await this.#worker.terminate();
  }
}

/** Reads a large file on several threads, if its lines stand alone. Rows and skips come in the file's order. */
export async function* readInParallel(log: Log, format: Format): AsyncGenerator<Batch | Draft[]> {
  const { path, options } = log;
  const fields = log.sample.values.map((value) => Object.keys(fieldsOf(value)));
  const job = { path, format: format.name, fields, options: { dateOrder: options.dateOrder, strict: options.strict } };
  const pack = format.lineConverter && log.hasLines && !options.map ? await linePacker(job) : undefined;
  if (!pack) return yield* format.read(log);
  const workers = Math.min(MOST_WORKERS, availableParallelism() - 1);
  const threads = Array.from({ length: workers }, () => new PackingThread(job, MOST_BLOCKS_OUT / workers));
  const unwrap = ({ batch, skips, unknown, failure }: Packed): Batch => {
    for (const skip of skips) options.onSkip?.(skip);
    for (const name of unknown) options.onUnknown?.(name, path);
    if (failure) throw new BenchError(failure.code, failure.problem, failure);
    return batch;
  };
  const queue: Pending[] = [];
  let pendingBytes = 0;
  try {
    for await (const block of readLineBlocks(log)) {
      const bytes = block.bytes.length;
      pendingBytes += bytes;
      // This thread packs whatever the others have no room for.
      queue.push(threads.find(({ hasRoom }) => hasRoom)?.pack(block) ?? { bytes, result: pack(block) });
      for (let next = queue[0]; next; queue.shift(), next = queue[0]) {
        if (next.result instanceof Promise && pendingBytes <= MOST_PENDING_BYTES) break;
        pendingBytes -= next.bytes;
        yield unwrap(await next.result);
      }
    }
    for (const { result } of queue) yield unwrap(await result);
  } finally {
    await Promise.all(threads.map((thread) => thread.stop()));
  }
}
