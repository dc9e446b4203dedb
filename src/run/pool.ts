import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import type { Observer } from "../io/progress.js";
import { counted } from "../io/text.js";
import type { Claim, Turn } from "../record/rows.js";
import type { Asker, Cases, Listener } from "./asker.js";
import { encodeCase, MAX_CASE_BYTES } from "./process/protocol.js";

export interface PoolOptions extends Observer {
  concurrency: number;
  options: Record<string, string>;
  signal?: AbortSignal;
  maxCaseBytes?: number;
}

/** Asking stops after this many outages in a row, or at one that asks for a longer wait than this. */
const PATIENCE = { outages: 3, seconds: 10 };

/** Asks each case once, several at a time. A case that meets an outage is left for the next sitting. */
export async function askEach(asker: Asker, cases: Cases, listener: Listener, settings: PoolOptions): Promise<void> {
  const { concurrency, options, signal, maxCaseBytes = MAX_CASE_BYTES, onWarning } = settings;
  const encoded = new WeakMap<readonly Turn[], Buffer[]>();
  let outages = 0;
  let halted = false;
  let pause: Promise<unknown> | undefined;

  const refuse = (id: string, turns: number): void => {
    const reason = `its window of ${counted(turns, "turn")} is over the limit of ${maxCaseBytes / 2 ** 20} MiB`;
    onWarning?.(`case ${id} counts as an error: ${reason}, and a window is never cut.`);
    listener.answered({ id, verdict: "error", reason: `The case was not sent: ${reason}.`, ms: 0 });
  };
  const askOne = async (claim: Claim): Promise<void> => {
    await pause;
    if (halted || signal?.aborted) return;
    const turns = await cases.window(claim);
    if (signal?.aborted) return;
    const line = encodeCase(claim, turns, options, maxCaseBytes, encoded);
    if (!line) return refuse(claim.id, turns.length);
    const reply = await asker.ask(claim.id, line, () => listener.asked(claim.id));
    if (signal?.aborted) return;
    outages = "outage" in reply ? outages + 1 : 0;
    if (!("outage" in reply)) return listener.answered(reply);
    listener.outage(claim.id, reply);
    const seconds = reply.retry_after ?? 0;
    if (outages >= PATIENCE.outages || seconds > PATIENCE.seconds) halted = true;
    else if (seconds > 0) pause = sleep(seconds * 1000, undefined, { signal }).catch(() => {});
  };

  const stop = (): void => void asker.close();
  signal?.addEventListener("abort", stop);
  const limit = pLimit(concurrency);
  const guarded = (claim: Claim): Promise<void> =>
    askOne(claim).catch((error: unknown) => {
      halted = true;
      throw error;
    });
  // Even after a failure, the cases under way are heard out: they have been asked.
  const outcomes = await Promise.allSettled(cases.claims.map((claim) => limit(guarded, claim)));
  signal?.removeEventListener("abort", stop);
  const failure = outcomes.find((outcome) => outcome.status === "rejected");
  if (failure && !signal?.aborted) throw failure.reason;
}
