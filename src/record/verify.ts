import { statSync } from "node:fs";
import { join } from "node:path";
import { sum } from "../io/collections.js";
import { messageOf } from "../io/errors.js";
import type { Observer } from "../io/progress.js";
import { counted } from "../io/text.js";
import { chunkChecker } from "./check-chunk.js";
import { type Header, HEADER_FILE, readHeader, summaryOf, tableFiles, TABLES } from "./format.js";
import { closeTables, openTables, type Tables } from "./open.js";
import type { RecordSummary } from "./reader.js";
import { sweep } from "./sweep.js";
import type { StoredChunk } from "./table-index.js";
import { hasHash, type Table } from "./table.js";

/** The names of the files in a planted record. */
export const PLANTED_FILES: readonly string[] = [HEADER_FILE, ...Object.values(tableFiles("turns"))];

const MOST_CHUNKS_NAMED = 20;
const MOST_HEADER_BYTES = 2 ** 16;

/**
 * The sha256 of each gzip member of the tables that this process has found sound, by the hashes of their list and
 * index. A run verifies its exam twice, and the second time it is enough to find the very same bytes.
 */
const soundMembers = new Map<string, string[]>();

function bytesOf(chunks: readonly StoredChunk[]): number {
  return sum(chunks.map(({ bytes }) => bytes));
}

async function checkTable(table: Table, holdsRows: boolean, { onProgress }: Observer): Promise<string[]> {
  const key = `${holdsRows} ${table.header.sha256} ${table.header.index_sha256}`;
  const task = { name: "check", holdsRows, soundMembers: soundMembers.get(key) } as const;
  const checkChunk = chunkChecker(table, task);
  const total = bytesOf(table.chunks);
  const extra = table.bytes - total;
  let done = 0;
  const checks = await sweep(table, task, checkChunk, (batch) => {
    if (holdsRows) onProgress?.({ stage: "Verifying", done: (done += bytesOf(batch)), total, unit: "bytes" });
  });
  const broken = checks.flatMap((check) => ("problem" in check ? check.problem : []));
  const problems = broken.slice(0, MOST_CHUNKS_NAMED);
  if (broken.length > MOST_CHUNKS_NAMED) {
    problems.push(`${table.paths.data}: ${counted(broken.length, "chunk")} are damaged in all`);
  }
  if (extra > 0) problems.push(`${table.paths.data}: it has ${counted(extra, "byte")} after its last chunk`);
  const members = checks.flatMap((check) => ("member" in check ? check.member : []));
  if (problems.length === 0) soundMembers.set(key, members);
  return problems;
}

function checkCounts(path: string, header: Header, { turns, messages }: Tables): string[] {
  const agents = new Set([...turns.chunks, ...(messages?.chunks ?? [])].map(({ agent }) => agent)).size;
  const problem = `${join(path, HEADER_FILE)}: it counts ${counted(header.agents, "agent")}, and there are ${agents}`;
  return agents === header.agents ? [] : [problem];
}

async function readSmallHeader(path: string): Promise<Header> {
  const file = join(path, HEADER_FILE);
  const found = statSync(file, { throwIfNoEntry: false });
  if (!found) throw new Error(`${file}: it is missing`);
  if (!found.isFile() || found.size > MOST_HEADER_BYTES) throw new Error(`${file}: it has been changed`);
  return readHeader(path);
}

/**
 * Checks every byte of a record's files against record.json, and the indexes against the rows. It reports damage and
 * never throws on it. The caller compares the summary's hashes with the ones that it trusts.
 */
export async function verifyRecord(
  path: string,
  observer: Observer = {},
): Promise<{ summary: RecordSummary | undefined; problems: string[] }> {
  const header = await readSmallHeader(path).catch(messageOf);
  if (typeof header === "string") return { summary: undefined, problems: [header] };
  const tables = openTables(path, header);
  const problems: string[] = [];
  for (const name of TABLES) {
    const table = tables[name];
    const holdsRows = name === "turns" || name === "messages";
    if (table) problems.push(...(await checkTable(table, holdsRows, observer).catch((error) => [messageOf(error)])));
  }
  for (const [name, hash] of Object.entries(header.notes ?? {})) {
    const file = join(path, name);
    await hasHash(file, hash).then(
      (isSound) => isSound || problems.push(`${file}: it has been changed`),
      (error) => problems.push(messageOf(error)),
    );
  }
  if (problems.length === 0) problems.push(...checkCounts(path, header, tables));
  closeTables(tables);
  return { summary: summaryOf(header), problems };
}
