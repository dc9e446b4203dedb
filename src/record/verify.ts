import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../base/errors.js";
import { sha256 } from "../base/hash.js";
import type { Observer } from "../base/progress.js";
import { counted } from "../base/text.js";
import { FIELDS_AT } from "./canonical.js";
import { type Header, HEADER_FILE, readHeader, summaryOf, tableFiles, TABLES } from "./format.js";
import { lineEnd, NEWLINE, timeOf } from "./lines.js";
import { closeTables, openTables, type Tables } from "./open.js";
import type { RecordSummary } from "./reader.js";
import type { StoredChunk } from "./table-index.js";
import { hashFile, type Table, workAhead } from "./table.js";

/** The names of the files in a planted record. */
export const PLANTED_FILES: readonly string[] = [HEADER_FILE, ...Object.values(tableFiles("turns"))];

const MOST_CHUNKS_NAMED = 20;
const MOST_HEADER_BYTES = 2 ** 16;

/**
 * The sha256 of each data file that this process has found sound, by the hashes of its list and index. A run verifies
 * its exam twice, and the second time it is enough to find the very same bytes.
 */
const soundData = new Map<string, string>();

function holdsAt(content: Uint8Array, at: number, expected: Uint8Array): boolean {
  for (let i = 0; i < expected.length; i++) if (content[at + i] !== expected[i]) return false;
  return true;
}

/** Windows are found through the index, so all that it says of a chunk must be true of the chunk's rows. */
function indexLie(chunk: StoredChunk, content: Buffer, previous: StoredChunk | undefined): string | undefined {
  const agent = Buffer.from(`"agent":${JSON.stringify(chunk.agent)},`);
  let [rows, last] = [0, ""];
  for (let start = 0; start < content.length; start = lineEnd(content, start), rows++) {
    if (!holdsAt(content, start + FIELDS_AT, agent)) return "it holds another agent's row";
    const time = timeOf(content, start);
    if (time <= last) return "its rows are out of order";
    last = time;
  }
  if (rows !== chunk.rows) return `it has ${counted(rows, "row")}, not ${chunk.rows}`;
  if (timeOf(content, 0) !== chunk.first || last !== chunk.last) return "its first or last time is another";
  const follows =
    !previous || (previous.agent === chunk.agent ? previous.last < chunk.first : previous.agent < chunk.agent);
  return follows ? undefined : "it is out of order";
}

function countLie(chunk: StoredChunk, content: Buffer): string | undefined {
  let rows = 0;
  for (let start = 0; start < content.length; start = lineEnd(content, start)) rows++;
  return rows === chunk.rows ? undefined : `it has ${counted(rows, "row")}, not ${chunk.rows}`;
}

async function checkTable(table: Table, holdsRows: boolean, { onProgress }: Observer): Promise<string[]> {
  const hashes = table.hashes();
  const key = `${holdsRows} ${table.header.sha256} ${table.header.index_sha256}`;
  if (soundData.has(key) && soundData.get(key) === (await hashFile(table.paths.data))) return [];
  const data = createHash("sha256");
  const last = table.chunks.at(-1);
  const total = last ? last.offset + last.bytes : 0;
  const extra = table.bytes - total;
  const checkChunk = async (chunk: StoredChunk): Promise<string | undefined> => {
    const member = table.member(chunk);
    data.update(member);
    const content = await table.load(chunk, member);
    if (sha256(content) !== hashes[chunk.number]) throw table.damage(chunk, "its content does not match its hash");
    if (content.at(-1) !== NEWLINE) throw table.damage(chunk, "it ends inside a row");
    const lie = holdsRows ? indexLie(chunk, content, table.chunks[chunk.number - 1]) : countLie(chunk, content);
    return lie && `${table.paths.index}: it is wrong about chunk ${chunk.number + 1}: ${lie}`;
  };
  const problems: string[] = [];
  let broken = 0;
  for await (const [chunk, problem] of workAhead(table.chunks, (chunk) => checkChunk(chunk).catch(messageOf))) {
    if (problem && ++broken <= MOST_CHUNKS_NAMED) problems.push(problem);
    if (holdsRows) onProgress?.({ stage: "Verifying", done: chunk.offset + chunk.bytes, total, unit: "bytes" });
  }
  if (broken > MOST_CHUNKS_NAMED) problems.push(`${table.paths.data}: ${counted(broken, "chunk")} are damaged in all`);
  if (extra > 0) problems.push(`${table.paths.data}: it has ${counted(extra, "byte")} after its last chunk`);
  if (problems.length === 0) soundData.set(key, data.digest("hex"));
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
    await hashFile(file).then(
      (found) => found === hash || problems.push(`${file}: it has been changed`),
      (error) => problems.push(messageOf(error)),
    );
  }
  if (problems.length === 0) problems.push(...checkCounts(path, header, tables));
  closeTables(tables);
  return { summary: summaryOf(header), problems };
}
