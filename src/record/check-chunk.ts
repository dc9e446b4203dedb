import { messageOf } from "../io/errors.js";
import { sha256 } from "../io/hash.js";
import { counted } from "../io/text.js";
import { FIELDS_AT } from "./canonical.js";
import { lineEnd, NEWLINE, timeOf } from "./lines.js";
import type { Task } from "./sweep.js";
import type { StoredChunk } from "./table-index.js";
import type { Table } from "./table.js";

/** For a sound chunk, the sha256 of its bytes on disk. */
export type ChunkCheck = { member: string } | { problem: string };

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

/** Holds chunks against the sealed list and the index. Bytes that were found sound before are not expanded again. */
export function chunkChecker(
  table: Table,
  { holdsRows, soundMembers }: Task & { name: "check" },
): (chunk: StoredChunk) => ChunkCheck {
  const hashes = table.hashes();
  const checkContent = (chunk: StoredChunk, content: Buffer): void => {
    if (sha256(content) !== hashes[chunk.number]) throw table.damage(chunk, "its content does not match its hash");
    if (content.at(-1) !== NEWLINE) throw table.damage(chunk, "it ends inside a row");
    const lie = holdsRows ? indexLie(chunk, content, table.chunks[chunk.number - 1]) : countLie(chunk, content);
    if (lie) throw new Error(`${table.paths.index}: it is wrong about chunk ${chunk.number + 1}: ${lie}`);
  };
  return (chunk) => {
    try {
      const bytes = table.member(chunk);
      const member = sha256(bytes);
      if (member !== soundMembers?.[chunk.number]) checkContent(chunk, table.read(chunk, bytes));
      return { member };
    } catch (error) {
      return { problem: messageOf(error) };
    }
  };
}
