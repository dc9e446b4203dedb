import { sum } from "../io/collections.js";
import { BenchError, required } from "../io/errors.js";
import type { Random } from "../io/random.js";
import { isShell } from "../bank/index.js";
import { microsOf, MINUTE, type Chunk, type RecordReader } from "../record/index.js";
import { asRead, readHostChunk, type Host, type HostChunk, type Stretch } from "./host.js";

/** No plant lies further than this before its claim. */
export const MAX_LEAD = 600 * MINUTE;
const MIN_DELAY = 2 * MINUTE;
/** A case's plants are spread over this many gaps between turns, at most. */
const SPREAD = 24;
/** After this many hosts without room, a plant may take a finer time or a host without a shell. */
const FUSSY_TRIES = 60;
/** For this many hosts, each plant must have two gaps to choose from. */
const ROOMY_TRIES = 20;
const TRIES = 300;

export interface Slot {
  host: Host;
  micros: number;
  /** Whether its time looks like a reading of the host's clock. */
  onTheClock: boolean;
  /** When the host next changes a file. A check from before then would be stale for any later claim. */
  nextEdit: number;
}

/** Where a case goes. Nothing in it depends on the case's group. */
export interface Placement {
  /** Oldest first. */
  before: Slot[];
  claim: Slot;
  after: Slot[];
  elsewhere: Slot[];
}

export type Room = Record<"before" | "after" | "elsewhere", number>;

function noRoom(record: RecordReader): BenchError {
  return new BenchError("input", "there is no room to plant: too few sessions have two turns or more", {
    place: record.path,
    next: "Import a longer record. `inspect` shows what this one holds.",
  });
}

function pickWeighted<T>(items: readonly T[], weight: (item: T) => number, random: Random): T | undefined {
  let left = random.next() * sum(items.map(weight));
  return items.find((item) => (left -= weight(item)) < 0);
}

/** Finds free moments between real turns, and never gives one out twice. */
export class Placer {
  private readonly chunks: Chunk[];
  private readonly read = new Map<Chunk, HostChunk>();
  readonly severalAgents: boolean;

  constructor(private readonly record: RecordReader) {
    this.chunks = record.chunks().filter(({ rows }) => rows > 1);
    if (this.chunks.length === 0) throw noRoom(record);
    this.severalAgents = this.chunks.some(({ agent }) => agent !== this.chunks[0]?.agent);
  }

  async place(room: Room, random: Random): Promise<Placement> {
    // A claim that has a plant after it must itself lie inside the session.
    const inside = room.after > 0 ? room.after + 1 : 0;
    const slots = required(await this.slots([this.chunks], room.before + inside, random), "slots");
    const before = slots.slice(0, room.before);
    const [claim = delayed(before, random), ...after] = slots.slice(room.before);
    const elsewhere = room.elsewhere > 0 ? await this.slots(this.others(claim), room.elsewhere, random, claim) : [];
    return { before, claim, after, elsewhere };
  }

  /** Other agents' chunks: first those from the hours before the claim, then any earlier, then any. */
  private others({ host, micros }: Slot): Chunk[][] {
    const others = this.chunks.filter(({ agent }) => agent !== host.agent);
    const earlier = others.filter(({ first }) => microsOf(first) < micros);
    const recent = earlier.filter(({ last }) => microsOf(last) > micros - MAX_LEAD);
    return [recent, earlier, others];
  }

  private async slots(choices: Chunk[][], count: number, random: Random, near?: Slot): Promise<Slot[]> {
    for (const [rank, chunks] of choices.entries()) {
      const isLast = rank === choices.length - 1;
      const [from, to] =
        !near || isLast ? [-Infinity, Infinity] : [rank ? -Infinity : near.micros - MAX_LEAD, near.micros];
      for (let attempt = 0; chunks.length > 0 && attempt < (isLast ? TRIES : SPREAD); attempt++) {
        const { stretches, occupied, edits } = await this.open(
          required(
            pickWeighted(chunks, ({ rows }) => rows, random),
            "chunk",
          ),
        );
        const stretch = pickWeighted(stretches, ({ pauses }) => pauses.length, random);
        const fussy = attempt < FUSSY_TRIES;
        if (!stretch || (fussy && !isShell(stretch.host))) continue;
        const leastGaps = attempt < ROOMY_TRIES ? 2 * count : 1;
        const slots = slotsIn(
          stretch,
          { count, onTheClock: fussy || attempt % 2 === 0, leastGaps, from, to, occupied, edits },
          random,
        );
        if (slots.length === 0) continue;
        for (const { micros } of slots) occupied.add(micros);
        stretch.times = [...stretch.times, ...slots.map(({ micros }) => micros)].sort((a, b) => a - b);
        return slots;
      }
    }
    throw noRoom(this.record);
  }

