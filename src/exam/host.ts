import { countBy, groupBy } from "../io/collections.js";
import { required } from "../io/errors.js";
import type { Random } from "../io/random.js";
import { isShell, mayEdit } from "../bank/index.js";
import { formatTime, microsOf, MINUTE, SECOND, type Chunk, type RecordReader, type Turn } from "../record/index.js";

/** The fields that a plant copies from the real turns around it. */
export interface Host {
  agent: string;
  session: string | undefined;
  tool: string | undefined;
  /** Some logs give an exit code for every command, some only for those that failed, and some never. */
  exitCodes: "always" | "unless_zero" | "never";
  /** A second, or a minute for a clock that shows no seconds. */
  tick: number;
  /** How far past a whole tick each real turn lies. */
  fractions: number[];
}

/** One real session within one chunk. */
export interface Stretch {
  host: Host;
  /** When its turns happened, in microseconds, oldest first. Slots join them as they are given out. */
  times: number[];
  /** The time from each real turn to the next. */
  pauses: number[];
}

export interface HostChunk {
  stretches: Stretch[];
  /** The time of every real row, message or turn. */
  occupied: Set<number>;
  /** When the agent may have changed a file, in any session, oldest first. The next chunk, being unread, counts too. */
  edits: number[];
}

type Glimpse = Pick<Turn, "agent" | "session" | "tool" | "exit_code"> & { micros: number; edits: boolean };

function commonestTool(turns: Glimpse[]): string | undefined {
  const counts = [...countBy(turns, ({ tool }) => tool)].sort((a, b) => b[1] - a[1]).map(([tool]) => tool);
  return counts.find((tool) => tool !== undefined && isShell({ tool })) ?? counts[0];
}

/** Import spreads tied rows over finer times, so a third of the rows on whole minutes show such a clock. */
function tickOf(times: number[]): number {
  return times.filter((time) => time % MINUTE === 0).length * 3 > times.length ? MINUTE : SECOND;
}

/**
 * A moment as the host's clock would have read it. What follows the last whole tick is near that of a real turn, and
 * as precise: nothing for whole seconds, and a sliver where import spread tied rows.
 */
export function asRead(moment: number, { tick, fractions }: Host, random: Random): number {
  const model = random.pick(fractions);
  const step = [SECOND, 1000].find((unit) => model % unit === 0) ?? 1;
  const wobble = (random.next() - 0.5) * 0.4 * Math.min(model, tick - model);
  return Math.floor(moment / tick) * tick + Math.round((model + wobble) / step) * step;
}

function hostOf(turns: Glimpse[], tick: number): Host {
  const { agent, session } = required(turns[0], "turn");
  const tool = commonestTool(turns);
  const codes = turns.filter((turn) => turn.tool === tool).map(({ exit_code }) => exit_code);
  const everyHasOne = codes.every((code) => code !== undefined);
  const exitCodes = everyHasOne || codes.includes(0) ? "always" : codes.some(Boolean) ? "unless_zero" : "never";
  return {
    agent,
    session,
    tool,
    exitCodes,
    tick,
    fractions: turns.map(({ micros }) => ((micros % tick) + tick) % tick),
  };
}

function stretchOf(session: Glimpse[], tick: number): Stretch {
  const times = session.map(({ micros }) => micros);
  const pauses = times.slice(1).map((time, index) => time - required(times[index], "time"));
  return { host: hostOf(session, tick), times, pauses };
}

/** Reads a chunk's sessions, keeping their times and habits but none of their text. */
export async function readHostChunk(record: RecordReader, { agent, first, last }: Chunk): Promise<HostChunk> {
  const span = { agent, from: first, before: formatTime(microsOf(last) + 1) };
  const turns: Glimpse[] = [];
  for await (const { session, tool, command, exit_code, time } of record.turns(span)) {
    turns.push({ agent, session, tool, exit_code, micros: microsOf(time), edits: mayEdit({ tool, command }) });
  }
  const times = turns.map(({ micros }) => micros);
  const occupied = new Set(times);
  for await (const { time } of record.messages(span)) occupied.add(microsOf(time));
  const tick = tickOf(times);
  const stretches = [...groupBy(turns, ({ session }) => session).values()]
    .filter((session) => session.length > 1)
    .map((session) => stretchOf(session, tick));
  const next = record.chunks().find((chunk) => chunk.agent === agent && chunk.first > last);
  const edits = turns.filter((turn) => turn.edits).map(({ micros }) => micros);
  return { stretches, occupied, edits: next ? [...edits, microsOf(next.first)] : edits };
}
