import { existsSync } from "node:fs";
import { join } from "node:path";
import { groupBy, sum } from "../io/collections.js";
import { parseAs } from "../io/json.js";
import { compareText } from "../io/text.js";
import {
  type Header,
  HEADER_FILE,
  readHeader,
  type RowTable,
  SOURCES_OF,
  summaryOf,
  type TableName,
  TABLES,
} from "./format.js";
import { lineEnd, linesOf, timeOf } from "./lines.js";
import type { AgentSummary, RecordReader, Span } from "./reader.js";
import { type Message, type Source, Time, type Turn } from "./rows.js";
import type { StoredChunk } from "./table-index.js";
import { Table, workAhead } from "./table.js";
import { DAY, formatTime, microsOf } from "./time.js";

export type Tables = { turns: Table } & Partial<Record<TableName, Table>>;
type RowKey = Parameters<RecordReader["sources"]>[0][number];

export function isRecord(path: string): boolean {
  return existsSync(join(path, HEADER_FILE));
}

export function openTables(path: string, header: Header): Tables {
  const tables: Tables = { turns: new Table(path, "turns", header.tables.turns) };
  for (const name of TABLES) {
    const table = header.tables[name];
    if (table) tables[name] ??= new Table(path, name, table);
  }
  return tables;
}

export function closeTables(tables: Tables): void {
  for (const table of Object.values(tables)) table.close();
}

function chunksIn(table: Table, { agent, from = "", before }: Span): StoredChunk[] {
  const isLate = (chunk: StoredChunk): boolean => before !== undefined && chunk.first >= before;
  if (agent === undefined) return table.chunks.filter((chunk) => chunk.last >= from && !isLate(chunk));
  return table.chunks.slice(
    table.firstWhere((chunk) => (chunk.agent === agent ? chunk.last >= from : chunk.agent > agent)),
    table.firstWhere((chunk) => (chunk.agent === agent ? isLate(chunk) : chunk.agent > agent)),
  );
}

/** Parses only the rows in the span. They were checked when they were stored. */
function rowsIn<Row>(content: Buffer, { from = "", before }: Span): Row[] {
  const rows: Row[] = [];
  for (let start = 0, end = 0; start < content.length; start = end) {
    end = lineEnd(content, start);
    const time = timeOf(content, start);
    if (before !== undefined && time >= before) break;
    if (time >= from) rows.push(JSON.parse(content.toString("utf8", start, end)));
  }
  return rows;
}

async function* streamRows<Row>(table: Table | undefined, span: Span): AsyncGenerator<Row> {
  if (!table) return;
  const chunks = chunksIn(table, span);
  const read = async (chunk: StoredChunk): Promise<Buffer> =>
    chunks.length <= 2 ? table.content(chunk) : table.load(chunk);
  for await (const [, content] of workAhead(chunks, read)) {
    for (const row of rowsIn<Row>(content, span)) yield row;
  }
}

function listAgents({ turns, messages }: Tables): AgentSummary[] {
  const turnChunks = groupBy(turns.chunks, ({ agent }) => agent);
  const messageChunks = groupBy(messages?.chunks ?? [], ({ agent }) => agent);
  const count = (chunks: StoredChunk[] = []): number => sum(chunks.map(({ rows }) => rows));
  return [...new Set([...turnChunks.keys(), ...messageChunks.keys()])]
    .sort(compareText)
    .map((agent) => ({ agent, turns: count(turnChunks.get(agent)), messages: count(messageChunks.get(agent)) }));
}

/** The place of each wanted row in its table, counted from 0. */
function placesOf(table: Table, wanted: readonly RowKey[]): { id: string; place: number }[] {
  const byChunk = groupBy(wanted, ({ agent, time }) => chunksIn(table, { agent, from: time, before: `${time}.` })[0]);
  return [...byChunk].flatMap(([chunk, rows]) => {
    if (!chunk) return [];
    const ids = new Set(rows.map(({ id }) => id));
    return [...linesOf(table.content(chunk))].flatMap((line, number) => {
      const id = line.toString("latin1", '{"id":"'.length, line.indexOf('",'));
      return ids.has(id) ? [{ id, place: chunk.rowsBefore + number }] : [];
    });
  });
}

function findSources(tables: Tables, name: RowTable, wanted: readonly RowKey[]): [string, Source][] {
  const [table, sources] = [tables[name], tables[SOURCES_OF[name]]];
  if (!table || !sources) return [];
  const chunkOf = ({ place }: { place: number }): StoredChunk | undefined =>
    sources.chunks[sources.firstWhere(({ rowsBefore, rows }) => rowsBefore + rows > place)];
  return [...groupBy(placesOf(table, wanted), chunkOf)].flatMap(([chunk, rows]) => {
    if (!chunk) return [];
    const lines = sources.content(chunk).toString().split("\n");
    return rows.map(({ id, place }): [string, Source] => [id, JSON.parse(lines[place - chunk.rowsBefore] ?? "")]);
  });
}

/** Opens a record for reading. It notices damage in what it reads; only `verifyRecord` checks all of it. */
export async function openRecord(path: string): Promise<RecordReader> {
  const header = await readHeader(path);
  const tables = openTables(path, header);
  return {
    path,
    summary: summaryOf(header),
    agents: () => listAgents(tables),
    chunks: () => tables.turns.chunks,
    turns: (span = {}) => streamRows<Turn>(tables.turns, span),
    messages: (span = {}) => streamRows<Message>(tables.messages, span),
    async window({ agent, time }) {
      parseAs(Time, time, "the claim's time");
      const span = { agent, from: formatTime(microsOf(time) - DAY), before: time };
      return chunksIn(tables.turns, span).flatMap((chunk) => rowsIn<Turn>(tables.turns.content(chunk), span));
    },
    sources: async (rows) => new Map([...findSources(tables, "turns", rows), ...findSources(tables, "messages", rows)]),
    close: async () => closeTables(tables),
  };
}
