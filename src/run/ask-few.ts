import type { Outage } from "../checker/contract.js";
import type { Claim, Turn } from "../record/rows.js";
import type { Cases } from "./asker.js";
import type { PreparedChecker } from "./prepare.js";
import { startSitting, type SittingOptions } from "./sitting.js";
import type { StoredAnswer } from "../formats/run.js";

export interface LooseCase {
  claim: Claim;
  turns: Turn[];
}

export interface AskFewOptions extends Omit<SittingOptions, "record"> {
  /** The folder that the checker's `record` reads. Without one, it reads the case's own turns. */
  record?: string;
}

export interface Replies {
  /** The checker's name, as it gave it. */
  name: string;
  /** In the order of the claims. */
  replies: (StoredAnswer | Outage)[];
}

export function casesInMemory(cases: readonly LooseCase[]): Cases {
  const windows = new Map(cases.map(({ claim, turns }) => [claim.id, turns]));
  return {
    claims: cases.map(({ claim }) => claim),
    window: async ({ id }) => windows.get(id) ?? [],
    turns: () => new Map(cases.flatMap(({ turns }) => turns.map((turn) => [turn.id, turn]))).values(),
  };
}

/** Asks cases and keeps the replies in memory: no folder, no journal, no attempt. */
export async function collectReplies(checker: PreparedChecker, cases: Cases, options: AskFewOptions): Promise<Replies> {
  const record = options.record === undefined ? "window" : { path: options.record };
  const sitting = await startSitting(checker, { ...options, record });
  const replies = new Map<string, StoredAnswer | Outage>();
  let lastOutage: Outage = { outage: "stopped before this case was answered" };
  const keep = (id: string, reply: StoredAnswer | Outage): void => {
    replies.set(id, reply);
    options.onProgress?.({ stage: "Asking", done: replies.size, total: cases.claims.length, unit: "cases" });
  };
  try {
    await sitting.answer(cases, {
      asked: () => {},
      answered: (answer) => keep(answer.id, answer),
      outage: (id, outage) => keep(id, (lastOutage = outage)),
    });
  } finally {
    await sitting.close();
  }
  return { name: sitting.name, replies: cases.claims.map(({ id }) => replies.get(id) ?? lastOutage) };
}

/** Asks a few cases whose turns are in memory. Their claims need distinct ids. */
export function askFew(
  checker: PreparedChecker,
  cases: readonly LooseCase[],
  options: AskFewOptions = {},
): Promise<Replies> {
  return collectReplies(checker, casesInMemory(cases), options);
}
