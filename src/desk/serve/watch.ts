import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../io/errors.js";
import type { Desk } from "../live/desk.js";

const LOOK_EVERY_MS = 300;
const IDLE_MS = 50;
const RETRY_MS = 10_000;

export interface Watch {
  /** How many logs are still to be read. */
  unread: number;
  /** Why reading or judging has stopped for now. */
  trouble: { reading?: string; judging?: string };
  stop(): Promise<void>;
}

/** Keeps reading the logs and judging their latest claims. The two go on side by side, so a slow checker hides no claim. */
export function watch(desk: Desk): Watch {
  const stopping = new AbortController();
  const { signal } = stopping;
  const state: Omit<Watch, "stop"> = { unread: 1, trouble: {} };

  /** `step` gives how long to wait before the next. */
  async function repeat(job: keyof Watch["trouble"], step: () => Promise<number>): Promise<void> {
    while (!signal.aborted) {
      const wait = await step().then(
        (ms) => ((state.trouble[job] = undefined), ms),
        (error: unknown) => ((state.trouble[job] = messageOf(error)), RETRY_MS),
      );
      await sleep(wait, undefined, { signal }).catch(() => {});
    }
  }

  const loops = [
    repeat("reading", async () => ((state.unread = await desk.readOn()) > 0 ? 0 : LOOK_EVERY_MS)),
    repeat("judging", async () => {
      const next = desk.latest.nextUnjudged();
      if (next) await desk.judge(next);
      return next ? 0 : IDLE_MS;
    }),
  ];
  return Object.assign(state, {
    async stop(): Promise<void> {
      stopping.abort();
      await Promise.all(loops);
    },
  });
}
