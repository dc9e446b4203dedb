import { isAscii, isUtf8 } from "node:buffer";
import { decoderFor, type Decoder } from "../io/decode.js";
import { BenchError } from "../io/errors.js";
import { MAX_DOCUMENT_BYTES } from "../io/json.js";
import { MIB, unpacked, type OnBytes } from "./unpack.js";

export const MAX_LINE_BYTES = 64 * MIB;
const [LF, CR] = [10, 13];

/** A file to read. A small one is read from disk once, and keeps its unpacked bytes here. */
export interface LogFile {
  readonly path: string;
  readonly bytes?: Buffer;
  readonly onBytes?: OnBytes;
}

export function overLimit(what: string, limit: number, place: string): BenchError {
  const next = "Split the log, or leave this file out.";
  return new BenchError("limit", `${what} is larger than the limit of ${limit / MIB} MiB`, { place, next });
}

/** A log opens with ASCII, so UTF-16 that lacks its byte order mark shows in the zero bytes. */
function unmarkedEncoding([a, b, c, d]: Buffer): string | undefined {
  return a && b === 0 && c && d === 0 ? "utf-16le" : a === 0 && b && c === 0 && d ? "utf-16be" : undefined;
}

/** A file's content: unpacked, as UTF-8, and with no byte order mark. UTF-8 stays bytes, for its lines to be cut and checked. */
export async function* readBlocks({ path, bytes, onBytes }: LogFile): AsyncGenerator<Buffer> {
  let decoder: Decoder | undefined;
  for await (const block of bytes ? [bytes] : unpacked(path, onBytes)) {
    const isMarked = !decoder && block.toString("hex", 0, 3) === "efbbbf";
    decoder ??= decoderFor(block, { encoding: unmarkedEncoding(block) });
    if (decoder.encoding !== "utf-8") yield Buffer.from(decoder.decode(block, { stream: true }));
    else yield isMarked ? block.subarray(3) : block;
  }
}

/** At least `bytes` of the content, or all of it. */
export async function readStart(file: LogFile, bytes: number): Promise<Buffer> {
  const blocks: Buffer[] = [];
  let total = 0;
  for await (const block of readBlocks(file)) {
    blocks.push(block);
    if ((total += block.length) >= bytes) break;
  }
  return (blocks.length === 1 && blocks[0]) || Buffer.concat(blocks);
}

export async function readWhole(given: LogFile | string, onBytes?: OnBytes): Promise<Buffer> {
  const file = typeof given === "string" ? { path: given, onBytes } : given;
  const bytes = await readStart(file, MAX_DOCUMENT_BYTES + 1);
  if (bytes.length > MAX_DOCUMENT_BYTES) throw overLimit("the file", MAX_DOCUMENT_BYTES, file.path);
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
    // ASCII is copied rather than decoded, which is several times as fast.
    lines.texts.push(
      bytes.toString(end - start > 500 && isAscii(bytes.subarray(start, end)) ? "latin1" : "utf8", start, end),
    );
    start = end + 1;
  }
  return lines;
}

/** A file's lines, a block at a time. */
export async function* readLineBlocks(file: LogFile): AsyncGenerator<LineBlock> {
  let held: Buffer[] = [];
  let heldBytes = 0;
  let line = 1;
  let endsWithCr: boolean | undefined;
  for await (const given of readBlocks(file)) {
    endsWithCr ??= !given.includes(LF) && given.subarray(0, -1).includes(CR);
    const block = endsWithCr ? Buffer.from(given.map((byte) => (byte === CR ? LF : byte))) : given;
    const end = block.lastIndexOf(LF) + 1;
    if (heldBytes + (end > 0 ? block.indexOf(LF) : block.length) > MAX_LINE_BYTES) {
      throw overLimit("the line", MAX_LINE_BYTES, `${file.path}:${line}`);
    }
    if (end > 0) {
      const lines = {
        bytes: file.bytes ? block.subarray(0, end) : Buffer.concat([...held, block.subarray(0, end)]),
        first: line,
      };
      for (let at = block.indexOf(LF); at >= 0; at = block.indexOf(LF, at + 1)) line++;
      [held, heldBytes] = [[], 0];
      yield lines;
    }
    held.push(block.subarray(end));
    heldBytes += block.length - end;
  }
  if (heldBytes > 0) yield { bytes: Buffer.concat(held), first: line };
}

export async function* readLines(file: LogFile): AsyncGenerator<Lines> {
  for await (const block of readLineBlocks(file)) yield splitLines(block);
}
