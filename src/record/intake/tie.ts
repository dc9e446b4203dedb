import { hash } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Turn } from "../rows.js";
import { AT, fieldsOf, FLAG, flagsOf } from "./packed.js";
import { partialCopies, withoutFiles } from "./partial-copies.js";
import { readSpill, spill } from "./spill.js";

const BLOCK_BYTES = 2 ** 18;
const UNANSWERED = ',"status":"unanswered"}';

function isUnanswered(fields: Buffer): boolean {
  return fields.toString("latin1", fields.length - UNANSWERED.length) === UNANSWERED;
}

/** What a turn was before its result came. */
function callOf(fields: Buffer): string {
  const { session, command, tool }: Partial<Turn> = JSON.parse(fields.toString());
  return hash("sha256", JSON.stringify([session, command, tool]));
}

/** One agent's rows with one sort key: tied rows, and the untimed ones after them. A long tie waits on disk. */
export class Tie {
  agent = -1;
  micros = NaN;
  size = 0;
  readonly #folder: string;
  readonly #memory: Buffer;
  #heldBytes = 0;
  readonly #spills: string[] = [];
  #partialCopies: Set<number> | undefined;
  #file = -1;
  #spansFiles = false;
  /** How many undated rows each file gave. */
  readonly #undated = new Map<number, number>();

  constructor(folder: string, memoryBytes: number) {
    this.#folder = folder;
    this.#memory = Buffer.allocUnsafeSlow(memoryBytes);
  }

  /** The row, if there is just one. */
  get only(): Buffer | undefined {
    return this.size === 1 && this.#heldBytes > 0 ? this.#memory.subarray(0, this.#heldBytes) : undefined;
  }

  start(agent: number, micros: number): void {
    for (const path of this.#spills.splice(0)) rmSync(path);
    this.agent = agent;
    this.micros = micros;
    this.size = this.#heldBytes = 0;
    this.#file = -1;
    this.#spansFiles = false;
    this.#partialCopies = undefined;
    if (this.#undated.size > 0) this.#undated.clear();
  }

  /** Copies the row. */
  add(row: Buffer): void {
    if (this.#heldBytes + row.length <= this.#memory.length) {
      this.#memory.set(row, this.#heldBytes);
      this.#heldBytes += row.length;
    } else {
      const path = join(this.#folder, `tie-${this.#spills.length}`);
      spill(path, [this.#memory.subarray(0, this.#heldBytes), row]);
      this.#spills.push(path);
      this.#heldBytes = 0;
    }
    const file = row.readUInt32LE(AT.file);
    if (flagsOf(row) & FLAG.dated) {
      this.#spansFiles ||= this.#file >= 0 && this.#file !== file;
      this.#file = file;
    } else this.#undated.set(file, (this.#undated.get(file) ?? 0) + 1);
    this.size += 1;
  }

  /** The rows in input order, without those that another file has already given. */
  rows(): Iterable<Buffer> {
    const rows = this.#spansFiles ? this.#withoutCopies() : this.#all();
    if (this.#undated.size < 2) return rows;
    return withoutFiles(rows, (this.#partialCopies ??= partialCopies(() => this.#all(), this.#undated)));
  }

  *#all(): Generator<Buffer> {
    for (const path of this.#spills) yield* readSpill(path, BLOCK_BYTES);
    for (let start = 0; start < this.#heldBytes;) {
      yield this.#memory.subarray(start, (start += this.#memory.readUInt32LE(start + AT.size)));
    }
  }

  /** Keeps each row as often as the file that has it most often. A call that a later copy answers is left out. */
  *#withoutCopies(): Generator<Buffer> {
    const answeredIn = this.#answeredCalls();
    const kept = new Map<string, number>();
    const seen = new Map<string, number>();
    for (const row of this.#all()) {
      if (flagsOf(row) & FLAG.dated) {
        const [fields, file] = [fieldsOf(row), row.readUInt32LE(AT.file)];
        const answers = isUnanswered(fields) ? answeredIn.get(callOf(fields)) : undefined;
        if (answers && answers.size > 0 && !answers.has(file)) continue;
        const content = hash("sha256", fields, "base64");
        const count = (seen.get(content + file) ?? 0) + 1;
        seen.set(content + file, count);
        if (count <= (kept.get(content) ?? 0)) continue;
        kept.set(content, count);
      }
      yield row;
    }
  }

  /** For each call that some file leaves unanswered, the files that hold a result for it. */
  #answeredCalls(): Map<string, Set<number>> {
    const calls = new Map<string, Set<number>>();
    for (const row of this.#all()) if (isUnanswered(fieldsOf(row))) calls.set(callOf(fieldsOf(row)), new Set());
    for (const row of calls.size > 0 ? this.#all() : []) {
      const answers = flagsOf(row) & FLAG.dated && !isUnanswered(fieldsOf(row));
      if (answers) calls.get(callOf(fieldsOf(row)))?.add(row.readUInt32LE(AT.file));
    }
    return calls;
  }
}
