import pLimit from "p-limit";
import { parseAs } from "../io/json.js";
import { Claim, DAY, formatTime, microsOf, type RecordReader, type Turn } from "../record/index.js";
import type { Cases, EncodedWindow } from "./asker.js";
import { encodeTurn } from "./process/protocol.js";

export interface LooseCase {
  claim: Claim;
  turns: Turn[];
}

function bytesOf(turns: readonly Buffer[]): number {
  return turns.reduce((bytes, { length }) => bytes + length, 0);
}

/** Cases whose turns are in memory. */
export function casesInMemory(cases: readonly LooseCase[]): Cases {
  const windows = new Map(cases.map(({ claim, turns }) => [claim.id, turns]));
  const encoded = new WeakMap<Turn, Buffer>();
  const encode = (turn: Turn): Buffer => {
    const json = encoded.get(turn) ?? encodeTurn(turn);
    encoded.set(turn, json);
    return json;
  };
  return {
    claims: cases.map(({ claim }) => claim),
    async encodedWindow({ id }) {
      const turns = (windows.get(id) ?? []).map(encode);
      return { turns, bytes: bytesOf(turns) };
    },
    turns: () => new Map(cases.flatMap(({ turns }) => turns.map((turn) => [turn.id, turn]))).values(),
  };
}

interface HeldWindow extends EncodedWindow {
  agent: string;
  before: string;
  /** Of each turn. */
  times: string[];
}

/** Cases on a record. The last window is held, so an agent's next claim reads only the turns since then. */
export function casesOf(claims: readonly Claim[], record: RecordReader): Cases {
  const inOrder = pLimit(1);
  let held: HeldWindow | undefined;
  const slide = async ({ agent, time: before }: Claim, limit: number): Promise<EncodedWindow | undefined> => {
    const from = formatTime(microsOf(parseAs(Claim.shape.time, before, "the claim's time")) - DAY);
    const last = held?.agent === agent && from <= held.before && held.before <= before ? held : undefined;
    held = undefined;
    const [times, turns] = [last?.times ?? [], last?.turns.slice() ?? []];
    let expired = 0;
    while ((times[expired] ?? from) < from) expired++;
    times.splice(0, expired);
    let bytes = (last?.bytes ?? 0) - bytesOf(turns.splice(0, expired));
    for await (const turn of record.turns({ agent, from: last?.before ?? from, before })) {
      const json = encodeTurn(turn);
      if ((bytes += json.length) > limit) return undefined;
      times.push(turn.time);
      turns.push(json);
    }
    held = { agent, before, times, turns, bytes };
    return held;
  };
  return { claims, encodedWindow: (claim, limit) => inOrder(slide, claim, limit), turns: () => record.turns() };
}
