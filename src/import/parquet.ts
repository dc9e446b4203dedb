import { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects, type FileMetaData } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { messageOf } from "../io/errors.js";
import { MAX_NESTING } from "../io/json.js";
import { oneLine } from "../io/text.js";
import { formatTime } from "../record/index.js";
import { overLimit } from "./bytes.js";
import type { Entry } from "./entries.js";
import { Unreadable } from "./unreadable.js";
import { MIB, type OnBytes } from "./unpack.js";
import { decoded, hasFields, isFields, listOf } from "./values.js";

/** A row group is unpacked whole. */
const MAX_GROUP_BYTES = 1024 * MIB;
const ROWS_A_BATCH = 200;
const PARSERS = {
  timestampFromMilliseconds: (millis: bigint) => formatTime(Number(millis) * 1000),
  timestampFromMicroseconds: (micros: bigint) => formatTime(Number(micros)),
  timestampFromNanoseconds: (nanos: bigint) => formatTime(Number(nanos / 1000n)),
};

/** As JSON would hold it. Parquet gives every message every field, so a nested null means that one is absent. */
function plain(value: unknown, depth: number): unknown {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value !== "object" || value === null) return value ?? null;
  if (value instanceof Date) return value.toJSON();
  if (value instanceof Uint8Array) return Buffer.from(value).toString();
  if (depth > MAX_NESTING) return null;
  if (!isFields(value)) return listOf(value).map((item) => plain(item, depth + 1));
  const fields = Object.entries(value).map(([key, inner]) => [key, plain(inner, depth + 1)] as const);
  return Object.fromEntries(fields.filter(([key, inner]) => inner !== null || depth === 0 || key === "content"));
}

/** Many data sets keep a run's messages as JSON text. */
function withMessages(row: unknown): unknown {
  if (!isFields(row) || "command" in row) return row;
  const isStep = (item: unknown): boolean => ["role", "from", "action"].some((key) => hasFields(item, key));
  const cells = Object.entries(row).map(([key, cell]) => [key, decoded(cell), cell] as const);
  return Object.fromEntries(cells.map(([key, list, cell]) => [key, listOf(list).some(isStep) ? list : cell]));
}

function damaged(file: string, cause: unknown): Unreadable {
  const reason = `the Parquet file is cut off or damaged (${oneLine(messageOf(cause), 60)})`;
  return new Unreadable(reason, { file }, true, "Copy or download it again.");
}

/** A Parquet file's rows, a row group at a time. With a field map, no cell is decoded. */
export async function* readParquetRows(path: string, isMapped: boolean, onBytes?: OnBytes): AsyncGenerator<Entry[]> {
  const file = await asyncBufferFromFile(path);
  const refuse = (cause: unknown): Promise<never> => Promise.reject(damaged(path, cause));
  const metadata: FileMetaData = await parquetMetadataAsync(file).catch(refuse);
  let rowStart = 0;
  for (const group of metadata.row_groups) {
    const bytes = group.columns.reduce(
      (all, { meta_data }) => all + Number(meta_data?.total_uncompressed_size ?? 0),
      0,
    );
    if (bytes > MAX_GROUP_BYTES) throw overLimit("a row group", MAX_GROUP_BYTES, path);
    const rowEnd = rowStart + Number(group.num_rows);
    const rows = await parquetReadObjects({ file, metadata, rowStart, rowEnd, compressors, parsers: PARSERS }).catch(
      refuse,
    );
    for (let start = 0; start < rows.length; start += ROWS_A_BATCH) {
      yield rows.slice(start, start + ROWS_A_BATCH).map((row, index) => ({
        value: isMapped ? plain(row, 0) : withMessages(plain(row, 0)),
        source: { file: path, path: `[${rowStart + start + index}]` },
      }));
    }
    rowStart = rowEnd;
    onBytes?.(Math.floor((file.byteLength * rowEnd) / Number(metadata.num_rows || 1)));
  }
}
