import { availableParallelism } from "node:os";
import { setImmediate as pause } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { sum } from "../io/collections.js";
import { required } from "../io/errors.js";
import { packageFile } from "../io/package.js";
import type { StoredChunk } from "./table-index.js";
import type { Table } from "./table.js";

/** All that a thread needs to do the same work on a chunk as any other. See sweep-worker.ts. */
export type Task =
  { name: "check"; holdsRows: boolean; soundMembers: string[] | undefined } | { name: "search"; words: string[] };

export interface Job {
  table: Pick<Table, "folder" | "name" | "header">;
  task: Task;
  /** The number of the next batch that no thread has taken, in memory that they share. */
  next: Int32Array;
}

const BATCH = { bytes: 2 ** 22, chunks: 512 };
/** A smaller table is done before another thread has started. */
const THREADS_FROM_BYTES = 2 ** 26;
const MOST_WORKERS = 2;

/** Uncompressed. */
export function lengthOf(chunks: readonly StoredChunk[]): number {
  return sum(chunks.map(({ length }) => length));
}

export function batchesOf({ chunks }: Table): StoredChunk[][] {
  const batches: StoredChunk[][] = [];
  let bytes = 0;
  for (const chunk of chunks) {
    const open = batches.at(-1);
    const fits = open && open.length < BATCH.chunks && bytes + chunk.length <= BATCH.bytes;
    if (fits) open.push(chunk);
    else batches.push([chunk]);
    bytes = (fits ? bytes : 0) + chunk.length;
  }
  return batches;
}

/** The batches that this thread takes, with their numbers, until none is left. */
export function* take(batches: StoredChunk[][], { next }: Job): Generator<[number, StoredChunk[]]> {
  for (;;) {
    const number = Atomics.add(next, 0, 1);
    const batch = batches[number];
    if (!batch) return;
    yield [number, batch];
  }
}

function startWorkers(job: Job): Worker[] {
  const workers: Worker[] = [];
  try {
    while (workers.length < Math.min(MOST_WORKERS, availableParallelism() - 1)) {
      const worker = new Worker(packageFile("dist/record/sweep-worker.js"), { workerData: job, execArgv: [] });
      workers.push(worker.on("error", () => {}));
    }
  } catch {
    // The system has no more threads to give.
  }
  return workers;
}

/**
 * The result of `work` on each chunk, in order. On a large table other threads do the same work, which `task` names.
 * Whatever they fail at is done again here, so every error is this thread's own. `onDone` is told each batch.
 */
export async function sweep<Result>(
  table: Table,
  task: Task,
  work: (chunk: StoredChunk) => Result,
  onDone: (batch: readonly StoredChunk[]) => void,
): Promise<Result[]> {
  const { folder, name, header } = table;
  const job = { table: { folder, name, header }, task, next: new Int32Array(new SharedArrayBuffer(4)) };
  const batches = batchesOf(table);
  const results = new Map<number, Result[]>();
  const workers = lengthOf(table.chunks) < THREADS_FROM_BYTES ? [] : startWorkers(job);
  const keep = (number: number, found: Result[]): void => {
    if (!results.has(number)) onDone(batches[number] ?? []);
    results.set(number, found);
  };
  const arrived: [number, Result[]][] = [];
  for (const worker of workers) worker.on("message", (message: [number, Result[]]) => arrived.push(message));
  const doBatch = async (number: number, batch: StoredChunk[]): Promise<void> => {
    keep(number, batch.map(work));
    await pause();
    for (const [other, found] of arrived.splice(0)) keep(other, found);
  };
  try {
    for (const [number, batch] of take(batches, job)) await doBatch(number, batch);
    // To do another thread's last batch again takes no longer than to wait for it.
    for (const [number, batch] of batches.entries()) if (!results.has(number)) await doBatch(number, batch);
    return batches.flatMap((_, number) => required(results.get(number), "batch"));
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}
