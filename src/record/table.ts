import { closeSync, constants, createReadStream, fstatSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { BenchError, explain, messageOf, systemCode } from "../io/errors.js";
import { sha256, sha256OfStream } from "../io/hash.js";
import { MAX_DOCUMENT_BYTES } from "../io/json.js";
import { withoutAddedReturns } from "../io/line-ends.js";
import { oneLine } from "../io/text.js";
import { DATE_LENGTH } from "./canonical.js";
import { CHUNK_BYTES, damaged, type TableHeader, tableFiles, type TableName } from "./format.js";
import { expand, expandSync } from "./member.js";
import { parseIndex, type StoredChunk } from "./table-index.js";

const CACHE = { bytes: 16 * CHUNK_BYTES, chunks: 256 };
const AHEAD = { bytes: 8 * CHUNK_BYTES, chunks: 32 };

/** Opens without waiting, so that a pipe or a device in a file's place cannot hang the reader. */
function openFile(path: string): number {
  try {
    const file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    if (fstatSync(file).isFile()) return file;
    closeSync(file);
    throw damaged(path, "it is not an ordinary file");
  } catch (error) {
    throw systemCode(error) === "ENOENT" ? damaged(path, "it is missing") : (explain(error, path) ?? error);
  }
}

/** The sha256 of a file of any size. */
export async function hashFile(path: string): Promise<string> {
  return sha256OfStream(createReadStream(path, { fd: openFile(path), highWaterMark: CHUNK_BYTES }));
}

/** Whether a file has this hash, or had it before git changed its line ends. */
export async function hasHash(path: string, hash: string): Promise<boolean> {
  if ((await hashFile(path)) === hash) return true;
  return statSync(path).size <= MAX_DOCUMENT_BYTES && sha256(withoutAddedReturns(readFileSync(path))) === hash;
}

function readCommitted(path: string, hash: string): string {
  const file = openFile(path);
  try {
    if (fstatSync(file).size > MAX_DOCUMENT_BYTES) throw damaged(path, "it is too large to be what it was");
    const bytes = withoutAddedReturns(readFileSync(file));
    if (sha256(bytes) !== hash) throw damaged(path, "it has been changed");
    return bytes.toString();
  } finally {
    closeSync(file);
  }
}

/** One table of a record, open for reading. Its index is read on first use. */
export class Table {
  readonly folder: string;
  readonly name: TableName;
  readonly paths: { data: string; list: string; index: string };
  readonly header: TableHeader;
  readonly #cache = new Map<StoredChunk, Buffer>();
  #cachedBytes = 0;
  #chunks: StoredChunk[] | undefined;
  #file: number | undefined;

  constructor(folder: string, name: TableName, header: TableHeader) {
    const { data, list, index } = tableFiles(name);
    this.paths = { data: join(folder, data), list: join(folder, list), index: join(folder, index) };
    this.folder = folder;
    this.name = name;
    this.header = header;
  }

  get chunks(): readonly StoredChunk[] {
    const { index } = this.paths;
    return (this.#chunks ??= parseIndex(readCommitted(index, this.header.index_sha256), index, this.header.rows));
  }

  /** The size of the data file. */
  get bytes(): number {
    return fstatSync((this.#file ??= openFile(this.paths.data))).size;
  }

  /** Each chunk's sha256, from the sealed list, which must agree with the index on every length. */
  hashes(): string[] {
    const lines = readCommitted(this.paths.list, this.header.sha256).split("\n");
    const hashes = lines.slice(0, -1).map((line) => line.slice(0, 64));
    const agrees = this.chunks.every(({ number, length }) => lines[number] === `${hashes[number]} ${length}`);
    if (agrees && hashes.length === this.chunks.length && lines.at(-1) === "") return hashes;
    throw damaged(this.paths.index, "it does not match the sealed list of chunks");
  }

  /** The number of the first chunk that passes `test`, which every later one must pass too. */
  firstWhere(test: (chunk: StoredChunk) => boolean): number {
    let [low, high] = [0, this.chunks.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      const chunk = this.chunks[middle];
      if (chunk && test(chunk)) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  /** A chunk as it lies on disk. */
  member(chunk: StoredChunk): Buffer {
    const member = Buffer.allocUnsafe(chunk.bytes);
    const read = readSync((this.#file ??= openFile(this.paths.data)), member, 0, chunk.bytes, chunk.offset);
    if (read < chunk.bytes) throw this.damage(chunk, "the file ends before it does");
    if (crc32(member) !== chunk.crc32) throw this.damage(chunk, "it has been changed");
    return member;
  }

  /** A chunk's lines, expanded on this thread and not cached. */
  read(chunk: StoredChunk, member?: Buffer): Buffer {
    try {
      return expandSync(member ?? this.member(chunk), chunk.length);
    } catch (error) {
      throw this.#explain(chunk, error);
    }
  }

  /** A chunk's lines, through a small cache of the chunks used last. */
  content(chunk: StoredChunk): Buffer {
    let content = this.#cache.get(chunk);
    if (content) this.#cache.delete(chunk);
    else {
      content = this.read(chunk);
      this.#cachedBytes += chunk.length;
    }
    for (const oldest of this.#cache.keys()) {
      if (this.#cachedBytes <= CACHE.bytes && this.#cache.size < CACHE.chunks) break;
      this.#cache.delete(oldest);
      this.#cachedBytes -= oldest.length;
    }
    this.#cache.set(chunk, content);
    return content;
  }

  /** A chunk's lines, expanded on the thread pool and not cached. */
  async load(chunk: StoredChunk): Promise<Buffer> {
    try {
      return await expand(this.member(chunk), chunk.length);
    } catch (error) {
      throw this.#explain(chunk, error);
    }
  }

  damage({ number, agent, first }: StoredChunk, problem: string, cause?: unknown): BenchError {
    const whose = first && ` (${oneLine(agent, 60)}, ${oneLine(first.slice(0, DATE_LENGTH))})`;
    return damaged(this.paths.data, `chunk ${number + 1}${whose}: ${problem}`, cause);
  }

  close(): void {
    if (this.#file !== undefined) closeSync(this.#file);
    this.#file = undefined;
    this.#cache.clear();
    this.#cachedBytes = 0;
  }

  #explain(chunk: StoredChunk, error: unknown): BenchError {
    if (error instanceof BenchError) return error;
    const bomb = systemCode(error) === "ERR_BUFFER_TOO_LARGE";
    return this.damage(chunk, bomb ? "it expands past its stated length" : messageOf(error), error);
  }
}

/** Each chunk with the result of `work`, in order, while the work on the next few is already under way. */
export async function* workAhead<T>(
  chunks: readonly StoredChunk[],
  work: (chunk: StoredChunk) => Promise<T>,
): AsyncGenerator<[StoredChunk, T]> {
  const started: Promise<[StoredChunk, T]>[] = [];
  let bytes = 0;
  const isFull = (): boolean => bytes > AHEAD.bytes || started.length > AHEAD.chunks;
  for (const chunk of chunks) {
    const result = work(chunk).then((value): [StoredChunk, T] => [chunk, value]);
    result.catch(() => {});
    started.push(result);
    bytes += chunk.length;
    while (isFull()) {
      const next = await started.shift();
      bytes -= next?.[0].length ?? 0;
      if (next) yield next;
    }
  }
  for (const result of started) yield await result;
}
