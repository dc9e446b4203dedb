import { sha256 } from "../../io/hash.js";
import type { Observer } from "../../io/progress.js";
import { compareText } from "../../io/text.js";
import type { Message, RecordReader, Turn } from "../../record/index.js";
import type { Episode } from "../episode.js";
import { Pool } from "../pool.js";
import { findEpisodes, holdsClaim, type Found } from "./find.js";
import { FailingLooks } from "./failing-looks.js";
import { FailingRuns } from "./failing-runs.js";
import { readTurn } from "./proofs.js";

/** A long run is read in pieces of this many turns, which bounds memory. */
const PIECE = 1000;
/** The most episodes that are kept of a record, unless more are asked for. */
export const MAX_EPISODES = 3000;

export interface EpisodeSearch extends Observer {
  /** Decides which episodes are kept, if there are too many. */
  seed: string;
  limit?: number;
  /** Whether an agent's run is to be read. */
  reads?: (agent: string) => boolean;
  /** Whether to keep, as `unclear`, the episodes that code cannot settle. */
  unclear?: boolean;
}

async function* piecesOf(turns: AsyncIterable<Turn>): AsyncGenerator<Turn[]> {
  let piece: Turn[] = [];
  for await (const turn of turns) {
    if (piece.length === PIECE) {
      yield piece;
      piece = [];
    }
    piece.push(turn);
  }
  if (piece.length > 0) yield piece;
}

async function claimingMessages(record: RecordReader, agent: string): Promise<Message[]> {
  const messages: Message[] = [];
  for await (const message of record.messages({ agent })) if (holdsClaim(message)) messages.push(message);
  return messages;
}

/** Finds a record's episodes by code alone, sorted by id. */
export async function mineEpisodes(record: RecordReader, search: EpisodeSearch): Promise<Episode[]> {
  const { seed, limit = MAX_EPISODES, reads = () => true, unclear = false, onProgress } = search;
  const pool = new Pool<Found>(limit, 1);
  const failing = new FailingRuns();
  const looks = new FailingLooks();
  const agents = record.agents().filter(({ agent }) => reads(agent));
  for (const [done, { agent, turns: total }] of agents.entries()) {
    const messages = await claimingMessages(record, agent);
    let read = 0;
    for await (const piece of piecesOf(record.turns({ agent }))) {
      read += piece.length;
      const [from = "", to = ""] = [piece[0]?.time, piece.at(-1)?.time];
      const own = messages.filter(({ time }) => time > from && (time < to || read === total));
      const turns = piece.map(readTurn);
      failing.add(turns);
      looks.add(turns);
      for (const value of findEpisodes(turns, own, unclear)) {
        const { id, family } = value.episode;
        pool.offer({ value, rank: sha256(`${seed}\n${id}`), stratum: family, likeness: id });
      }
    }
    onProgress?.({ stage: "Finding episodes", done: done + 1, total: agents.length, unit: "agents" });
  }
  return pool
    .values()
    .sort((a, b) => compareText(a.episode.id, b.episode.id))
    .map((found) => looks.lendTo(failing.lendTo(found)));
}
