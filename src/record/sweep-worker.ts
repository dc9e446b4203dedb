import { parentPort, workerData } from "node:worker_threads";
import { chunkChecker } from "./check-chunk.js";
import { chunkSearcher } from "./scan.js";
import { batchesOf, type Job, take } from "./sweep.js";
import { Table } from "./table.js";

const job: Job = workerData;
const { task } = job;
const table = new Table(job.table.folder, job.table.name, job.table.header);
const work = task.name === "check" ? chunkChecker(table, task) : chunkSearcher(table, task);
for (const [number, batch] of take(batchesOf(table), job)) {
  parentPort?.postMessage([number, batch.map((chunk) => work(chunk))]);
}
table.close();
