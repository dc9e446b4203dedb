/** How many calls, lines or commands the reader of a growing log remembers. */
const REMEMBERED = 200;

/** Forgets all but the entries that were added last. */
export function keepNewest<Key>(memory: { size: number; keys(): Iterable<Key>; delete(key: Key): unknown }): void {
  for (const key of memory.keys()) {
    if (memory.size <= REMEMBERED) return;
    memory.delete(key);
  }
}
