import { gzipSync } from "node:zlib";
import type { RecordReader, Turn } from "../record/index.js";
import { pageTurn, quotedLines } from "../report/index.js";
import type { PackedTurns, Places } from "../report/browser/index.js";
import { daysOf, type Day, type Moment } from "./windows.js";

/** How many characters of commands and outputs a page holds, before they are compressed. */
export const PAGE_ROOM = 100_000_000;
const BLOCK = 250_000;

export interface Wanted extends Moment {
  id: string;
  evidence?: { turn: string; line?: string };
}

export interface PackedWindow {
  places: Places;
  cited?: { turn: string; lines: number[] };
}

const sizeOf = ({ command, output }: Turn): number => command.length + output.length + 100;

/** For each turn, how many others lie between it and the next claim. A cited turn counts as nearer than any. */
function distances({ turns, claims }: Day<Wanted>): number[] {
  const cited = new Set(claims.map(({ claim }) => claim.evidence?.turn));
  let next = 0;
  return turns.map(({ id }, at) => {
    while ((claims[next]?.to ?? Infinity) <= at) next++;
    return cited.has(id) ? 0 : (claims[next]?.to ?? turns.length) - at;
  });
}

/** The greatest distance from a claim up to which all turns fit. */
async function reachWithin(room: number, record: RecordReader, wanted: readonly Wanted[]): Promise<number> {
  const sizes = new Map<number, number>();
  for await (const day of daysOf(record, wanted)) {
    const far = distances(day);
    day.turns.forEach((turn, at) => sizes.set(far[at] ?? 0, (sizes.get(far[at] ?? 0) ?? 0) + sizeOf(turn)));
  }
  for (const [distance, size] of [...sizes].sort(([a], [b]) => a - b)) {
    if ((room -= size) < 0) return Math.max(0, distance - 1);
  }
  return Infinity;
}

function blockOf(placed: [number, Turn][]): PackedTurns["blocks"][number] {
  const sorted = placed.sort(([a], [b]) => a - b).map(([place, turn]) => [place, pageTurn(turn)] as const);
  const data = gzipSync(JSON.stringify(sorted), { level: 3 }).toString("base64");
  return { from: sorted[0]?.[0] ?? 0, to: (sorted.at(-1)?.[0] ?? 0) + 1, data };
}

function windowsIn({ turns, first, claims }: Day<Wanted>): [string, PackedWindow][] {
  const byId = new Map(turns.map((turn) => [turn.id, turn]));
  const marked = new Map<string, number[]>();
  return claims.map(({ claim: { id, evidence }, from, to }) => {
    const places: Places = [first + from, first + to];
    const turn = evidence && byId.get(evidence.turn);
    if (!turn) return [id, { places }];
    const key = `${turn.id} ${evidence.line}`;
    const lines = marked.get(key) ?? quotedLines(evidence.line, turn);
    marked.set(key, lines);
    return [id, { places, cited: { turn: turn.id, lines } }];
  });
}

/** The claims' windows for a page, by claim id. Where room is short, the turns furthest from any claim are left out. */
export async function packWindows(
  record: RecordReader,
  wanted: readonly Wanted[],
  room = PAGE_ROOM,
): Promise<{ turns: PackedTurns; windows: Map<string, PackedWindow> }> {
  const reach = await reachWithin(room, record, wanted);
  const blocks: PackedTurns["blocks"] = [];
  const windows = new Map<string, PackedWindow>();
  const packed = new Set<number>();
  let block: [number, Turn][] = [];
  let filled = 0;
  for await (const day of daysOf(record, wanted)) {
    for (const [id, window] of windowsIn(day)) windows.set(id, window);
    const far = distances(day);
    for (const [at, turn] of day.turns.entries()) {
      if (packed.has(day.first + at) || (far[at] ?? 0) > reach || sizeOf(turn) > room) continue;
      packed.add(day.first + at);
      block.push([day.first + at, turn]);
      room -= sizeOf(turn);
      if ((filled += sizeOf(turn)) < BLOCK) continue;
      blocks.push(blockOf(block));
      [block, filled] = [[], 0];
    }
  }
  return { turns: { blocks: block.length > 0 ? [...blocks, blockOf(block)] : blocks }, windows };
}
