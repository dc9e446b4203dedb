import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { packageFile } from "../../io/package.js";

/** One thread sorts what the others parse, and more parsers than this would only wait for it. */
const MOST_WORKERS = 3;

export function workerCount(): number {
  return Math.min(MOST_WORKERS, availableParallelism() - 1);
}

/** A worker that answers each task, in the order in which it gets them. */
export class WorkerThread<Task, Answer> {
  readonly #worker: Worker;
  readonly #waiting: { resolve(answer: Answer): void; reject(error: unknown): void }[] = [];
  hasFailed = false;

  constructor(script: string, workerData: unknown, maxYoungGenerationSizeMb: number) {
    const resourceLimits = { maxYoungGenerationSizeMb };
    this.#worker = new Worker(packageFile(`dist/import/parallel/${script}`), {
      workerData,
      execArgv: [],
      resourceLimits,
    });
    this.#worker.on("message", (answer: Answer) => this.#waiting.shift()?.resolve(answer));
    this.#worker.on("error", (error) => {
      this.hasFailed = true;
      for (const { reject } of this.#waiting.splice(0)) reject(error);
    });
  }

  get tasks(): number {
    return this.#waiting.length;
  }

  ask(task: Task, transfer: ArrayBuffer[] = []): Promise<Answer> {
    this.#worker.postMessage(task, transfer);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  async stop(): Promise<void> {
    await this.#worker.terminate();
  }
}
