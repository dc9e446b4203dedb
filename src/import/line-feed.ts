import { isUtf8 } from "node:buffer";
import { sha256 } from "../io/hash.js";
import type { Draft, Source } from "../record/index.js";
import { MAX_LINE_BYTES, overLimit } from "./bytes.js";
import { NOT_TEXT, parseRow, type Entry } from "./entries.js";
import { nameOf, type EventReader, type Thread } from "./thread.js";
import type { Convert, Format, Log, ReadLogOptions } from "./format.js";
import { FORMATS } from "./formats.js";
import { logOf } from "./log.js";
import { formatNamed } from "./read.js";
import { convertRows } from "./row.js";
import { Seen } from "./seen.js";
import { isFields } from "./values.js";

const LF = 10;
/** A log that shows no format in this many lines has none. */
const MOST_UNTOLD = 200;
const LAST_BYTES = 16;

/** The line's entry, or why it has none. A blank line gives no reason. */
function rowIn(line: Buffer, source: Source): Entry | string {
  // `trim` takes a byte order mark too.
  const text = line.toString().trim();
  return text && (isUtf8(line) ? parseRow(text, source) : NOT_TEXT);
}

/** Reads JSON Lines as they come. It keeps no row that it has given, and remembers only the latest calls. */
export class LineFeed {
  /** The name of the log's format, once its lines have shown it. */
  format: string | undefined;
  /** Its lines are in a format that must be read whole, or in none. */
  hasFailed = false;
  private held: Buffer[] = [];
  private line = 0;
  private readonly untold: Entry[] = [];
  private readonly log: Log;
  private reader: EventReader | undefined;
  private convert: Convert | undefined;

  constructor(path: string, options: ReadLogOptions = {}) {
    this.log = logOf([path], { sample: { text: "", values: [], zip: false } }, options, new Seen());
  }

  /**
   * Takes the bytes that follow those given so far; a half-written last line waits for its rest. Gives the rows that
   * are now complete.
   */
  async push(bytes: Uint8Array): Promise<Draft[]> {
    const entries = this.entriesIn(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
    const ready = this.format ? entries : await this.tellFormat(entries);
    if (this.convert) return convertRows(ready, this.log, this.convert);
    if (!this.reader) return [];
    for (const { value, source } of ready) {
      if (!isFields(value) || !this.reader.read(value, source))
        this.log.corrupt(source, `not a line of ${this.format}`);
    }
    const drafts = [...this.reader.threads()].flatMap((thread) =>
      thread.run.drain(this.agentOf(thread), thread.session),
    );
    this.reader.forget?.();
    return drafts;
  }

  /** The calls that have no end yet. */
  unfinished(): Draft[] {
    return [...(this.reader?.threads() ?? [])].flatMap((one) => one.run.unfinished(this.agentOf(one), one.session));
  }

  /** A growing run cannot be named by its content, so one with no session is named by its file. */
  private agentOf(thread: Thread): string {
    return thread.session ? nameOf(thread) : `${nameOf(thread)}#${sha256(this.log.path).slice(0, 12)}`;
  }

  private entriesIn(bytes: Buffer): Entry[] {
    const entries: Entry[] = [];
    let start = 0;
    for (let end = bytes.indexOf(LF); end >= 0; start = end + 1, end = bytes.indexOf(LF, start)) {
      const line = Buffer.concat([...this.held.splice(0), bytes.subarray(start, end)]);
      const source = { file: this.log.path, line: ++this.line };
      const row = rowIn(line, source);
      if (typeof row !== "string") entries.push(row);
      else if (row) this.log.corrupt(source, row);
    }
    if (start < bytes.length) this.held.push(Buffer.from(bytes.subarray(start)));
    entries.push(...this.unendedEntry());
    if (this.held.reduce((size, { length }) => size + length, 0) <= MAX_LINE_BYTES) return entries;
    this.held = [];
    throw overLimit("the line", MAX_LINE_BYTES, `${this.log.path}:${this.line + 1}`);
  }

  /** A last line that is a whole object can grow no further, and its line end may never come. */
  private unendedEntry(): Entry[] {
    if (!/\}\s*$/.test(this.held.at(-1)?.subarray(-LAST_BYTES).toString() ?? "")) return [];
    const row = rowIn(Buffer.concat(this.held), { file: this.log.path, line: this.line + 1 });
    if (typeof row === "string") return [];
    this.held = [];
    return [row];
  }

  /** Holds entries until they show a format, and then gives them all. */
  private async tellFormat(entries: Entry[]): Promise<Entry[]> {
    const { options, path, seen } = this.log;
    for (const entry of entries) this.untold.push(entry);
    const sample = { text: "", values: this.untold.slice(0, MOST_UNTOLD).map(({ value }) => value), zip: false };
    const format: Format | undefined =
      options.format === undefined ? FORMATS.find((one) => one.detect(sample, options)) : formatNamed(options.format);
    if (this.untold.length === 0 || (!format && this.line < MOST_UNTOLD)) return [];
    const told = this.untold.splice(0);
    this.reader = format?.open?.(this.log);
    this.convert = options.map ? undefined : await format?.lineConverter?.(logOf([path], { sample }, options, seen));
    sample.values.length = 0;
    this.hasFailed = !(this.reader ?? this.convert);
    this.format = format?.name;
    return told;
  }
}
