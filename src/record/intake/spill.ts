import { closeSync, openSync, readSync, rmSync } from "node:fs";
import { Sink } from "../sink.js";
import { AT } from "./packed.js";

/** Writes packed rows to a scratch file. */
export function spill(path: string, rows: Iterable<Buffer>): void {
  const sink = new Sink(path);
  try {
    for (const row of rows) sink.write(row);
    sink.flush();
  } finally {
    sink.close();
  }
}

/** The rows of a scratch file. Each is valid until the next is asked for. */
export function* readSpill(path: string, blockBytes: number): Generator<Buffer> {
  const file = openSync(path, "r");
  try {
    const usual = Buffer.allocUnsafeSlow(blockBytes);
    for (let position = 0, wanted = blockBytes; ;) {
      const block = wanted === blockBytes ? usual : Buffer.allocUnsafeSlow(wanted);
      const filled = readSync(file, block, 0, wanted, position);
      if (filled === 0) return;
      let [start, size] = [0, 0];
      while (start + AT.line <= filled && start + (size = block.readUInt32LE(start + AT.size)) <= filled) {
        yield block.subarray(start, (start += size));
      }
      if (start < filled && filled < wanted) throw new Error(`${path} ends inside a row`);
      position += start;
      wanted = Math.max(blockBytes, start < filled ? size : 0);
    }
  } finally {
    closeSync(file);
  }
}

/** Reads a scratch file for the last time, and frees its space. */
export function* consumeSpill(path: string, blockBytes: number): Generator<Buffer> {
  yield* readSpill(path, blockBytes);
  rmSync(path);
}
