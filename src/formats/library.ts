import { gzipSync } from "node:zlib";
import { z } from "zod";
import { formatFields, formatValues } from "../io/json.js";

/** Source files of receipt-bench that checkers are built from: a frozen release's, or those that a result keeps. */
export const StoredLibrary = z.object({
  ...formatFields("library"),
  /** Each file's text, by its path in the package. */
  files: z.record(z.string(), z.string()),
});

/** Gzipped JSON, with the files in order. */
export function libraryBytes(files: ReadonlyMap<string, string>, release?: string): Buffer {
  const sorted = Object.fromEntries([...files.keys()].sort().map((path) => [path, files.get(path)]));
  const library = { ...formatValues("library"), ...(release && { bench_version: release }), files: sorted };
  return gzipSync(JSON.stringify(library), { level: 9 });
}
