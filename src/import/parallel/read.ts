import { BenchError } from "../../io/errors.js";
import type { Batch, Draft } from "../../record/index.js";
import { type LineBlock, readLineBlocks } from "../bytes.js";
import type { Format, Log } from "../format.js";
import { fieldsOf } from "../values.js";
import { linePacker, type Packed } from "./pack-lines.js";
import { workerCount, WorkerThread } from "./thread.js";

/** Among all the workers: enough to keep them busy while this thread writes a sorted run to disk. */
const MOST_BLOCKS_OUT = 48;
const MOST_PENDING_BYTES = 2 ** 25;

interface Pending {
  bytes: number;
  result: Packed | Promise<Packed>;
}

function send(thread: WorkerThread<LineBlock, Packed>, block: LineBlock): Pending {
  const { buffer, length: bytes } = block.bytes;
  const isOwned = buffer instanceof ArrayBuffer && buffer.byteLength === bytes;
  const result = thread.ask(block, isOwned ? [buffer] : []);
  const pending: Pending = { bytes, result };
  // A failure is thrown when the block's turn comes.
  result.then((packed) => (pending.result = packed)).catch(() => {});
  return pending;
}

/** Reads a large file on several threads, if its lines stand alone. Rows and skips come in the file's order. */
export async function* readInParallel(log: Log, format: Format): AsyncGenerator<Batch | Draft[]> {
  const { path, options } = log;
  const fields = log.sample.values.map((value) => Object.keys(fieldsOf(value)));
  const job = { path, format: format.name, fields, options: { dateOrder: options.dateOrder, strict: options.strict } };
  const pack = format.lineConverter && log.hasLines && !options.map ? await linePacker(job) : undefined;
  if (!pack) return yield* format.read(log);
  const workers = workerCount();
  const threads = Array.from({ length: workers }, () => new WorkerThread<LineBlock, Packed>("worker.js", job, 12));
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
      const thread = threads.find(({ hasFailed, tasks }) => !hasFailed && tasks < MOST_BLOCKS_OUT / workers);
      queue.push(thread ? send(thread, block) : { bytes, result: pack(block) });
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
