import pLimit from "p-limit";
import { BenchError } from "../../io/errors.js";
import { sha256 } from "../../io/hash.js";
import type { Observer } from "../../io/progress.js";
import { compareText, counted, oneLine } from "../../io/text.js";
import type { Message, RecordReader } from "../../record/index.js";
import { spotClaims } from "../spot/rules.js";
import type { Spotted, Spotter } from "../spot/spotter.js";
import type { Finding, FoundClaim, FoundClaims } from "./stored.js";

/** How many messages are held at a time. */
const BATCH = 256;

export interface FindOptions extends Observer {
  /** A model. Without one, the rules spot the claims. */
  spotter?: Spotter;
  rules?: (message: string) => string[];
  concurrency?: number;
  signal?: AbortSignal;
}

async function* inBatches(messages: AsyncIterable<Message>): AsyncGenerator<Message[]> {
  let batch: Message[] = [];
  for await (const message of messages) {
    if (batch.push(message) < BATCH) continue;
    yield batch;
    batch = [];
  }
  yield batch;
}

async function* spotEach(record: RecordReader, options: FindOptions): AsyncGenerator<Spotted & { message: Message }> {
  const { spotter, rules = spotClaims, signal, onProgress } = options;
  const limit = pLimit(options.concurrency ?? 1);
  const progress = { stage: "Spotting", done: 0, total: record.summary.messages, unit: "messages" };
  const spot = async (message: Message): Promise<Spotted & { message: Message }> => {
    signal?.throwIfAborted();
    const spotted = (await spotter?.spot(message.text, signal)) ?? { claims: rules(message.text), unverified: 0 };
    onProgress?.({ ...progress, done: ++progress.done });
    return { ...spotted, message };
  };
  const stop = (cause: unknown): never => {
    limit.clearQueue();
    if (!signal?.aborted) throw cause;
    throw new BenchError("incomplete", "stopped while spotting claims", {
      next: "The same command resumes the audit.",
    });
  };
  for await (const batch of inBatches(record.messages())) yield* await limit.map(batch, spot).catch(stop);
}

/** Every completion claim in the record's messages. A claim has the agent and the time of its message. */
export async function findClaims(record: RecordReader, options: FindOptions): Promise<FoundClaims> {
  const { spotter, onWarning } = options;
  const claims: FoundClaim[] = [];
  let [holding, unverified, unread] = [0, 0, 0];
  let firstError: string | undefined;
  for await (const spotted of spotEach(record, options)) {
    const { id, agent, time, text: context } = spotted.message;
    claims.push(
      ...spotted.claims.map((text, at) => ({ id: `${id}-${at + 1}`, agent, time, text, context, message: id })),
    );
    holding += Number(spotted.claims.length > 0);
    unverified += spotted.unverified;
    unread += Number(spotted.error !== undefined);
    firstError ??= spotted.error;
  }
  if (record.summary.messages === 0) onWarning?.("the record holds no messages. --claims takes claims from a file.");
  if (firstError !== undefined) {
    onWarning?.(`the spotter gave no usable reply to ${counted(unread, "message")} (${oneLine(firstError, 200)}).`);
  }
  const found: Finding = { by: spotter ? "model" : "rules", claims: claims.length, messages_with_claims: holding };
  const ofModel = spotter && { model: spotter.name, unverified_quotes: unverified, unread_messages: unread };
  return { claims, found: { ...found, ...ofModel } };
}

/** A simple random sample, in the claims' order. With one seed, a larger sample holds every smaller one. */
export function sampleClaims(claims: FoundClaim[], size: number, seed: string): FoundClaim[] {
  const ranked = claims.map(({ id }) => ({ id, rank: sha256(JSON.stringify([seed, "sample", id])) }));
  ranked.sort((a, b) => compareText(a.rank, b.rank));
  const drawn = new Set(ranked.slice(0, size).map(({ id }) => id));
  return claims.filter(({ id }) => drawn.has(id));
}
