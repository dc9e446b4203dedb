import { BenchError } from "../../io/errors.js";
import { aroundOutput, FIELDS_AT, messageJson, sourceJson, TIME_LENGTH, turnJson } from "../canonical.js";
import { MAX_ROW_BYTES } from "../format.js";
import { NEWLINE } from "../lines.js";
import type { Draft } from "../rows.js";

/**
 * Where each field lies in a packed row. The stored line follows, with room for its id and time, and then the line
 * for the table of sources. Rows stay in this form from the parser to the compressor, so JSON is written only once.
 */
export const AT = { size: 0, agent: 4, micros: 8, file: 16, lineBytes: 20, flags: 24, line: 25 } as const;

export const FLAG = {
  message: 1,
  /** The log gave this row a time. */
  timed: 2,
  /** The log gave a time to this row, or to an earlier row of its agent in its file. */
  dated: 4,
} as const;

/** Rows on their way into a record, in a form that a worker thread can hand over without a copy. */
export interface Batch {
  bytes: Uint8Array<ArrayBuffer>;
  /** The names that the rows' agent and file numbers stand for. */
  agents: string[];
  files: string[];
}

const BLANK_TIME = "0".repeat(TIME_LENGTH);
const blankId = (letter: string): Buffer => Buffer.from(`${`{"id":"${letter}`.padEnd(FIELDS_AT - 2, "0")}"`);
const BLANK_ID = { turn: blankId("t"), message: blankId("m") };

/** Numbers names in the order of their first use. */
export class Names {
  readonly list: string[] = [];
  readonly #numbers = new Map<string, number>();

  numberOf(name: string): number {
    let number = this.#numbers.get(name);
    if (number === undefined) this.#numbers.set(name, (number = this.list.push(name) - 1));
    return number;
  }
}

function refuse({ source }: Draft, code: "limit" | "input", problem: string): BenchError {
  return new BenchError(code, problem, { place: source.line ? `${source.file}:${source.line}` : source.file });
}

/** A draft's JSON, or the pieces of it that go around an output that is already spelled. */
function spell(draft: Draft, hasStoredOutput: boolean): [string, string] {
  if (draft.type === "message") return [messageJson(draft, BLANK_TIME), ""];
  return hasStoredOutput ? aroundOutput(draft, BLANK_TIME) : [turnJson(draft, BLANK_TIME), ""];
}

/** UTF-8 takes at most three bytes a character. Only a long text is worth measuring. */
function mostBytes(text: string): number {
  return text.length < 2 ** 16 ? 3 * text.length : Buffer.byteLength(text);
}

/** Packs drafts into batches. */
export class Packer {
  readonly #capacity: number;
  #bytes = Buffer.allocUnsafeSlow(0);
  #used = 0;
  #agents = new Names();
  #files = new Names();

  /** `capacity` is the expected size of a batch. */
  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  get size(): number {
    return this.#used;
  }

  /** `storedOutput` replaces a turn's output: the bytes of a JSON string, quotes and all, as a record spells it. */
  add(draft: Draft, storedOutput?: Uint8Array): void {
    const micros = draft.micros === undefined ? undefined : Math.round(draft.micros);
    if (micros !== undefined && !(Math.abs(micros) < 9e15)) {
      throw refuse(draft, "input", "its time is not between the years 1685 and 2254");
    }
    const [head, tail] = spell(draft, storedOutput !== undefined);
    const source = `${sourceJson(draft.source)}\n`;
    const most = FIELDS_AT + mostBytes(head) + (storedOutput?.length ?? 0) + mostBytes(tail);
    if (most > MAX_ROW_BYTES) {
      throw refuse(draft, "limit", `the row is larger than the limit of ${MAX_ROW_BYTES / 2 ** 20} MiB`);
    }
    this.#reserve(AT.line + most + mostBytes(source));
    const bytes = this.#bytes;
    const start = this.#used;
    bytes.set(BLANK_ID[draft.type], start + AT.line);
    // The brace that opens the JSON stays until the id has been hashed, and then becomes a comma.
    let end = start + AT.line + FIELDS_AT - 1;
    end += bytes.write(head, end);
    if (storedOutput) bytes.set(storedOutput, end);
    let lineEnd = (end += storedOutput?.length ?? 0);
    end += bytes.write(`${tail}\n${source}`, end);
    while (bytes[lineEnd++] !== NEWLINE);
    bytes.writeUInt32LE(lineEnd - start - AT.line, start + AT.lineBytes);
    bytes.writeUInt32LE(end - start, start + AT.size);
    bytes.writeUInt32LE(this.#agents.numberOf(draft.agent), start + AT.agent);
    bytes.writeUInt32LE(this.#files.numberOf(draft.source.file), start + AT.file);
    bytes.writeDoubleLE(micros ?? 0, start + AT.micros);
    bytes[start + AT.flags] = (draft.type === "message" ? FLAG.message : 0) | (micros === undefined ? 0 : FLAG.timed);
    this.#used = end;
  }

  /** Hands over the rows so far, and starts anew. */
  take(): Batch {
    const batch = { bytes: this.#bytes.subarray(0, this.#used), agents: this.#agents.list, files: this.#files.list };
    this.#bytes = Buffer.allocUnsafeSlow(0);
    this.#used = 0;
    this.#agents = new Names();
    this.#files = new Names();
    return batch;
  }

  #reserve(more: number): void {
    if (this.#used + more <= this.#bytes.length) return;
    const larger = Buffer.allocUnsafeSlow(Math.max(this.#capacity, this.#used * 2, this.#used + more));
    this.#bytes.copy(larger, 0, 0, this.#used);
    this.#bytes = larger;
  }
}

export function flagsOf(row: Buffer): number {
  return row[AT.flags] ?? 0;
}

export function lineOf(row: Buffer): Buffer {
  return row.subarray(AT.line, AT.line + row.readUInt32LE(AT.lineBytes));
}

export function sourceOf(row: Buffer): Buffer {
  return row.subarray(AT.line + row.readUInt32LE(AT.lineBytes));
}

/** The row's JSON without its id. */
export function fieldsOf(row: Buffer): Buffer {
  return row.subarray(AT.line + FIELDS_AT - 1, AT.line + row.readUInt32LE(AT.lineBytes) - 1);
}
