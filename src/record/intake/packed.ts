import { BenchError } from "../../base/errors.js";
import { FIELDS_AT, messageFields, TIME_LENGTH, turnFields } from "../canonical.js";
import { MAX_ROW_BYTES } from "../format.js";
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

const OUTPUT_OPENING = ',"output":"';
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

  /** `storedOutput` stands in for a turn's empty output: the inside of a JSON string, spelled as a record spells it. */
  add(draft: Draft, storedOutput?: Uint8Array): void {
    const micros = draft.micros === undefined ? undefined : Math.round(draft.micros);
    if (micros !== undefined && !(Math.abs(micros) < 9e15)) {
      throw refuse(draft, "input", "its time is not between the years 1685 and 2254");
    }
    const json = JSON.stringify(
      draft.type === "turn" ? turnFields(draft, BLANK_TIME) : messageFields(draft, BLANK_TIME),
    );
    const source = JSON.stringify(draft.source);
    // Three bytes a character is the most that UTF-8 takes. A large row is worth measuring.
    const most = (json.length < 2 ** 16 ? json.length * 3 : Buffer.byteLength(json)) + (storedOutput?.length ?? 0);
    if (most + FIELDS_AT > MAX_ROW_BYTES) {
      throw refuse(draft, "limit", `the row is larger than the limit of ${MAX_ROW_BYTES / 2 ** 20} MiB`);
    }
    this.#reserve(AT.line + FIELDS_AT + most + source.length * 3 + 2);
    const [bytes, start] = [this.#bytes, this.#used];
    bytes.set(BLANK_ID[draft.type], start + AT.line);
    // The brace that opens `json` stays until the id has been hashed, and then becomes a comma.
    let end = start + AT.line + FIELDS_AT - 1;
    end += bytes.write(json, end);
    if (storedOutput) {
      const at = end - Buffer.byteLength(json.slice(json.lastIndexOf(OUTPUT_OPENING) + OUTPUT_OPENING.length));
      bytes.copyWithin(at + storedOutput.length, at, end).set(storedOutput, at);
      end += storedOutput.length;
    }
    bytes[end++] = 0x0a;
    bytes.writeUInt32LE(end - start - AT.line, start + AT.lineBytes);
    end += bytes.write(source, end);
    bytes[end++] = 0x0a;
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
