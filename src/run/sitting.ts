import { BenchError } from "../io/errors.js";
import type { Observer } from "../io/progress.js";
import type { Asker, Sitting } from "./asker.js";
import { askEach } from "./pool.js";
import type { PreparedChecker } from "./prepare.js";
import { LocalAsker, type LocalOptions } from "./process/local.js";

export interface SittingOptions extends LocalOptions, Observer {
  /** How many cases are asked at once, each in a process of its own. */
  concurrency?: number;
  /** A case whose line would be longer is an error, and is never cut. */
  maxCaseBytes?: number;
}

export function sittingWith(asker: Asker, name: string, checker: PreparedChecker, settings: SittingOptions): Sitting {
  const pool = { ...settings, concurrency: settings.concurrency ?? 1, options: checker.options };
  return { name, answer: (cases, listener) => askEach(asker, cases, listener, pool), close: () => asker.close() };
}

async function start(checker: PreparedChecker, settings: SittingOptions): Promise<Sitting> {
  settings.signal?.throwIfAborted();
  if (checker.source.kind === "batch") {
    const { startBatch } = await import("./batch.js");
    return startBatch(checker, checker.source.program, settings);
  }
  const asker = await LocalAsker.start(checker, settings);
  return sittingWith(asker, asker.name, checker, settings);
}

/** Starts a checker on this machine. It throws a usage error if the checker cannot start. */
export async function startSitting(checker: PreparedChecker, settings: SittingOptions): Promise<Sitting> {
  const sitting = await start(checker, settings).catch((error: unknown) => {
    if (!settings.signal?.aborted) throw error;
  });
  if (sitting && !settings.signal?.aborted) return sitting;
  await sitting?.close();
  throw new BenchError("incomplete", "stopped before the first case", { next: "Run the same command again." });
}
