import { sha256 } from "../base/hash.js";
import type { Draft } from "../record/rows.js";

/** What one import has read so far, so that a file, a run or a call that the logs repeat comes in once. */
export class Seen {
  /** Rows left out because they came in already. */
  repeats = 0;
  private readonly keys = new Set<string>();
  private readonly fallbacks = new Map<string, Draft>();

  /** The rows, unless this key has been admitted before. */
  admit(key: unknown[], drafts: Draft[]): Draft[] {
    const digest = digestOf(key);
    if (this.keys.has(digest)) {
      this.repeats += drafts.length;
      return [];
    }
    if (this.fallbacks.delete(digest)) this.repeats++;
    this.keys.add(digest);
    return drafts;
  }

  /** Holds a second-hand or unfinished row, which comes in only if no file has a better one. */
  hold(key: unknown[], draft: Draft): void {
    const digest = digestOf(key);
    if (this.keys.has(digest) || this.fallbacks.has(digest)) this.repeats++;
    else this.fallbacks.set(digest, draft);
  }

  /** The held rows that nothing replaced. */
  release(): Draft[] {
    return [...this.fallbacks.values()];
  }
}

function digestOf(key: unknown[]): string {
  return Buffer.from(sha256(JSON.stringify(key)), "hex").toString("latin1", 0, 16);
}
