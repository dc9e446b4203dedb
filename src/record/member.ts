import { promisify } from "node:util";
import { constants, gunzip, gunzipSync, gzip, gzipSync, type ZlibOptions } from "node:zlib";

export const COMPRESSOR = { name: "zlib", version: process.versions.zlib, level: 3 };

/** The same on every system, with no name, comment or time. */
const GZIP_HEADER = Buffer.from([0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff]);
/** For less than this, the way to Node's thread pool and back costs more than the work. */
const POOL_FROM_BYTES = 2 ** 14;
const gzipInPool = promisify(gzip);
const gunzipInPool = promisify(gunzip);

/** What zlib gives with `info`, which its types do not describe. */
interface Expanded {
  buffer: Buffer;
  engine: { bytesWritten: number };
}

/** One gzip member. Several can be under way at once. */
export async function compress(content: Uint8Array): Promise<Buffer> {
  const options = { level: COMPRESSOR.level, chunkSize: 1024 + Math.ceil(content.length / 3) };
  const member = content.length < POOL_FROM_BYTES ? gzipSync(content, options) : await gzipInPool(content, options);
  member.set(GZIP_HEADER);
  return member;
}

/** Room for the stated length in one piece, and no more: a bomb stops there. */
function roomFor(length: number): ZlibOptions {
  return { chunkSize: Math.max(constants.Z_MIN_CHUNK, length + 1), maxOutputLength: length, info: true };
}

function checked({ buffer, engine }: Expanded, member: Buffer, length: number): Buffer {
  if (GZIP_HEADER.some((byte, at) => member[at] !== byte)) throw new Error("its gzip header is wrong");
  if (buffer.length !== length) throw new Error("its length is wrong");
  const endsWithIt = engine.bytesWritten === member.length && member.readUInt32LE(member.length - 4) === length;
  if (!endsWithIt) throw new Error("other bytes follow its compressed content");
  return buffer;
}

export function expandSync(member: Buffer, length: number): Buffer {
  return checked(Object(gunzipSync(member, roomFor(length))), member, length);
}

/** Several can be under way at once. */
export async function expand(member: Buffer, length: number): Promise<Buffer> {
  if (length < POOL_FROM_BYTES) return expandSync(member, length);
  return checked(Object(await gunzipInPool(member, roomFor(length))), member, length);
}
