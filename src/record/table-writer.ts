import { join } from "node:path";
import { crc32 } from "node:zlib";
import { sha256 } from "../io/hash.js";
import { DATE_LENGTH } from "./canonical.js";
import { CHUNK_BYTES, type TableHeader, tableFiles, type TableName } from "./format.js";
import { compress } from "./member.js";
import type { Chunk } from "./reader.js";
import { HashedSink, Sink } from "./sink.js";
import { INDEX_CLOSING, INDEX_OPENING, indexLine } from "./table-index.js";

/** How much may wait for the compressor before the caller should `drain`. */
const MOST_WAITING = { bytes: 8 * CHUNK_BYTES, chunks: 16 };

interface Waiting extends Chunk {
  length: number;
  sha256: string;
  member: Buffer | Promise<Buffer>;
}

export function listLine(hash: string, length: number): string {
  return `${hash} ${length}\n`;
}

/** Takes sorted lines, cuts them into chunks, and writes a table's three files. */
export class TableWriter {
  readonly #data: Sink;
  readonly #list: HashedSink;
  readonly #index: HashedSink;
  /** Memory is used again, because a steady flow of large buffers keeps the garbage collector busy. */
  readonly #spare: Buffer[] = [];
  #content: Buffer = Buffer.allocUnsafeSlow(CHUNK_BYTES);
  readonly #waiting: Waiting[] = [];
  #waitingBytes = 0;
  #open: Chunk | undefined;
  #date = "";
  #used = 0;
  #chunks = 0;
  #rows = 0;

  constructor(folder: string, name: TableName) {
    const files = tableFiles(name);
    this.#data = new Sink(join(folder, files.data));
    this.#list = new HashedSink(join(folder, files.list));
    this.#index = new HashedSink(join(folder, files.index));
    this.#index.writeText(INDEX_OPENING);
  }

  get isBehind(): boolean {
    return this.#waitingBytes > MOST_WAITING.bytes || this.#waiting.length > MOST_WAITING.chunks;
  }

  /** Copies the line, which ends in a line feed. A table of sources gives no agent and no time. */
  add(line: Uint8Array, agent = "", time = ""): void {
    if (this.#open && (this.#open.agent !== agent || !time.startsWith(this.#date))) this.#cut();
    if (!this.#open) {
      this.#open = { agent, first: time, last: time, rows: 0 };
      this.#date = time.slice(0, DATE_LENGTH);
    }
    this.#open.last = time;
    this.#open.rows += 1;
    if (this.#used + line.length >= CHUNK_BYTES) return this.#cut(line);
    this.#content.set(line, this.#used);
    this.#used += line.length;
  }

  /** Takes a chunk of another record as it is. */
  addChunk(chunk: Chunk & { length: number }, hash: string, member: Buffer | Promise<Buffer>): void {
    this.#cut();
    this.#wait(chunk, chunk.length, hash, member);
  }

  async drain(): Promise<void> {
    while (this.isBehind) await this.#writeNext();
  }

  async finish(): Promise<TableHeader> {
    this.#cut();
    while (this.#waiting.length > 0) await this.#writeNext();
    this.#index.writeText(INDEX_CLOSING);
    for (const sink of [this.#data, this.#list, this.#index]) sink.finish();
    return { rows: this.#rows, sha256: this.#list.sha256(), index_sha256: this.#index.sha256() };
  }

  close(): void {
    for (const sink of [this.#data, this.#list, this.#index]) sink.close();
  }

  #cut(last?: Uint8Array): void {
    if (!this.#open) return;
    const memory = this.#content;
    const held = memory.subarray(0, this.#used);
    const content = last ? Buffer.concat([held, last]) : held;
    const member = compress(content).finally(() => this.#spare.push(memory));
    this.#content = this.#spare.pop() ?? Buffer.allocUnsafeSlow(CHUNK_BYTES);
    this.#wait(this.#open, content.length, sha256(content), member);
    this.#open = undefined;
    this.#used = 0;
  }

  #wait({ agent, first, last, rows }: Chunk, length: number, hash: string, member: Waiting["member"]): void {
    // A failure is thrown when the chunk's turn to be written comes.
    Promise.resolve(member).catch(() => {});
    this.#waiting.push({ agent, first, last, rows, length, sha256: hash, member });
    this.#waitingBytes += length;
  }

  async #writeNext(): Promise<void> {
    const chunk = this.#waiting.shift();
    if (!chunk) return;
    const member = await chunk.member;
    this.#data.write(member);
    this.#list.writeText(listLine(chunk.sha256, chunk.length));
    this.#index.writeText(indexLine({ ...chunk, bytes: member.length, crc32: crc32(member) }, this.#chunks++));
    this.#waitingBytes -= chunk.length;
    this.#rows += chunk.rows;
  }
}
