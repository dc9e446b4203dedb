import { z } from "zod";
import { formatFields, parseAs, parseJson } from "../io/json.js";
import { damaged, MAX_CHUNK_BYTES } from "./format.js";
import type { Chunk } from "./reader.js";

/** What an index says of one chunk. In a table of sources, the agent and the times are empty. */
export interface Entry extends Chunk {
  /** Uncompressed. */
  length: number;
  /** The size and the CRC-32 of the gzip member. */
  bytes: number;
  crc32: number;
}

export interface StoredChunk extends Entry {
  /** Counted from 0. */
  number: number;
  offset: number;
  rowsBefore: number;
}

type IndexRow = [agent: string, first: string, last: string, rows: number, length: number, bytes: number, crc: number];

function isCount(value: unknown, most: number): boolean {
  return typeof value === "number" && Number.isInteger(value) && value > 0 && value <= most;
}

/** Checked by hand: an index may have 100,000s of rows, and every checker's process opens it. */
function isIndexRow(row: unknown): row is IndexRow {
  if (!Array.isArray(row) || row.length !== 7) return false;
  const named = typeof row[0] === "string" && typeof row[1] === "string" && typeof row[2] === "string";
  const sized = isCount(row[3], row[4]) && isCount(row[4], MAX_CHUNK_BYTES) && isCount(row[5], row[4] * 1.01 + 1024);
  return named && sized && typeof row[6] === "number";
}

const Index = z.strictObject({
  ...formatFields("record-index"),
  chunks: z.custom<IndexRow[]>(
    (rows) => Array.isArray(rows) && rows.every(isIndexRow),
    `expected rows of agent, first, last, rows, length (at most ${MAX_CHUNK_BYTES}), bytes and CRC-32`,
  ),
});

export const INDEX_OPENING = '{"format":"receipt-bench/record-index","version":1,"chunks":[';
export const INDEX_CLOSING = "\n]}\n";

export function indexLine({ agent, first, last, rows, length, bytes, crc32 }: Entry, number: number): string {
  return `${number === 0 ? "" : ","}\n${JSON.stringify([agent, first, last, rows, length, bytes, crc32])}`;
}

export function parseIndex(text: string, place: string, tableRows: number): StoredChunk[] {
  let [offset, rowsBefore] = [0, 0];
  const { chunks } = parseAs(Index, parseJson(text, place), place);
  const stored = chunks.map(([agent, first, last, rows, length, bytes, crc32], number) => {
    const chunk = { agent, first, last, rows, length, bytes, crc32, number, offset, rowsBefore };
    offset += bytes;
    rowsBefore += rows;
    return chunk;
  });
  if (rowsBefore !== tableRows) throw damaged(place, `it counts ${rowsBefore} rows, and record.json ${tableRows}`);
  return stored;
}
