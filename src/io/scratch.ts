import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { abandonedIn } from "./output.js";
import { withTemporary } from "./temporary.js";

/** Makes a private temporary folder, after clearing any for the same purpose that a killed process left. */
export function makeScratch(purpose: string): string {
  const prefix = `receipt-bench-${purpose}-`;
  for (const path of abandonedIn(tmpdir(), prefix)) {
    try {
      rmSync(path, { recursive: true, force: true });
    } catch {
      // Another user's folder cannot be removed, and need not be.
    }
  }
  return mkdtempSync(join(tmpdir(), `${prefix}${process.pid}-`));
}

/** Lends `work` such a folder, and removes it afterwards. */
export async function withScratch<T>(work: (folder: string) => Promise<T>): Promise<T> {
  return withTemporary(makeScratch("scratch"), work);
}
