import { hash } from "node:crypto";
import type { Draft, SideRow } from "../record/index.js";

export interface SeenState {
  repeats: number;
  keys: Set<string>;
  fallbacks: Map<string, Draft>;
  sideFallbacks: Map<string, SideRow>;
}

/** What one import has read so far, so that a file, a run or a call that the logs repeat comes in once. */
export class Seen {
  /** Rows left out because they came in already. */
  repeats = 0;
  private readonly keys = new Set<string>();
  private readonly fallbacks = new Map<string, Draft>();
  private readonly sideFallbacks = new Map<string, SideRow>();

  get state(): SeenState {
    return { repeats: this.repeats, keys: this.keys, fallbacks: this.fallbacks, sideFallbacks: this.sideFallbacks };
  }

  /** Whether a file that was read alone has a key in common with what came before. If so, it must be read again. */
  overlaps({ keys, fallbacks }: SeenState): boolean {
    return [...keys, ...fallbacks.keys()].some((digest) => this.keys.has(digest) || this.fallbacks.has(digest));
  }

  /** Takes in what a file that was read alone has seen. */
  absorb({ repeats, keys, fallbacks, sideFallbacks }: SeenState): void {
    this.repeats += repeats;
    for (const digest of keys) this.keys.add(digest);
    for (const [digest, draft] of fallbacks) this.fallbacks.set(digest, draft);
    for (const [digest, row] of sideFallbacks) this.sideFallbacks.set(digest, row);
  }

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
    const held = this.fallbacks.get(digest);
    if (held || this.keys.has(digest)) this.repeats++;
    if (!this.keys.has(digest) && (!held || progressOf(draft) > progressOf(held))) this.fallbacks.set(digest, draft);
  }

  /** Whether this key is met for the first time. */
  isNew(key: unknown[]): boolean {
    return this.keys.size < this.keys.add(digestOf(key)).size;
  }

  /** Holds a second-hand row of the side table, until a file gives its key first-hand. */
  holdSideRow(key: unknown[], row: SideRow): void {
    this.sideFallbacks.set(digestOf(key), row);
  }

  /** The held rows that nothing replaced. */
  release(onSideRow?: (row: SideRow) => void): Draft[] {
    for (const [digest, row] of this.sideFallbacks) if (!this.keys.has(digest)) onSideRow?.(row);
    return [...this.fallbacks.values()];
  }
}

/** How far a call had got when its log was copied. */
function progressOf(draft: Draft): number {
  if (draft.type !== "turn" || draft.status === "unanswered") return -1;
  return draft.status === "background" ? draft.output.length : Infinity;
}

function digestOf(key: unknown[]): string {
  return hash("sha256", JSON.stringify(key), "buffer").toString("latin1", 0, 16);
}
