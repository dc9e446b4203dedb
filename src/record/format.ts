import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { BenchError } from "../io/errors.js";
import { sha256 } from "../io/hash.js";
import { formatFields, parseAs, parseJson, readText, Sha256, toJson } from "../io/json.js";
import { withoutAddedReturns } from "../io/line-ends.js";
import type { RecordSummary } from "./reader.js";

export const HEADER_FILE = "record.json";
export const IMPORT_AGAIN = "The record is damaged. Import it again, or restore it from a copy.";

/** A chunk ends with its agent's day, or with the row that brings it to this size. */
export const CHUNK_BYTES = 2 ** 20;
export const MAX_ROW_BYTES = 128 * 2 ** 20;
export const MAX_CHUNK_BYTES = CHUNK_BYTES + MAX_ROW_BYTES;

/** Line n of a table of sources tells where row n of its table of rows came from. */
export const SOURCES_OF = { turns: "turn-sources", messages: "message-sources" } as const;
export type RowTable = keyof typeof SOURCES_OF;
export const TABLES = ["turns", "messages", "turn-sources", "message-sources"] as const;
export type TableName = (typeof TABLES)[number];

export function tableFiles(name: TableName): { data: string; list: string; index: string } {
  return { data: `${name}.jsonl.gz`, list: `${name}.chunks`, index: `${name}.index.json` };
}

const TableHeader = z.strictObject({
  rows: z.int().nonnegative(),
  /** Of the list of chunks, and so of the uncompressed content. */
  sha256: Sha256,
  /** Of the index, which depends on the compressor. */
  index_sha256: Sha256,
});
export type TableHeader = z.infer<typeof TableHeader>;

export const Header = z.strictObject({
  ...formatFields("record"),
  agents: z.int().nonnegative(),
  redacted: z.boolean(),
  compressor: z.strictObject({ name: z.string().max(20), version: z.string().max(60), level: z.int() }),
  tables: z.strictObject({
    turns: TableHeader,
    messages: TableHeader.optional(),
    "turn-sources": TableHeader.optional(),
    "message-sources": TableHeader.optional(),
  }),
  /** Files that the importer put beside the tables, such as its list of skipped rows, and their hashes. */
  notes: z.record(z.string().regex(/^\w[\w.-]*$/), Sha256).optional(),
  /** The sha256 of the fields above, as compact JSON. */
  checksum: Sha256,
});
export type Header = z.infer<typeof Header>;

/** The one spelling of record.json. */
export function headerText(header: Omit<Header, "format" | "version" | "checksum">): string {
  const { agents, redacted, compressor, tables, notes } = header;
  const fields = { format: "receipt-bench/record", version: 1, agents, redacted, compressor, tables, notes };
  return toJson({ ...fields, checksum: sha256(JSON.stringify(fields)) });
}

export async function readHeader(path: string): Promise<Header> {
  const file = join(path, HEADER_FILE);
  if (!existsSync(file)) {
    const problem = existsSync(path) ? `this is not a record: it holds no ${HEADER_FILE}` : "no such record";
    const next = "Make one from your logs with `receipt-bench import PATH... --out RECORD`.";
    throw new BenchError("input", problem, { place: path, next });
  }
  const header = parseAs(Header, parseJson(await readText(file), file), file);
  if (!withoutAddedReturns(readFileSync(file)).equals(Buffer.from(headerText(header))))
    throw damaged(file, "it has been changed");
  return header;
}

export function damaged(place: string, problem: string, cause?: unknown): BenchError {
  return new BenchError("input", problem, { place, next: IMPORT_AGAIN, cause });
}

export function summaryOf({ agents, redacted, tables }: Pick<Header, "agents" | "redacted" | "tables">): RecordSummary {
  return {
    sha256: sha256(`${tables.turns.sha256}\n${tables.messages?.sha256 ?? sha256("")}\n`),
    turns_sha256: tables.turns.sha256,
    turns: tables.turns.rows,
    messages: tables.messages?.rows ?? 0,
    agents,
    redacted,
  };
}
