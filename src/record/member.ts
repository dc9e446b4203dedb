import { promisify } from "node:util";
import { constants, crc32, gzip, inflateRaw, inflateRawSync, type ZlibOptions } from "node:zlib";

export const COMPRESSOR = { name: "zlib", version: process.versions.zlib, level: 3 };

/** The same on every system, with no name, comment or time in which anything could hide. */
const GZIP_HEADER = Buffer.from([0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff]);
const TRAILER_BYTES = 8;
const gzipInPool = promisify(gzip);
const inflateInPool = promisify(inflateRaw);

/** One gzip member. It is made on Node's thread pool, so several can be under way. */
export async function compress(content: Uint8Array): Promise<Buffer> {
  const chunkSize = Math.max(1024, Math.ceil(content.length / 3));
  const member = await gzipInPool(content, { level: COMPRESSOR.level, chunkSize });
  GZIP_HEADER.copy(member);
  return member;
}

function streamOf(member: Buffer): Buffer {
  if (!member.subarray(0, GZIP_HEADER.length).equals(GZIP_HEADER)) throw new Error("its gzip header is wrong");
  return member.subarray(GZIP_HEADER.length, -TRAILER_BYTES);
}

/** Room for the stated length in one piece, and no more: a bomb stops there. */
function roomFor(length: number): ZlibOptions {
  return { chunkSize: Math.max(constants.Z_MIN_CHUNK, length + 1), maxOutputLength: length };
}

function checked(content: Buffer, member: Buffer, length: number): Buffer {
  const trailer = member.subarray(-TRAILER_BYTES);
  if (content.length !== length || trailer.readUInt32LE(4) !== length) throw new Error("its length is wrong");
  if (trailer.readUInt32LE(0) !== crc32(content)) throw new Error("its gzip checksum is wrong");
  return content;
}

export function expandSync(member: Buffer, length: number): Buffer {
  return checked(inflateRawSync(streamOf(member), roomFor(length)), member, length);
}

/** Expands on the thread pool, and also refuses bytes that follow the compressed stream. */
export async function expand(member: Buffer, length: number): Promise<Buffer> {
  const stream = streamOf(member);
  const result: unknown = await inflateInPool(stream, { ...roomFor(length), info: true });
  const { buffer, engine }: { buffer: Buffer; engine: { bytesWritten: number } } = Object(result);
  if (engine.bytesWritten !== stream.length) throw new Error("other bytes follow its compressed content");
  return checked(buffer, member, length);
}
