import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { explain } from "../io/errors.js";
import { formatFields, toJsonLines } from "../io/json.js";
import { packageVersion } from "../io/package.js";
import type { Skip } from "./format.js";

/** In a record's folder: a header, then every skipped place. It is outside the record's hash. */
export const SKIPPED_FILE = "skipped.jsonl";
const HEADER: z.infer<typeof SkippedHeader> = {
  format: "receipt-bench/skipped",
  version: 1,
  bench_version: packageVersion(),
};
export const SkippedHeader = z.object(formatFields("skipped"));

const KEPT_IN_MEMORY = 100;
const BATCH = 10_000;

/** Counts what an import skips. A long list goes to disk, so that memory stays level. */
export class SkipList {
  readonly counts = { row: 0, file: 0 };
  readonly first: Skip[] = [];
  private readonly pending: unknown[] = [HEADER];
  private target: { folder: string; out: string } | undefined;

  readonly add = (skip: Skip): void => {
    this.counts[skip.what]++;
    if (this.first.length < KEPT_IN_MEMORY) this.first.push(skip);
    if (this.pending.push(skip) >= BATCH) this.flush();
  };

  get total(): number {
    return this.counts.row + this.counts.file;
  }

  /** `folder` is the unfinished record that will become `out`. Until it is given, the list waits in memory. */
  writeInto(folder: string, out: string): void {
    this.target = { folder, out };
  }

  /** Writes what is pending. With nothing skipped, there is no file. */
  flush(): void {
    if (this.total === 0 || !this.target) return;
    try {
      appendFileSync(join(this.target.folder, SKIPPED_FILE), toJsonLines(this.pending.splice(0)));
    } catch (error) {
      throw explain(error, this.target.out) ?? error;
    }
  }
}
