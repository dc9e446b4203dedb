import { hash } from "node:crypto";
import { AT, fieldsOf, FLAG, flagsOf } from "./packed.js";

/**
 * The files whose undated rows of one agent are exactly those with which another file starts. With no times, only
 * such a run of rows tells a copy from work that was done again. `lengths` counts each file's undated rows.
 */
export function partialCopies(rows: () => Iterable<Buffer>, lengths: ReadonlyMap<number, number>): Set<number> {
  const ends = new Set(lengths.values());
  const soFar = new Map<number, { count: number; digest: string }>();
  /** By a hash of their first rows, the first file that starts so, and the length of the longest. */
  const starts = new Map<string, { first: number; longest: number }>();
  for (const row of rows()) {
    if (flagsOf(row) & FLAG.dated) continue;
    const file = row.readUInt32LE(AT.file);
    const before = soFar.get(file) ?? { count: 0, digest: "" };
    const now = { count: before.count + 1, digest: hash("sha256", before.digest + hash("sha256", fieldsOf(row))) };
    soFar.set(file, now);
    if (!ends.has(now.count)) continue;
    const start = starts.get(now.digest) ?? { first: file, longest: 0 };
    starts.set(now.digest, { ...start, longest: Math.max(start.longest, lengths.get(file) ?? 0) });
  }
  const copies = new Set<number>();
  for (const [file, { count, digest }] of soFar) {
    const { first = file, longest = 0 } = starts.get(digest) ?? {};
    // One row that two files share shows no copy.
    if ((count > 1 && first !== file) || longest > count) copies.add(file);
  }
  return copies;
}

export function* withoutFiles(rows: Iterable<Buffer>, files: ReadonlySet<number>): Generator<Buffer> {
  for (const row of rows) if (flagsOf(row) & FLAG.dated || !files.has(row.readUInt32LE(AT.file))) yield row;
}
