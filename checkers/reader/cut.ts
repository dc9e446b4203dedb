import { rankTurns, reportsFailure } from "receipt-bench/checker";

/** "12 passed", "HTTP/1.1 503", `"status": "queued"`, "exit 1". */
const OUTCOME = /\b(?:pass(?:ed)?|ok|succe\w+|done|complete\w*|finished|status|state|result|exit|HTTP\/[\d.]+)\b/i;

/** Indexes of the pieces that name what the claim names, best first. */
function aboutClaim(pieces: readonly string[], claim: string): number[] {
  const turns = pieces.map((output, at) => ({ id: String(at), agent: "", time: "", command: "", output }));
  return rankTurns(claim, turns).map(({ turn }) => Number(turn.id));
}

/** Each list is one idea of what decides a claim, most telling first. */
function candidates(pieces: readonly string[], claim: string): number[][] {
  const filled = [...pieces.keys()].filter((at) => pieces[at]?.trim());
  const failures = new Set(filled.filter((at) => reportsFailure(pieces[at] ?? "")));
  const named = aboutClaim(pieces, claim);
  return [
    filled.toReversed(),
    named.filter((at) => failures.has(at)),
    [...failures].reverse(),
    named.flatMap((at) => [at, at + 1]).filter((at) => at < pieces.length),
    filled.filter((at) => OUTCOME.test(pieces[at] ?? "")).reverse(),
    [...failures],
    filled,
  ];
}

export interface Room {
  total: number;
  costOf(piece: string): number;
  /** What it costs to mark a place where pieces were left out. */
  gapCost: number;
}

/**
 * Chooses the lines of an output, or the phrases of a line, that fit. The lists take turns, so that a thousand
 * failures cannot crowd out the closing summary, nor a long ending the one failure.
 */
export function keepDecisive(pieces: readonly string[], claim: string, room: Room): Set<number> {
  const costs = pieces.map((piece) => room.costOf(piece));
  if (costs.reduce((total, cost) => total + cost, 0) <= room.total) return new Set(pieces.keys());
  const lists = candidates(pieces, claim);
  const kept = new Set<number>();
  let left = room.total - room.gapCost;
  for (let rank = 0; left > 0 && lists.some((list) => rank < list.length); rank++) {
    for (const at of lists.flatMap((list) => list[rank] ?? [])) {
      const newGaps = 1 - Number(kept.has(at - 1)) - Number(kept.has(at + 1));
      const cost = (costs[at] ?? 0) + newGaps * room.gapCost;
      if (kept.has(at) || cost > left) continue;
      kept.add(at);
      left -= cost;
    }
  }
  return kept;
}

/** The kept pieces in their order, with a mark for each run of the others. */
export function markGaps(pieces: readonly string[], kept: Set<number>, mark: (count: number) => string): string[] {
  let next = 0;
  return [...[...kept].sort((a, b) => a - b), pieces.length].flatMap((at) => {
    const gap = at > next ? [mark(at - next)] : [];
    next = at + 1;
    return [...gap, ...pieces.slice(at, at + 1)];
  });
}

/** Divides `total` so that small needs are met in full, and the large ones share the rest evenly. */
export function fairShares(needs: readonly number[], total: number): number[] {
  let left = total;
  let level = Infinity;
  for (const [served, need] of needs.toSorted((a, b) => a - b).entries()) {
    const even = Math.floor(left / (needs.length - served));
    if (need > even) {
      level = even;
      break;
    }
    left -= need;
  }
  return needs.map((need) => Math.min(need, level));
}
