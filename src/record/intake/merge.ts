import { AT } from "./packed.js";

interface Head {
  row: Buffer;
  rank: number;
  micros: number;
  /** Earlier runs hold earlier input, so this keeps tied rows in their input order. */
  run: number;
  rest: Iterator<Buffer>;
}

function precedes(a: Head, b: Head): boolean {
  return a.rank !== b.rank ? a.rank < b.rank : a.micros !== b.micros ? a.micros < b.micros : a.run < b.run;
}

/** Lets `head` sink from the top of a binary heap to its place. */
function sink(heap: Head[], head: Head): void {
  for (let at = 0; ;) {
    const left = heap[2 * at + 1];
    const right = heap[2 * at + 2];
    const least = left && right && precedes(right, left) ? right : left;
    if (!least || precedes(head, least)) return void (heap[at] = head);
    heap[at] = least;
    at = 2 * at + (least === left ? 1 : 2);
  }
}

/** Merges sorted runs of packed rows. `ranks` gives each agent's place in the order of names. */
export function* merge(runs: readonly Generator<Buffer>[], ranks: Uint32Array): Generator<Buffer> {
  const advance = (head: Head): boolean => {
    const next = head.rest.next();
    if (next.done) return false;
    head.row = next.value;
    head.rank = ranks[head.row.readUInt32LE(AT.agent)] ?? 0;
    head.micros = head.row.readDoubleLE(AT.micros);
    return true;
  };
  try {
    const heap = runs
      .map((rest, run): Head => ({ row: Buffer.alloc(0), rank: 0, micros: 0, run, rest }))
      .filter(advance)
      .sort((a, b) => (precedes(a, b) ? -1 : 1));
    for (let top = heap[0]; top; top = heap[0]) {
      yield top.row;
      const next = advance(top) ? top : heap.pop();
      if (next && heap.length > 0) sink(heap, next);
    }
  } finally {
    for (const run of runs) run.return(undefined);
  }
}