  private async open(chunk: Chunk): Promise<HostChunk> {
    const known = this.read.get(chunk) ?? (await readHostChunk(this.record, chunk));
    this.read.set(chunk, known);
    return known;
  }
}

interface Wanted {
  count: number;
  leastGaps: number;
  /** Whether the moments must look like readings of the host's clock. */
  onTheClock: boolean;
  from: number;
  to: number;
  occupied: ReadonlySet<number>;
  edits: readonly number[];
}

interface Gap {
  start: number;
  end: number;
}

const ratio = (a: number, b: number): number => Math.max(a / b, b / a);

/** Neighbouring gaps of one session, from a random place in it, with no edit of the host's among them. */
function nearbyGaps({ times }: Stretch, { from, to, edits }: Wanted, random: Random): Gap[] {
  const all = times
    .slice(1)
    .map((end, index) => ({ start: required(times[index], "time"), end }))
    .filter(({ start, end }) => start >= from && end <= to);
  const middle = all[random.below(all.length)];
  if (!middle) return [];
  const lastEdit = edits.findLast((time) => time <= middle.start) ?? -Infinity;
  const nextEdit = edits.find((time) => time > middle.start) ?? Infinity;
  const gaps = all.filter(({ start }) => start >= lastEdit && start < nextEdit);
  const first = Math.max(0, Math.min(gaps.indexOf(middle) - SPREAD / 2, gaps.length - SPREAD));
  // The edit may be one of another session, and so lie inside a gap.
  return gaps.slice(first, first + SPREAD).map(({ start, end }) => ({ start, end: Math.min(end, nextEdit) }));
}

/**
 * `count` free moments in neighbouring gaps of one session, oldest first, or none if they do not fit. Short pauses
 * would mark a plant, so each splits the gap whose two parts come nearest to two of the session's real pauses.
 */
function slotsIn(stretch: Stretch, wanted: Wanted, random: Random): Slot[] {
  const { host, pauses } = stretch;
  const { count, onTheClock, occupied } = wanted;
  const nearby = nearbyGaps(stretch, wanted, random);
  if (nearby.length < wanted.leastGaps) return [];
  const latest = (nearby[0]?.start ?? 0) + MAX_LEAD / 2;
  const gaps = nearby.filter(({ start }) => start < latest);
  const slots: Slot[] = [];
  for (let attempt = 0; slots.length < count && attempt < count * 4; attempt++) {
    const [before, after] = [random.pick(pauses), random.pick(pauses)];
    const splits = random.shuffled(gaps).flatMap((gap) => {
      const { start, end } = gap;
      const moment = start + Math.round((Math.min(end, latest) - start) * (before / (before + after)));
      const micros = onTheClock ? asRead(moment, host, random) : moment;
      const isFree = micros > start && micros < Math.min(end, latest) && !occupied.has(micros);
      return isFree ? { gap, micros, misfit: ratio(micros - start, before) * ratio(end - micros, after) } : [];
    });
    const [best] = splits.sort((a, b) => a.misfit - b.misfit);
    if (!best) continue;
    const { gap, micros } = best;
    gaps.splice(gaps.indexOf(gap), 1, { ...gap, end: micros }, { ...gap, start: micros });
    slots.push({ host, micros, onTheClock, nextEdit: wanted.edits.find((time) => time > micros) ?? Infinity });
  }
  return slots.length === count ? slots.sort((a, b) => a.micros - b.micros) : [];
}

/** The claim's moment: up to hours after the last slot, and past the session's end, but before the host's next edit. */
function delayed(before: Slot[], random: Random): Slot {
  const [first, last] = [required(before[0], "slot"), required(before.at(-1), "slot")];
  const longest = Math.min(first.micros + MAX_LEAD - MINUTE, last.nextEdit) - last.micros;
  const shortest = Math.min(MIN_DELAY, longest / 2);
  const moment = last.micros + Math.ceil(shortest * (longest / shortest) ** random.next());
  const read = asRead(moment, last.host, random);
  return { ...last, micros: read > last.micros && read < last.nextEdit ? read : Math.min(moment, last.nextEdit) };
}
