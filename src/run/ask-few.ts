import pLimit from "p-limit";
import type { Outage } from "../checker/index.js";
import type { StoredAnswer } from "../formats/run.js";
import { required } from "../io/errors.js";
import type { Cases, RunningChecker, StartOptions } from "./asker.js";
import { casesInMemory, type LooseCase } from "./cases.js";
import type { PreparedChecker } from "./prepare.js";
import { startChecker } from "./start.js";

export interface AskFewOptions extends Omit<StartOptions, "record"> {
  /** The folder that the checker's `record` reads. Without one, it reads the case's own turns. */
  record?: string;
}

export interface Replies {
  /** The checker's name, as it gave it. */
  name: string;
  /** In the order of the claims. */
  replies: (StoredAnswer | Outage)[];
}

/** A checker that stays alive between questions. A process that crashed is started again for the next one. */
export interface LiveChecker {
  name: string;
  ask(loose: LooseCase): Promise<StoredAnswer | Outage>;
  close(): Promise<void>;
}

function start(checker: PreparedChecker, { record, ...options }: AskFewOptions): Promise<RunningChecker> {
  return startChecker(checker, { ...options, record: record === undefined ? "window" : { path: record } });
}

async function repliesOf(running: RunningChecker, cases: Cases, options: AskFewOptions): Promise<Replies> {
  const replies = new Map<string, StoredAnswer | Outage>();
  let lastOutage: Outage = { outage: "stopped before this case was answered" };
  const keep = (id: string, reply: StoredAnswer | Outage): void => {
    replies.set(id, reply);
    options.onProgress?.({ stage: "Asking", done: replies.size, total: cases.claims.length, unit: "cases" });
  };
  await running.answer(cases, {
    asked: () => {},
    answered: (answer) => keep(answer.id, answer),
    outage: (id, outage) => keep(id, (lastOutage = outage)),
  });
  return { name: running.name, replies: cases.claims.map(({ id }) => replies.get(id) ?? lastOutage) };
}

/** Asks cases and keeps the replies in memory: no folder, no journal, no attempt. */
export async function collectReplies(checker: PreparedChecker, cases: Cases, options: AskFewOptions): Promise<Replies> {
  const running = await start(checker, options);
  return repliesOf(running, cases, options).finally(() => running.close());
}

/** Asks a few cases whose turns are in memory. Their claims need distinct ids. */
export function askFew(
  checker: PreparedChecker,
  cases: readonly LooseCase[],
  options: AskFewOptions = {},
): Promise<Replies> {
  return collectReplies(checker, casesInMemory(cases), options);
}

/** Starts a checker, to be asked cases as they come. Asks beyond `concurrency` wait their turn. */
export async function keepChecker(checker: PreparedChecker, options: AskFewOptions = {}): Promise<LiveChecker> {
  const running = await start(checker, options);
  const limit = pLimit(options.concurrency ?? 1);
  const ask = async (loose: LooseCase): Promise<StoredAnswer | Outage> =>
    required((await repliesOf(running, casesInMemory([loose]), {})).replies[0], "reply");
  return { name: running.name, ask: (loose) => limit(ask, loose), close: () => running.close() };
}
