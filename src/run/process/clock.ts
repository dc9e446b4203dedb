// Time-outs count only the time in which this process was awake. Ctrl-Z and a laptop's sleep are not the checker's.
const BEAT_MS = 50;
/** A longer gap between two beats means that this process was stopped. */
const LONGEST_GAP_MS = 250;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

let heart: NodeJS.Timeout | undefined;
let [lastBeat, awake] = [0, 0];

/** A clock that stands still while this process does. */
export function awakeMs(): number {
  heart ??= setInterval(awakeMs, BEAT_MS).unref();
  const now = performance.now();
  awake += Math.min(now - lastBeat, LONGEST_GAP_MS);
  lastBeat = now;
  return awake;
}

/** Calls `late` after `ms` on that clock. It gives the function that calls it off. */
export function afterAwake(ms: number, late: () => void): () => void {
  const end = awakeMs() + ms;
  let timer: NodeJS.Timeout;
  const wait = (left: number): void => {
    // Once the time is up, what has arrived meanwhile is read first.
    timer = left > 0 ? setTimeout(() => wait(end - awakeMs()), Math.min(left, LONGEST_TIMER_MS)) : setTimeout(late, 1);
  };
  wait(ms);
  return () => clearTimeout(timer);
}

/** The value, or `undefined` if it does not come in time. */
export async function within<T>(ms: number, promise: Promise<T>): Promise<T | undefined> {
  let cancel = (): void => {};
  const late = new Promise<undefined>((resolve) => (cancel = afterAwake(ms, () => resolve(undefined))));
  return Promise.race([promise, late]).finally(cancel);
}
