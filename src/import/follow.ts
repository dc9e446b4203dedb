import { open, type FileHandle } from "node:fs/promises";
import { explain } from "../io/errors.js";
import type { Draft } from "../record/index.js";
import { LineFeed } from "./line-feed.js";
import { Unreadable } from "./unreadable.js";
import { readLog, type SingleLogOptions } from "./read.js";

const MOST_BYTES = 2 ** 21;
/** So many of the bytes that were read last must still be there, or the file was rewritten. */
const MARK_BYTES = 256;
/** A first line that is a whole JSON object, or the start of a long one. */
const OPENS_LINES = /^\ufeff?\s*\{ *"/;

export interface NewRows {
  /** Those that the new bytes completed. Very rarely a turn comes again with more known, and the same `source`. */
  rows: Draft[];
  /** The rows start again from the file's top, and replace all that came before. */
  replaced: boolean;
  /** More bytes are waiting. */
  more: boolean;
}

async function bytesAt(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, position);
  return buffer.subarray(0, bytesRead);
}

/** Follows a log that may still grow. Of JSON Lines it reads only what is new; any other log is read whole again. */
export class LogFollower {
  private feed: LineFeed;
  private position = 0;
  private mark: Buffer = Buffer.alloc(0);
  private last: { ino: number; size: number; mtimeMs: number } | undefined;
  private readsWhole = false;

  constructor(
    readonly path: string,
    private readonly options: SingleLogOptions,
  ) {
    this.feed = new LineFeed(path, options);
  }

  /** Call it again only when the call before has returned. A half-written last line waits for its rest. */
  async readOn(): Promise<NewRows> {
    const file = await open(this.path).catch((error: unknown) => Promise.reject(explain(error, this.path) ?? error));
    try {
      return await this.readFrom(file);
    } finally {
      await file.close();
    }
  }

  /** Calls that have no end yet, which a claim made now should see. They come in `rows` once they end. */
  unfinished(): Draft[] {
    return this.readsWhole ? [] : this.feed.unfinished();
  }

  private async readFrom(file: FileHandle): Promise<NewRows> {
    const { ino, size, mtimeMs } = await file.stat();
    const { last } = this;
    const isSame = last?.ino === ino && last.size === size && last.mtimeMs === mtimeMs;
    if (isSame && (this.readsWhole || this.position === size)) return { rows: [], replaced: false, more: false };
    this.last = { ino, size, mtimeMs };
    const goesOn =
      !this.readsWhole &&
      last?.ino === ino &&
      this.mark.equals(await bytesAt(file, this.position - this.mark.length, this.mark.length));
    if (!goesOn) [this.feed, this.position, this.mark] = [new LineFeed(this.path, this.options), 0, Buffer.alloc(0)];
    const bytes = await bytesAt(file, this.position, Math.min(size - this.position, MOST_BYTES));
    const start = Buffer.concat([this.mark, bytes.subarray(0, MARK_BYTES)]).toString();
    this.readsWhole = this.position < 4 && start.length >= 4 && !OPENS_LINES.test(start);
    const rows = this.readsWhole ? [] : await this.feed.push(bytes);
    this.position += bytes.length;
    this.mark = Buffer.from(
      new Uint8Array(Buffer.concat([this.mark, bytes.subarray(-MARK_BYTES)]).subarray(-MARK_BYTES)).buffer,
    );
    const more = this.position < size;
    // One long line with no end may be a whole document.
    this.readsWhole ||= this.feed.hasFailed || (!more && size > 0 && this.feed.format === undefined);
    if (this.readsWhole) return this.readWhole();
    return { rows, replaced: !goesOn && last !== undefined, more };
  }

  /** A file that is half written, or in no known format yet, gives no rows and is tried again when it changes. */
  private async readWhole(): Promise<NewRows> {
    this.feed = new LineFeed(this.path, this.options);
    const rows: Draft[] = [];
    try {
      for await (const row of readLog(this.path, { fallback: false, ...this.options })) rows.push(row);
      return { rows, replaced: true, more: false };
    } catch (error) {
      if (error instanceof Unreadable) return { rows: [], replaced: false, more: false };
      throw error;
    }
  }
}

export function followLog(path: string, options: SingleLogOptions = {}): LogFollower {
  return new LogFollower(path, options);
}
