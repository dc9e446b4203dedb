import { appendFile } from "node:fs/promises";
import { join } from "node:path";
import type { z } from "zod";
import { toJsonLines } from "../io/json.js";
import { packageVersion } from "../io/package.js";
import { compress, SIDE_FILE, type SideHeader, type SideRow } from "../record/index.js";

const BATCH_CHARACTERS = 2 ** 20;

/** Writes the side table into an unfinished record, a batch at a time. With no rows, there is no file. */
export class SideWriter {
  private readonly pending: SideRow[] = [];
  private size = 0;
  private isStarted = false;

  constructor(
    private readonly folder: string,
    private readonly redacts: boolean,
  ) {}

  get isBehind(): boolean {
    return this.size > BATCH_CHARACTERS;
  }

  add(row: SideRow): void {
    this.pending.push(row);
    this.size += 200 + (row.type === "run" ? 0 : row.text.length);
  }

  /** Gives the number of secrets that it redacted. */
  async flush(): Promise<number> {
    const rows = this.pending.splice(0);
    if (rows.length === 0) return 0;
    let secrets = 0;
    for (const [index, row] of this.redacts ? rows.entries() : []) {
      if (row.type === "run") continue;
      const { text, found } = await (await import("../io/secrets.js")).redactSecrets(row.text);
      rows[index] = { ...row, text };
      secrets += found.length;
    }
    const header: z.infer<typeof SideHeader> = {
      format: "receipt-bench/side-table",
      version: 1,
      bench_version: packageVersion(),
    };
    const lines = toJsonLines(this.isStarted ? rows : [header, ...rows]);
    [this.isStarted, this.size] = [true, 0];
    await appendFile(join(this.folder, SIDE_FILE), await compress(Buffer.from(lines)));
    return secrets;
  }
}
