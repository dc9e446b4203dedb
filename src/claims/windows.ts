import { groupBy } from "../io/collections.js";
import { compareText } from "../io/text.js";
import { DAY, formatTime, microsOf, type RecordReader, type Turn } from "../record/index.js";

export interface Moment {
  agent: string;
  time: string;
}

/** One agent's claims of one day, and the turns that their windows are cut from. */
export interface Day<One> {
  turns: Turn[];
  /** The place of the first turn, in a series that runs through all days and holds each turn once. */
  first: number;
  /** Oldest first. A claim's window is `turns.slice(from, to)`. */
  claims: { claim: One; from: number; to: number }[];
}

/** How many of the rows, which are oldest first, come before `time`. */
export function countBefore(rows: readonly { time: string }[], time: string): number {
  let [low, high] = [0, rows.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((rows[middle]?.time ?? time) < time) low = middle + 1;
    else high = middle;
  }
  return low;
}

export const dayBefore = (time: string): string => formatTime(microsOf(time) - DAY);

/** By agent and then by time, in which order a checker is sent only the turns that are new to it. */
export function inAskingOrder<One extends Moment>(claims: readonly One[]): One[] {
  return claims.toSorted((a, b) => compareText(a.agent, b.agent) || compareText(a.time, b.time));
}

/** The windows of many claims. Each turn is read once, however many claims it comes before. */
export async function* daysOf<One extends Moment>(
  record: RecordReader,
  claims: readonly One[],
): AsyncGenerator<Day<One>> {
  let read = 0;
  for (const [agent, own] of groupBy(inAskingOrder(claims), (claim) => claim.agent)) {
    let turns: Turn[] = [];
    let readUntil = "";
    for (const day of groupBy(own, ({ time }) => time.slice(0, 10)).values()) {
      const [start, before] = [dayBefore(day[0]?.time ?? ""), day.at(-1)?.time ?? ""];
      turns = turns.slice(countBefore(turns, start));
      const first = read - turns.length;
      for await (const turn of record.turns({ agent, from: start > readUntil ? start : readUntil, before }))
        turns.push(turn);
      [read, readUntil] = [first + turns.length, before];
      const placed = day.map((claim) => ({
        claim,
        from: countBefore(turns, dayBefore(claim.time)),
        to: countBefore(turns, claim.time),
      }));
      yield { turns, first, claims: placed };
    }
  }
}
