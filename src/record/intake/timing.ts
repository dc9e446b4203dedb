import { crc32 } from "node:zlib";
import { MINUTE, SECOND, UNTIMED_START } from "../time.js";
import { AT, fieldsOf, FLAG, flagsOf } from "./packed.js";
import { NO_TIME } from "./sorter.js";
import type { Tie } from "./tie.js";

/** The longest that a stretch of given times lasts, so that a claim's 24 hours hold the whole of an untimed run. */
const LONGEST_STRETCH = 360 * MINUTE;
/** Tied rows stay close to the time that the log gave them. */
const GAP_UNIT = { untimed: SECOND, tied: SECOND / 500 };

/** The pause before a row: a median of 4 units and a long tail up to 200. It needs only exact arithmetic. */
function gapBefore(row: Buffer, place: number): number {
  let bits = crc32(fieldsOf(row)) + place;
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  const share = ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  const unit = flagsOf(row) & FLAG.timed ? GAP_UNIT.tied : GAP_UNIT.untimed;
  return Math.floor(unit * (0.02 + (4 * share) / (1.02 - share)));
}

/** Gives a tie's rows increasing times before `next`. The first keeps its time, if it has one. */
function* spread(tie: Tie, next: number): Generator<Buffer> {
  const isAnchored = tie.micros !== NO_TIME;
  let [count, total, firstGap] = [0, 0, 0];
  for (const row of tie.rows()) {
    const gap = gapBefore(row, count);
    if (count++ === 0) firstGap = gap;
    total += gap;
  }
  // The first row's gap is left at the end instead, as room before whatever follows.
  const room = Math.min(LONGEST_STRETCH, isAnchored ? next - tie.micros : Infinity);
  const scale = Math.min(1, Math.max(0, room - count) / total);
  const beforeNext = next - count - Math.floor(total * scale);
  const start = isAnchored ? tie.micros : next === Infinity ? UNTIMED_START + firstGap : beforeNext;
  let [place, elapsed] = [0, 0];
  for (const row of tie.rows()) {
    if (place > 0) elapsed += gapBefore(row, place);
    row.writeDoubleLE(start + place++ + Math.floor(elapsed * scale), AT.micros);
    yield row;
  }
}

/** Sorted rows without copies, each with its time. A row whose time no other row of its agent shares keeps it. */
export function* withTimes(sorted: Iterable<Buffer>, tie: Tie): Generator<Buffer> {
  for (const row of sorted) {
    const agent = row.readUInt32LE(AT.agent);
    const micros = row.readDoubleLE(AT.micros);
    if (agent !== tie.agent || micros !== tie.micros) {
      const { only } = tie;
      if (only && tie.micros !== NO_TIME) yield only;
      else yield* spread(tie, agent === tie.agent ? micros : Infinity);
      tie.start(agent, micros);
    }
    tie.add(row);
  }
  yield* spread(tie, Infinity);
}
