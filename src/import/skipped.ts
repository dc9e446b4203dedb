import { appendFileSync, createReadStream, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { formatFields, toJsonLines } from "../base/json.js";
import { writeWhole } from "../base/output.js";
import type { Skip } from "./format.js";

/** In a record's folder: a header, then every skipped place. It is outside the record's hash. */
export const SKIPPED_FILE = "skipped.jsonl";
const HEADER: z.infer<typeof SkippedHeader> = { format: "receipt-bench/skipped", version: 1 };
export const SkippedHeader = z.object(formatFields("skipped"));

const KEPT_IN_MEMORY = 100;
const BATCH = 10_000;

/** Counts what an import skips. A long list goes to disk, so that memory stays level. */
export class SkipList {
  readonly counts = { row: 0, file: 0 };
  readonly first: Skip[] = [];
  private pending: unknown[] = [HEADER];
  private folder: string | undefined;

  readonly add = (skip: Skip): void => {
    this.counts[skip.what]++;
    if (this.first.length < KEPT_IN_MEMORY) this.first.push(skip);
    if (this.pending.push(skip) >= BATCH) this.flush();
  };

  get total(): number {
    return this.counts.row + this.counts.file;
  }

  /** Writes the list into a record's folder, and gives its path. */
  async save(record: string): Promise<string | undefined> {
    if (this.total === 0) return undefined;
    const path = join(record, SKIPPED_FILE);
    await writeWhole(path, this.folder ? createReadStream(this.flush()) : toJsonLines(this.pending));
    return path;
  }

  discard(): void {
    if (this.folder) rmSync(this.folder, { recursive: true, force: true });
  }

  private flush(): string {
    const path = join((this.folder ??= mkdtempSync(join(tmpdir(), "receipt-bench-"))), SKIPPED_FILE);
    appendFileSync(path, toJsonLines(this.pending));
    this.pending = [];
    return path;
  }
}
