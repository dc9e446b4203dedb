import { randomUUID } from "node:crypto";
import type { Redis } from "ioredis";
import { z } from "zod";
import { identityChanges } from "../../formats/identity-hash.js";
import { Identity } from "../../formats/run.js";
import type { Observer } from "../../io/progress.js";
import { oneLine } from "../../io/text.js";
import { fieldsOf } from "../process/protocol.js";
import { QUEUE_PREFIX } from "./jobs.js";

const Present = z.object({ id: z.string(), name: z.string(), checker: Identity });
type Present = z.infer<typeof Present>;
type Role = "run" | "worker";

export interface PresenceOptions extends Observer {
  /** Is shown each checker on the other side, and tells whether that is seen to in some other way. */
  canServe?: (checker: Identity) => Promise<boolean>;
}

const BEAT_MS = 2000;
const FORGET_MS = 10_000;

function describeMismatch(role: Role, own: Identity, others: Present[]): string | undefined {
  if (others.some(({ checker }) => checker.sha256 === own.sha256)) return undefined;
  const [other] = others;
  const theirs = other && `${oneLine(other.name)} (${oneLine(identityChanges(own, other.checker).join(", "), 200)})`;
  if (role === "worker") return theirs && `a run waits for another checker than this worker's: ${theirs}.`;
  const start = "Start `receipt-bench worker` with the same --queue and the same checker.";
  return `waiting: no worker has this checker.${theirs ? ` One has another: ${theirs}.` : ""} ${start}`;
}

/**
 * Tells the other side that this run or worker is here, and warns if nobody there has the same checker. Without it,
 * a mismatch would be a silent wait. It gives the function that ends it.
 */
export function announce(
  redis: Redis,
  role: Role,
  name: string,
  checker: Identity,
  { onWarning, canServe }: PresenceOptions,
): () => Promise<void> {
  const here = `${QUEUE_PREFIX}:present:${role}`;
  const there = `${QUEUE_PREFIX}:present:${role === "run" ? "worker" : "run"}`;
  const self = JSON.stringify({ id: randomUUID(), name, checker });
  let told: string | undefined;
  const beat = async (listen: boolean): Promise<void> => {
    if (redis.status !== "ready") return;
    const now = Number((await redis.time())[0]) * 1000;
    await redis
      .multi()
      .zadd(here, now, self)
      .zremrangebyscore(here, 0, now - FORGET_MS)
      .pexpire(here, FORGET_MS)
      .exec();
    const others = (await redis.zrangebyscore(there, now - FORGET_MS, "+inf")).flatMap(
      (text) => Present.safeParse(fieldsOf(text)).data ?? [],
    );
    const served = await Promise.all(others.map((other) => canServe?.(other.checker)));
    const mismatch = listen && !served.includes(true) ? describeMismatch(role, checker, others) : undefined;
    if (mismatch !== undefined && mismatch !== told) onWarning?.(mismatch);
    told = mismatch;
  };
  // A missed beat only delays a warning.
  beat(false).catch(() => {});
  const timer = setInterval(() => beat(true).catch(() => {}), BEAT_MS);
  return async () => {
    clearInterval(timer);
    if (redis.status === "ready") await redis.zrem(here, self).catch(() => {});
  };
}
