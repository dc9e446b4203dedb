import { SingleBar } from "cli-progress";
import type { Progress } from "../io/progress.js";

/** A stage that ends sooner than this shows no bar. */
const QUIET_MS = { terminal: 200, log: 3000 };

/** How long the rest will take at the pace so far, in words. Nothing until there is a pace. */
export function timeLeft(elapsedMs: number, advanced: number, remaining: number): string {
  if (advanced <= 0 || remaining <= 0) return "";
  const seconds = Math.ceil((elapsedMs * remaining) / advanced / 1000);
  if (seconds < 90) return `, ${seconds} s left`;
  return seconds < 5400 ? `, ${Math.round(seconds / 60)} min left` : `, ${(seconds / 3600).toFixed(1)} h left`;
}

/** Draws the current stage on stderr: a bar in a terminal, and a line every few seconds in a log. */
export class ProgressDisplay {
  private bar: SingleBar | undefined;
  private stage = "";
  private done = 0;
  /** A resumed run does not begin at 0. */
  private began = { at: 0, done: 0 };

  update({ stage, done, total, unit }: Progress): void {
    if (stage !== this.stage || done < this.done) {
      this.clear();
      this.stage = stage;
      this.began = { at: Date.now(), done };
    }
    this.done = done;
    const elapsed = Date.now() - this.began.at;
    const payload = { left: timeLeft(elapsed, done - this.began.done, total - done) };
    const scale = unit === "bytes" ? 1e6 : 1;
    const [value, end] = [Math.round(done / scale), Math.max(1, Math.round(total / scale))];
    if (this.bar) {
      this.bar.setTotal(end);
      this.bar.update(value, payload);
    } else if (done < total && elapsed >= QUIET_MS[process.stderr.isTTY ? "terminal" : "log"]) {
      this.bar = new SingleBar({
        format: `${stage} [{bar}] {value}/{total} ${unit === "bytes" ? "MB" : unit}{left}`,
        barsize: 24,
        clearOnComplete: true,
        noTTYOutput: true,
        notTTYSchedule: 5000,
        linewrap: true,
        gracefulExit: false,
      });
      this.bar.start(end, value, payload);
    }
  }

  clear(): void {
    this.bar?.stop();
    this.bar = undefined;
  }
}
