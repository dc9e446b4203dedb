import { createRequire } from "node:module";
import type { Redis } from "ioredis";
import { BenchError, messageOf, systemCode } from "../../io/errors.js";
import type { Observer } from "../../io/progress.js";
import { awakeMs } from "../process/clock.js";

export interface Connection {
  bullmq: Pick<typeof import("bullmq"), "Queue" | "QueueEvents" | "Worker">;
  redis: Redis;
  /** The host and port. The URL may hold a password, and is never shown or stored. */
  address: string;
  /** For how long Redis has been out of reach. */
  downMs(): number;
}

const RECONNECT_MS = 250;

/** Both are CommonJS. `import` would parse their 300 files a second time, to list their exports. */
function loadLibraries(): [Connection["bullmq"], Pick<typeof import("ioredis"), "Redis">] {
  const load = createRequire(import.meta.url);
  try {
    return [load("bullmq"), load("ioredis")];
  } catch (cause) {
    if (!systemCode(cause)?.endsWith("MODULE_NOT_FOUND")) throw cause;
    const next = "Install them beside receipt-bench: npm install bullmq@6 ioredis@6";
    throw new BenchError("system", "a queue needs the optional packages bullmq and ioredis", { next, cause });
  }
}

function addressOf(url: string): string {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (parsed?.hostname && /^rediss?:$/.test(parsed.protocol)) return parsed.host;
  throw new BenchError("usage", "--queue takes a Redis URL", { next: "Write it as redis://HOST:PORT." });
}

/** Connects, or fails at once. From then on it reconnects by itself, and commands wait for that. */
export async function connect(url: string, { onWarning }: Observer): Promise<Connection> {
  const address = addressOf(url);
  const [bullmq, { Redis }] = loadLibraries();
  const redis = new Redis(url, { lazyConnect: true, maxRetriesPerRequest: null, retryStrategy: () => RECONNECT_MS });
  let lastError: unknown;
  redis.on("error", (error) => (lastError = error));
  await redis.connect().catch((cause: unknown) => {
    redis.disconnect();
    throw new BenchError("incomplete", `Redis cannot be reached (${messageOf(lastError ?? cause)})`, {
      place: address,
      next: "Start it or check --queue, and run the same command again.",
    });
  });
  let downSince: number | undefined;
  redis.on("ready", () => (downSince = undefined));
  redis.on("reconnecting", () => {
    if (downSince === undefined) onWarning?.(`Redis at ${address} is out of reach. Waiting for it.`);
    downSince ??= awakeMs();
  });
  return { bullmq, redis, address, downMs: () => (downSince === undefined ? 0 : awakeMs() - downSince) };
}
