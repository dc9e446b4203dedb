import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { crc32, inflateRaw } from "node:zlib";
import { Decompress } from "fzstd";
import yauzl, { type Entry, type ZipFile } from "yauzl";
import { BenchError, messageOf } from "../io/errors.js";
import { MAX_DOCUMENT_BYTES } from "../io/json.js";
import { overLimit } from "./bytes.js";
import { refuseBomb } from "./unpack.js";

const METHOD = { stored: 0, deflate: 8, zstd: 93 };

function unzstd(packed: Buffer, size: number): Buffer {
  const blocks: Uint8Array[] = [];
  let total = 0;
  const stream = new Decompress((block) => {
    if ((total += block.length) > size) throw new Error("it unpacks to more than it declares");
    blocks.push(block);
  });
  stream.push(packed, true);
  return Buffer.concat(blocks);
}

async function unpack(packed: Buffer, { compressionMethod: method, uncompressedSize: size }: Entry): Promise<Buffer> {
  if (method === METHOD.stored) return packed;
  if (method === METHOD.zstd) return unzstd(packed, size);
  if (method === METHOD.deflate) return promisify(inflateRaw)(packed, { maxOutputLength: Math.max(size, 1) });
  throw new Error(`compression method ${method} is not deflate or zstd`);
}

/** A zip archive, whose members are unpacked in memory and never past the size that they declare. */
export class Zip {
  private readonly totals = { packed: 0, unpacked: 0 };

  private constructor(
    private readonly path: string,
    private readonly file: ZipFile,
    /** A name that was written twice means its last entry. */
    private readonly entries: Map<string, Entry>,
  ) {}

  static open(path: string): Promise<Zip> {
    return new Promise((resolve, reject) => {
      yauzl.open(path, { autoClose: false }, (error, file) => {
        if (error) return reject(error);
        const entries = new Map<string, Entry>();
        file.on("entry", (entry: Entry) => entries.set(entry.fileName, entry));
        file.on("end", () => resolve(new Zip(path, file, entries)));
        file.on("error", (cause) => {
          file.close();
          reject(cause);
        });
      });
    });
  }

  get names(): string[] {
    return [...this.entries.keys()];
  }

  async read(name: string): Promise<Buffer> {
    const place = `${this.path} (${name})`;
    const entry = this.entries.get(name);
    if (!entry) throw new BenchError("input", "the archive has no such member", { place });
    this.totals.packed = Math.min(this.totals.packed + entry.compressedSize, this.file.fileSize);
    refuseBomb(this.totals.packed, (this.totals.unpacked += entry.uncompressedSize), place);
    if (Math.max(entry.uncompressedSize, entry.compressedSize) > MAX_DOCUMENT_BYTES) {
      throw overLimit("the member", MAX_DOCUMENT_BYTES, place);
    }
    try {
      const bytes = await unpack(await this.packed(entry), entry);
      if (crc32(bytes) !== entry.crc32) throw new Error("its checksum does not match");
      return bytes;
    } catch (cause) {
      const next = "Copy or download it again.";
      throw new BenchError("input", `the archive is damaged, or a zip bomb (${messageOf(cause)})`, {
        place,
        next,
        cause,
      });
    }
  }

  close(): void {
    this.file.close();
  }

  private packed(entry: Entry): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      const raw = { decodeFileData: false };
      this.file.openReadStream(entry, raw, (error, stream) => (error ? reject(error) : resolve(buffer(stream))));
    });
  }
}
