import { mkdir, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { keepLineEnds } from "../io/line-ends.js";
import { type Overwrite, writeFolder, writeWhole } from "../io/output.js";
import type { Observer } from "../io/progress.js";
import { FIELDS_AT, idDigits } from "./canonical.js";
import { type Header, HEADER_FILE, headerText, summaryOf, type TableName } from "./format.js";
import { AT, type Batch, fieldsOf, FLAG, flagsOf, lineOf, Packer, sourceOf } from "./intake/packed.js";
import { Sorter } from "./intake/sorter.js";
import { Tie } from "./intake/tie.js";
import { withTimes } from "./intake/timing.js";
import { timeAt } from "./lines.js";
import { COMPRESSOR } from "./member.js";
import type { RecordSummary } from "./reader.js";
import type { Draft } from "./rows.js";
import { TableWriter } from "./table-writer.js";
import { hashFile } from "./table.js";
import { formatTime } from "./time.js";

const SORT_BYTES = 48 * 2 ** 20;
const BATCH_BYTES = 2 ** 19;
const SCRATCH = "sorting";
const COMMA = 0x2c;

export interface WriteRecordOptions extends Overwrite, Observer {
  /** Whether secrets were redacted from the drafts. */
  redacted?: boolean;
  /** How much is sorted in memory at a time. It has no effect on the record. */
  sortBytes?: number;
}

export interface WrittenRecord extends RecordSummary {
  /** Rows that were left out because another file had already given them. */
  duplicates: number;
}

export type Drafts = Iterable<Draft> | AsyncIterable<Draft | Draft[] | Batch>;

async function takeIn(drafts: Drafts, sorter: Sorter): Promise<void> {
  const packer = new Packer(2 * BATCH_BYTES);
  for await (const item of Symbol.iterator in drafts ? [drafts] : drafts) {
    if ("bytes" in item) {
      sorter.add(packer.take());
      sorter.add(item);
      continue;
    }
    for (const draft of Symbol.iterator in item ? item : [item]) {
      packer.add(draft);
      if (packer.size >= BATCH_BYTES) sorter.add(packer.take());
    }
  }
  sorter.add(packer.take());
}

/** For a few characters, a loop is quicker than a call into Node. */
function writeAscii(bytes: Buffer, at: number, text: string): void {
  for (let i = 0; i < text.length; i++) bytes[at + i] = text.charCodeAt(i);
}

/** Fills in the time, and then the id, which depends on it. */
function completeLine(row: Buffer, time: string): Buffer {
  writeAscii(row, timeAt(row, AT.line), time);
  writeAscii(row, AT.line + '{"id":"t'.length, idDigits(fieldsOf(row)));
  row[AT.line + FIELDS_AT - 1] = COMMA;
  return lineOf(row);
}

async function store(
  rows: Iterable<Buffer>,
  sorter: Sorter,
  writers: Record<TableName, TableWriter>,
  { onProgress }: Observer,
): Promise<void> {
  let [done, lastAgent, lastMicros] = [0, -1, 0];
  for (const row of rows) {
    const agent = row.readUInt32LE(AT.agent);
    // This moves a row only when a tie before it had more rows than there were microseconds.
    lastMicros = Math.max(row.readDoubleLE(AT.micros), agent === lastAgent ? lastMicros + 1 : -Infinity);
    lastAgent = agent;
    const time = formatTime(lastMicros);
    const isMessage = flagsOf(row) & FLAG.message;
    const table = isMessage ? writers.messages : writers.turns;
    const sources = isMessage ? writers["message-sources"] : writers["turn-sources"];
    table.add(completeLine(row, time), sorter.agents.list[agent], time);
    sources.add(sourceOf(row));
    if (table.isBehind) await table.drain();
    if (sources.isBehind) await sources.drain();
    if (++done % 4096 === 0) onProgress?.({ stage: "Storing", done, total: sorter.rows, unit: "rows" });
  }
  onProgress?.({ stage: "Storing", done: sorter.rows, total: sorter.rows, unit: "rows" });
}

async function writeTables(
  folder: string,
  fill: (writers: Record<TableName, TableWriter>) => Promise<void>,
): Promise<Header["tables"]> {
  const writers = {
    turns: new TableWriter(folder, "turns"),
    messages: new TableWriter(folder, "messages"),
    "turn-sources": new TableWriter(folder, "turn-sources"),
    "message-sources": new TableWriter(folder, "message-sources"),
  };
  try {
    await fill(writers);
    return {
      turns: await writers.turns.finish(),
      messages: await writers.messages.finish(),
      "turn-sources": await writers["turn-sources"].finish(),
      "message-sources": await writers["message-sources"].finish(),
    };
  } finally {
    for (const writer of Object.values(writers)) writer.close();
  }
}

async function hashNotes(folder: string): Promise<Header["notes"]> {
  const notes: Header["notes"] = {};
  for (const name of await readdir(folder)) if (name !== SCRATCH) notes[name] = await hashFile(join(folder, name));
  return Object.keys(notes).length > 0 ? notes : undefined;
}

/**
 * Sorts drafts into a new record, gives them times and ids, and leaves out copies. It appears whole or not at all.
 * If `drafts` is a function, it is given the unfinished folder, and the files that it writes there stay with the record.
 */
export async function writeRecord(
  out: string,
  drafts: Drafts | ((folder: string) => Drafts),
  options: WriteRecordOptions = {},
): Promise<WrittenRecord> {
  const { force, redacted = false, sortBytes = SORT_BYTES } = options;
  return writeFolder(out, { force, marker: HEADER_FILE }, async (folder) => {
    const scratch = join(folder, SCRATCH);
    await mkdir(scratch);
    const sorter = new Sorter(scratch, sortBytes);
    await takeIn(typeof drafts === "function" ? drafts(folder) : drafts, sorter);
    const notes = await hashNotes(folder);
    const rows = withTimes(sorter.sorted(), new Tie(scratch, sortBytes >> 2));
    const tables = await writeTables(folder, (writers) => store(rows, sorter, writers, options));
    await rm(scratch, { recursive: true });
    await keepLineEnds(folder);
    const header = { agents: sorter.agents.list.length, redacted, compressor: COMPRESSOR, tables, notes };
    await writeWhole(join(folder, HEADER_FILE), headerText(header));
    const summary = summaryOf(header);
    return { ...summary, duplicates: sorter.rows - summary.turns - summary.messages };
  });
}
