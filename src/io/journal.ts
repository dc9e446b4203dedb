// A journal is a JSON Lines file that only grows. A kill or a full disk can tear its last line, which then has no line
// feed and is not JSON. That line is dropped. Any other bad line is an error.
import * as fs from "node:fs";
import type { z } from "zod";
import { decodeText } from "./decode.js";
import { explain } from "./errors.js";
import { parseAs, parseJson, type Numbered } from "./json.js";

const LINE_FEED = 0x0a;
const BLOCK_BYTES = 2 ** 18;

/** `tail` is what follows the last line feed. */
function isTorn(tail: Buffer): boolean {
  try {
    JSON.parse(decodeText(tail, ""));
    return false;
  } catch {
    return true;
  }
}

async function* wholeLines(path: string): AsyncGenerator<Buffer> {
  let held: Buffer[] = [];
  for await (const block of fs.createReadStream(path, { highWaterMark: BLOCK_BYTES })) {
    let start = 0;
    for (let end; (end = block.indexOf(LINE_FEED, start)) >= 0; start = end + 1) {
      yield Buffer.concat([...held, block.subarray(start, end)]);
      held = [];
    }
    held.push(block.subarray(start));
  }
  const tail = Buffer.concat(held);
  if (!isTorn(tail)) yield tail;
}

/** A journal's rows, oldest first. It is streamed, and may be of any size. */
export async function* readJournal<Row>(path: string, schema: z.ZodType<Row>): AsyncGenerator<Numbered<Row>> {
  let line = 0;
  try {
    for await (const bytes of wholeLines(path)) {
      const text = decodeText(bytes, path, { line: ++line }).trim();
      const place = `${path}:${line}`;
      if (text !== "") yield { value: parseAs(schema, parseJson(text, place), place), line };
    }
  } catch (error) {
    throw explain(error, path) ?? error;
  }
}

/** Makes the file end with a whole line. */
function mendEnd(path: string, file: number): void {
  const pieces: Buffer[] = [];
  const { size } = fs.fstatSync(file);
  for (let end = size, feed = -1; end > 0 && feed < 0; end -= BLOCK_BYTES) {
    const block = Buffer.alloc(Math.min(end, BLOCK_BYTES));
    fs.readSync(file, block, 0, block.length, end - block.length);
    feed = block.lastIndexOf(LINE_FEED);
    pieces.unshift(block.subarray(feed + 1));
  }
  const tail = Buffer.concat(pieces);
  if (tail.length === 0) return;
  if (isTorn(tail)) fs.truncateSync(path, size - tail.length);
  else fs.appendFileSync(file, "\n");
}

/** Appends to a journal, which the first row creates if need be. A row has reached the system when `append` returns. */
export class JournalWriter<Row> {
  private readonly path: string;
  private file: number | undefined;
  private failure: unknown;

  constructor(path: string) {
    this.path = path;
  }

  append(row: Row): void {
    // A failed write may have torn its line, and only the last line may be torn.
    if (this.failure) throw this.failure;
    try {
      if (this.file === undefined) mendEnd(this.path, (this.file = fs.openSync(this.path, "a+")));
      fs.appendFileSync(this.file, `${JSON.stringify(row)}\n`);
    } catch (error) {
      this.failure = explain(error, this.path) ?? error;
      throw this.failure;
    }
  }

  close(): void {
    if (this.file === undefined) return;
    fs.fsyncSync(this.file);
    fs.closeSync(this.file);
    this.file = undefined;
  }
}
