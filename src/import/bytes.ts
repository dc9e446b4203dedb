import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import { open } from "node:fs/promises";
import { createGunzip } from "node:zlib";
import { BenchError, explain, messageOf, systemCode } from "../io/errors.js";
import { MAX_DOCUMENT_BYTES } from "../io/json.js";

const MIB = 2 ** 20;
export const MAX_LINE_BYTES = 64 * MIB;
/** Logs shrink 5 to 50 times. Deflate's ceiling, which bombs reach, is about 1,000. */
const MAX_EXPANSION = 500;
const BLOCK_BYTES = MIB / 4;
const [LF, CR] = [10, 13];

/** Told how many of the file's own bytes have been read. */
export type OnBytes = (bytes: number) => void;

export function overLimit(what: string, limit: number, place: string): BenchError {
  const next = "Split the log, or leave this file out.";
  return new BenchError("limit", `${what} is larger than the limit of ${limit / MIB} MiB`, { place, next });
}

export function refuseBomb(packed: number, unpacked: number, place: string): void {
  if (unpacked <= 16 * MIB || unpacked <= packed * MAX_EXPANSION) return;
  throw new BenchError("limit", `it unpacks to more than ${MAX_EXPANSION} times its size, like a zip bomb`, {
    place,
    next: "If you trust the file, unpack it yourself and import what it holds.",
  });
}

/** The first four bytes, in hex. */
export async function magicOf(path: string): Promise<string> {
  const file = await open(path);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(4), 0, 4, 0);
    return buffer.toString("hex", 0, bytesRead);
  } finally {
    await file.close();
  }
}

function unreadable(cause: unknown, place: string): unknown {
  const code = systemCode(cause);
  if (!code?.startsWith("Z_")) return explain(cause, place) ?? cause;
  const problem = code === "Z_BUF_ERROR" ? "is cut off" : `is damaged (${messageOf(cause)})`;
  return new BenchError("input", `the gzip file ${problem}`, { place, next: "Copy or download it again.", cause });
}

async function* unzipped(path: string, onBytes?: OnBytes): AsyncGenerator<Buffer> {
  const gunzip = (await magicOf(path)).startsWith("1f8b") ? createGunzip({ chunkSize: BLOCK_BYTES }) : undefined;
  const file = createReadStream(path, { highWaterMark: BLOCK_BYTES });
  if (gunzip) file.on("error", (error) => gunzip.destroy(error)).pipe(gunzip);
  let total = 0;
  try {
    for await (const block of gunzip ?? file) {
      total += block.length;
      if (gunzip) refuseBomb(gunzip.bytesWritten + block.length / MAX_EXPANSION / 2, total, path);
      onBytes?.(gunzip?.bytesWritten ?? total);
      yield block;
    }
  } catch (cause) {
    throw unreadable(cause, path);
  } finally {
    file.destroy();
  }
}

/** By the byte order mark, or by the zero bytes in two opening ASCII characters. */
function utf16Of([a, b, c, d]: Buffer): TextDecoder | undefined {
  if ((a === 0xff && b === 0xfe) || (a && b === 0 && c && d === 0)) return new TextDecoder("utf-16le");
  if ((a === 0xfe && b === 0xff) || (a === 0 && b && c === 0 && d)) return new TextDecoder("utf-16be");
  return undefined;
}

/** A file's content: unzipped, as UTF-8, and with no byte order mark. */
export async function* readBlocks(path: string, onBytes?: OnBytes): AsyncGenerator<Buffer> {
  let utf16: TextDecoder | undefined;
  let first = true;
  for await (const block of unzipped(path, onBytes)) {
    if (first) utf16 = utf16Of(block);
    if (utf16) yield Buffer.from(utf16.decode(block, { stream: true }));
    else yield first && block.toString("hex", 0, 3) === "efbbbf" ? block.subarray(3) : block;
    first = false;
  }
}

/** At least `bytes` of the content, or all of it. */
export async function readStart(path: string, bytes: number, onBytes?: OnBytes): Promise<Buffer> {
  const blocks: Buffer[] = [];
  let total = 0;
  for await (const block of readBlocks(path, onBytes)) {
    blocks.push(block);
    if ((total += block.length) >= bytes) break;
  }
  return Buffer.concat(blocks);
}

export async function readWhole(path: string, onBytes?: OnBytes): Promise<Buffer> {
  const bytes = await readStart(path, MAX_DOCUMENT_BYTES + 1, onBytes);
  if (bytes.length > MAX_DOCUMENT_BYTES) throw overLimit("the file", MAX_DOCUMENT_BYTES, path);
  return bytes;
}

export interface Lines {
  /** The number of `texts[0]`, counted from 1. */
  first: number;
  /** Without their line feeds. A carriage return stays. */
  texts: string[];
  /** The numbers of the lines that are not UTF-8. Their bad bytes read as U+FFFD. */
  undecodable: Set<number>;
}

/** Whole lines, not yet decoded. `first` is the number of the first. */
export interface LineBlock {
  bytes: Buffer;
  first: number;
}

function splitLines({ bytes, first }: LineBlock): Lines {
  const lines: Lines = { first, texts: [], undecodable: new Set() };
  const valid = isUtf8(bytes);
  for (let start = 0; start < bytes.length;) {
    const feed = bytes.indexOf(LF, start);
    const end = feed < 0 ? bytes.length : feed;
    if (!valid && !isUtf8(bytes.subarray(start, end))) lines.undecodable.add(first + lines.texts.length);
    lines.texts.push(bytes.toString("utf8", start, end));
    start = end + 1;
  }
  return lines;
}

/** A file's lines, a block at a time. */
export async function* readLineBlocks(path: string, onBytes?: OnBytes): AsyncGenerator<LineBlock> {
  let held: Buffer[] = [];
  let heldBytes = 0;
  let line = 1;
  let endsWithCr: boolean | undefined;
  for await (const given of readBlocks(path, onBytes)) {
    endsWithCr ??= !given.includes(LF) && given.subarray(0, -1).includes(CR);
    const block = endsWithCr ? Buffer.from(given.map((byte) => (byte === CR ? LF : byte))) : given;
    const end = block.lastIndexOf(LF) + 1;
    if (heldBytes + (end > 0 ? block.indexOf(LF) : block.length) > MAX_LINE_BYTES) {
      throw overLimit("the line", MAX_LINE_BYTES, `${path}:${line}`);
    }
    if (end > 0) {
      const lines = { bytes: Buffer.concat([...held, block.subarray(0, end)]), first: line };
      for (let at = block.indexOf(LF); at >= 0; at = block.indexOf(LF, at + 1)) line++;
      [held, heldBytes] = [[], 0];
      yield lines;
    }
    held.push(block.subarray(end));
    heldBytes += block.length - end;
  }
  if (heldBytes > 0) yield { bytes: Buffer.concat(held), first: line };
}

export async function* readLines(path: string, onBytes?: OnBytes): AsyncGenerator<Lines> {
  for await (const block of readLineBlocks(path, onBytes)) yield splitLines(block);
}
