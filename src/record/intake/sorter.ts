import { join } from "node:path";
import { compareText } from "../../io/text.js";
import { merge } from "./merge.js";
import { AT, type Batch, FLAG, Names } from "./packed.js";
import { consumeSpill, spill } from "./spill.js";

/** The sort key of rows that come before any timed row of their agent. */
export const NO_TIME = -Infinity;

/** The most scratch files that are read at once, and the block that is read from each. */
const FAN_IN = 128;
const BLOCK_BYTES = 2 ** 17;

/** Sorts packed rows by agent, time and input order, in runs that go to disk whenever they fill the memory given. */
export class Sorter {
  readonly agents = new Names();
  rows = 0;
  readonly #files = new Names();
  /** Each agent's last timed row. An untimed row takes its time as a sort key, and so follows it. */
  readonly #latest: { micros: number; file: number }[] = [];
  readonly #folder: string;
  readonly #memory: Buffer;
  /** Where each agent's rows lie in the memory. Their times are kept apart, where sorting finds them quickly. */
  readonly #held = new Map<number, { start: number; micros: number }[]>();
  #used = 0;
  #runs: string[] = [];
  #spills = 0;

  constructor(folder: string, memoryBytes: number) {
    this.#folder = folder;
    this.#memory = Buffer.allocUnsafeSlow(memoryBytes);
  }

  add(batch: Batch): void {
    const bytes = Buffer.from(batch.bytes.buffer, batch.bytes.byteOffset, batch.bytes.length);
    const agents = batch.agents.map((name) => this.agents.numberOf(name));
    const files = batch.files.map((name) => this.#files.numberOf(name));
    let copied = 0;
    const copyUpTo = (end: number): void => {
      this.#used += bytes.copy(this.#memory, this.#used, copied, end);
      copied = end;
    };
    for (let start = 0, end = 0; start < bytes.length; start = end, this.rows++) {
      end = start + bytes.readUInt32LE(start + AT.size);
      const agent = agents[bytes.readUInt32LE(start + AT.agent)] ?? 0;
      this.#label(bytes, start, agent, files[bytes.readUInt32LE(start + AT.file)] ?? 0);
      if (this.#used + end - copied > this.#memory.length) {
        copyUpTo(start);
        this.#spillMemory();
      }
      if (end - start <= this.#memory.length)
        this.#hold(agent, this.#used + start - copied, bytes.readDoubleLE(start + AT.micros));
      else this.#runs.push(this.#spill([bytes.subarray(start, (copied = end))]));
    }
    copyUpTo(bytes.length);
  }

  sorted(): Generator<Buffer> {
    const ranks = new Uint32Array(this.agents.list.length);
    this.#byName(this.agents.list.keys()).forEach((agent, rank) => (ranks[agent] = rank));
    const read = (paths: string[]): Generator<Buffer>[] => paths.map((path) => consumeSpill(path, BLOCK_BYTES));
    while (this.#runs.length > FAN_IN) {
      const runs = this.#runs;
      this.#runs = [];
      while (runs.length > 0) this.#runs.push(this.#spill(merge(read(runs.splice(0, FAN_IN)), ranks)));
    }
    return merge([...read(this.#runs), this.#sortMemory()], ranks);
  }

  /** Replaces a row's numbers within its batch by those within the record, and gives it a sort key. */
  #label(bytes: Buffer, start: number, agent: number, file: number): void {
    const latest = (this.#latest[agent] ??= { micros: NO_TIME, file: -1 });
    const flags = bytes[start + AT.flags] ?? 0;
    if (flags & FLAG.timed) {
      latest.micros = bytes.readDoubleLE(start + AT.micros);
      latest.file = file;
    } else bytes.writeDoubleLE(latest.micros, start + AT.micros);
    if (latest.file === file) bytes[start + AT.flags] = flags | FLAG.dated;
    bytes.writeUInt32LE(agent, start + AT.agent);
    bytes.writeUInt32LE(file, start + AT.file);
  }

  #byName(agents: Iterable<number>): number[] {
    const names = this.agents.list;
    return [...agents].sort((a, b) => compareText(names[a] ?? "", names[b] ?? ""));
  }

  #hold(agent: number, start: number, micros: number): void {
    const rows = this.#held.get(agent);
    if (rows) rows.push({ start, micros });
    else this.#held.set(agent, [{ start, micros }]);
  }

  *#sortMemory(): Generator<Buffer> {
    const memory = this.#memory;
    for (const agent of this.#byName(this.#held.keys())) {
      const rows = this.#held.get(agent) ?? [];
      rows.sort((a, b) => (a.micros < b.micros ? -1 : a.micros > b.micros ? 1 : 0));
      for (const { start } of rows) yield memory.subarray(start, start + memory.readUInt32LE(start + AT.size));
    }
  }

  #spillMemory(): void {
    if (this.#held.size > 0) this.#runs.push(this.#spill(this.#sortMemory()));
    this.#held.clear();
    this.#used = 0;
  }

  #spill(rows: Iterable<Buffer>): string {
    const path = join(this.#folder, `run-${this.#spills++}`);
    spill(path, rows);
    return path;
  }
}
