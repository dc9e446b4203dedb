import { parentPort, workerData } from "node:worker_threads";
import { required } from "../../io/errors.js";
import type { LineBlock } from "../bytes.js";
import { linePacker } from "./pack-lines.js";

const pack = required(await linePacker(workerData), "line converter");
parentPort?.on("message", ({ bytes, first }: LineBlock) => {
  // A Buffer arrives as a plain array of bytes.
  const packed = pack({ bytes: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), first });
  parentPort?.postMessage(packed, [packed.batch.bytes.buffer]);
});
