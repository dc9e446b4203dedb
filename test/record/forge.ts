import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32, gunzipSync, gzipSync } from "node:zlib";
import { type Header, headerText } from "../../src/record/format.js";

export interface Forged {
  agent: string;
  first: string;
  last: string;
  rows: number;
  length: number;
  member: Buffer;
}

/** A gzip member with the store's header. */
export function memberOf(content: Uint8Array | string, level = 6) {
  return gzipSync(content, { level }).fill(0, 8, 9).fill(0xff, 9, 10);
}

export function recompressed(chunks: Forged[], header: Header) {
  for (const chunk of chunks) chunk.member = memberOf(gunzipSync(chunk.member), 0);
  header.compressor.level = 0;
}

/** Changes a record's turns or their index, and mends every checksum that the seal does not cover. */
export function forge(path: string, change: (chunks: Forged[], header: Header) => void) {
  const read = (name: string) => readFileSync(join(path, name));
  const [header, index] = ["record.json", "turns.index.json"].map((name) => JSON.parse(read(name).toString()));
  const data = read("turns.jsonl.gz");
  let offset = 0;
  const chunks: Forged[] = index.chunks.map(
    ([agent, first, last, rows, length, bytes]: [string, string, string, number, number, number]) => {
      return { agent, first, last, rows, length, member: data.subarray(offset, (offset += bytes)) };
    },
  );
  change(chunks, header);
  index.chunks = chunks.map(({ member, ...rest }) => [...Object.values(rest), member.length, crc32(member)]);
  header.tables.turns.index_sha256 = createHash("sha256").update(JSON.stringify(index)).digest("hex");
  writeFileSync(join(path, "turns.index.json"), JSON.stringify(index));
  writeFileSync(join(path, "turns.jsonl.gz"), Buffer.concat(chunks.map(({ member }) => member)));
  writeFileSync(join(path, "record.json"), headerText(header));
}
