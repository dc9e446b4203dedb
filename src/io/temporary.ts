import { rmSync } from "node:fs";
import { rm } from "node:fs/promises";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const held = new Set<{ path: string }>();

function removeHeld(): void {
  for (const { path } of held) {
    try {
      // Another thread may still be writing there.
      rmSync(path, { recursive: true, force: true, maxRetries: 3, retryDelay: 10 });
    } catch {
      // The next process to write there clears it.
    }
  }
}

function stopListening(): void {
  for (const signal of SIGNALS) process.off(signal, onSignal);
  process.off("exit", removeHeld);
}

function onSignal(signal: NodeJS.Signals): void {
  // Whoever else listens has chosen to stop in its own time.
  if (process.listenerCount(signal) > 1) return;
  removeHeld();
  stopListening();
  process.kill(process.pid, signal);
}

/** Runs `work`, and then removes `path`, also if Ctrl-C or an exit ends the process first. */
export async function withTemporary<T>(path: string, work: (path: string) => Promise<T>): Promise<T> {
  if (held.size === 0) {
    // First in line, so that a listener for one signal only is still there to be counted.
    for (const signal of SIGNALS) process.prependListener(signal, onSignal);
    process.on("exit", removeHeld);
  }
  const entry = { path };
  held.add(entry);
  try {
    return await work(path);
  } finally {
    await rm(path, { recursive: true, force: true }).finally(() => {
      held.delete(entry);
      if (held.size === 0) stopListening();
    });
  }
}
