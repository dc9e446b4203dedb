import { closeSync, createReadStream, fstatSync, openSync, readFileSync, readSync } from "node:fs";
import { createGunzip, gunzipSync } from "node:zlib";
import { BenchError, explain, messageOf, systemCode } from "../io/errors.js";

export const MIB = 2 ** 20;
/** Logs shrink 5 to 50 times. Deflate's ceiling, which bombs reach, is about 1,000. */
const MAX_EXPANSION = 500;
/** Up to this size, no expansion counts as a bomb. */
const HARMLESS_BYTES = 16 * MIB;
const BLOCK_BYTES = MIB / 4;
/** A zstd block of four bytes may unpack to 128 KiB, so few are given to the decoder at a time. */
const ZSTD_STEP = 2 ** 11;
/** A file up to this size on disk is read at once. */
export const SMALL_FILE_BYTES = 2 * MIB;

const MAGIC = { gzip: /^1f8b/, zstd: /^(28b52ffd|5.2a4d18)/, zip: /^504b0304/, parquet: /^50415231/ };
export type Container = keyof typeof MAGIC;
const CONTAINERS = ["gzip", "zstd", "zip", "parquet"] as const;

/** Told how many of the file's own bytes have been read. */
export type OnBytes = (bytes: number) => void;

export function refuseBomb(packed: number, unpacked: number, place: string): void {
  if (unpacked <= HARMLESS_BYTES || unpacked <= packed * MAX_EXPANSION) return;
  throw new BenchError("limit", `it unpacks to more than ${MAX_EXPANSION} times its size, like a zip bomb`, {
    place,
    next: "If you trust the file, unpack it yourself and import what it holds.",
  });
}

function gunzipSmall(packed: Buffer): Buffer | undefined {
  // The last four bytes give the unpacked size, which saves joining pieces.
  const stated = packed.length < 18 ? 0 : packed.readUInt32LE(packed.length - 4);
  if (stated > HARMLESS_BYTES) return undefined;
  try {
    return gunzipSync(packed, { chunkSize: Math.max(stated + 1, 2 ** 14), maxOutputLength: HARMLESS_BYTES });
  } catch {
    // Streaming it meets the same fault, and names it.
    return undefined;
  }
}

/** What holds a file's content and, if the file is small and needs no stream, that content. */
export function peek(path: string, most = SMALL_FILE_BYTES): { container?: Container; bytes?: Buffer } {
  const file = openSync(path, "r");
  try {
    const isSmall = fstatSync(file).size < most;
    const start = isSmall ? readFileSync(file) : Buffer.alloc(4);
    const magic = start.toString("hex", 0, isSmall ? 4 : readSync(file, start));
    const container = CONTAINERS.find((name) => MAGIC[name].test(magic));
    return {
      container,
      bytes: !isSmall ? undefined : container === "gzip" ? gunzipSmall(start) : container ? undefined : start,
    };
  } finally {
    closeSync(file);
  }
}

function broken(container: string, isCutOff: boolean, cause: unknown, place: string): BenchError {
  const problem = isCutOff ? "is cut off" : `is damaged (${messageOf(cause)})`;
  return new BenchError("input", `the ${container} file ${problem}`, {
    place,
    next: "Copy or download it again.",
    cause,
  });
}

async function* unzstd(file: AsyncIterable<Buffer>, path: string, onBytes?: OnBytes): AsyncGenerator<Buffer> {
  const { Decompress } = await import("fzstd");
  const blocks: Uint8Array[] = [];
  let [packed, total] = [0, 0];
  const stream = new Decompress((block) => {
    refuseBomb(packed, (total += block.length), path);
    if (block.length > 0) blocks.push(block);
  });
  const push = (bytes: Uint8Array, isLast: boolean): void => {
    try {
      packed += bytes.length;
      stream.push(bytes, isLast);
    } catch (cause) {
      throw cause instanceof BenchError ? cause : broken("zstd", isLast, cause, path);
    }
  };
  for await (const block of file) {
    for (let start = 0; start < block.length; start += ZSTD_STEP) {
      push(block.subarray(start, start + ZSTD_STEP), false);
      if (blocks.length > 0) yield Buffer.concat(blocks.splice(0));
    }
    onBytes?.(packed);
  }
  push(new Uint8Array(), true);
  if (blocks.length > 0) yield Buffer.concat(blocks);
}

/** A file's bytes, out of gzip or zstd if they are packed. */
export async function* unpacked(path: string, onBytes?: OnBytes): AsyncGenerator<Buffer> {
  const { container } = peek(path, 0);
  const gunzip = container === "gzip" ? createGunzip({ chunkSize: BLOCK_BYTES }) : undefined;
  const file = createReadStream(path, { highWaterMark: BLOCK_BYTES });
  if (gunzip) file.on("error", (error) => gunzip.destroy(error)).pipe(gunzip);
  let total = 0;
  try {
    if (container === "zstd") return yield* unzstd(file, path, onBytes);
    for await (const block of gunzip ?? file) {
      total += block.length;
      if (gunzip) refuseBomb(gunzip.bytesWritten + block.length / MAX_EXPANSION / 2, total, path);
      onBytes?.(gunzip?.bytesWritten ?? total);
      yield block;
    }
  } catch (cause) {
    const code = systemCode(cause);
    throw code?.startsWith("Z_")
      ? broken("gzip", code === "Z_BUF_ERROR", cause, path)
      : (explain(cause, path) ?? cause);
  } finally {
    file.destroy();
  }
}
