import { on } from "node:events";
import { parentPort, workerData } from "node:worker_threads";
import { readAlone } from "./read-alone.js";

for await (const [input] of parentPort ? on(parentPort, "message") : []) {
  // The main thread reads a file that fails here again, and reports the fault in its turn.
  const read = await readAlone(input, workerData).catch(() => undefined);
  parentPort?.postMessage(read, read ? [read.batch.bytes.buffer] : []);
}
