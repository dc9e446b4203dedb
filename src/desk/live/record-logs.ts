import { endsOfWork } from "../../claims/index.js";
import { compareText } from "../../io/text.js";
import { openRecord, type Turn } from "../../record/index.js";
import { MAX_FOLLOWED, SLICE_MS, type Logs } from "./logs.js";

/** A record never changes, so each agent's messages are read once. */
export async function recordLogs(path: string): Promise<Logs> {
  const record = await openRecord(path);
  const ends = new Map([...endsOfWork(record)].sort(([, a], [, b]) => compareText(b, a)));
  const idle = record.agents().flatMap(({ agent }) => (ends.has(agent) ? [] : agent));
  const unread = [...ends.keys(), ...idle].slice(0, MAX_FOLLOWED).reverse();
  return {
    record: record.path,
    ends: () => ends,
    async turns(span) {
      const turns: Turn[] = [];
      for await (const turn of record.turns(span)) turns.push(turn);
      return turns;
    },
    sourceOf: async (turn) => (await record.sources([turn])).get(turn.id),
    async readOn(listener) {
      const until = performance.now() + SLICE_MS;
      for (let agent; performance.now() < until && (agent = unread.pop()) !== undefined;) {
        for await (const message of record.messages({ agent })) listener.hear(message, path, Date.parse(message.time));
      }
      return unread.length;
    },
    close: () => record.close(),
  };
}
