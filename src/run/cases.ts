import pLimit from "p-limit";
import { parseAs } from "../io/json.js";
import { Claim, type RecordReader, type Turn } from "../record/index.js";
import { DAY, formatTime, microsOf } from "../record/time.js";
import type { Cases } from "./asker.js";
import { encodeTurn } from "./process/protocol.js";

export interface LooseCase {
  claim: Claim;
  turns: Turn[];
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
    encodedWindow: async ({ id }) => (windows.get(id) ?? []).map(encode),
    turns: () => new Map(cases.flatMap(({ turns }) => turns.map((turn) => [turn.id, turn]))).values(),
  };
}

interface HeldWindow {
  agent: string;
  time: string;
  turns: { time: string; json: Buffer }[];
}

/** Cases on a record. The last window is held, so an agent's next claim reads only the turns since then. */
export function casesOf(claims: readonly Claim[], record: RecordReader): Cases {
  const inOrder = pLimit(1);
  let held: HeldWindow | undefined;
  const slide = async ({ agent, time }: Claim, limit: number): Promise<Buffer[] | undefined> => {
    const from = formatTime(microsOf(parseAs(Claim.shape.time, time, "the claim's time")) - DAY);
    const last = held?.agent === agent && from <= held.time && held.time <= time ? held : undefined;
    const turns = last?.turns.filter((turn) => turn.time >= from) ?? [];
    let size = turns.reduce((bytes, { json }) => bytes + json.length, 0);
    held = undefined;
    for await (const turn of record.turns({ agent, from: last?.time ?? from, before: time })) {
      const json = encodeTurn(turn);
      if ((size += json.length) > limit) return undefined;
      turns.push({ time: turn.time, json });
    }
    held = { agent, time, turns };
    return turns.map(({ json }) => json);
  };
  return { claims, encodedWindow: (claim, limit) => inOrder(slide, claim, limit), turns: () => record.turns() };
}
