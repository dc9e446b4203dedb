import { SingleBar } from "cli-progress";
import type { Progress } from "../base/progress.js";

/** A stage that ends sooner than this shows no bar. */
const QUIET_MS = { terminal: 200, log: 3000 };

/** Draws the current stage on stderr: a bar in a terminal, and a line every few seconds in a log. */
export class ProgressDisplay {
  private bar: SingleBar | undefined;
  private stage = "";
  private began = 0;

  update({ stage, done, total, unit }: Progress): void {
    if (stage !== this.stage) {
      this.clear();
      this.stage = stage;
      this.began = Date.now();
    }
    const scale = unit === "bytes" ? 1e6 : 1;
    const [value, end] = [Math.round(done / scale), Math.max(1, Math.round(total / scale))];
    if (this.bar) {
      this.bar.setTotal(end);
      this.bar.update(value);
    } else if (done < total && Date.now() - this.began >= QUIET_MS[process.stderr.isTTY ? "terminal" : "log"]) {
      this.bar = new SingleBar({
        format: `${stage} [{bar}] {value}/{total} ${unit === "bytes" ? "MB" : unit}, {eta_formatted} left`,
        barsize: 24,
        etaBuffer: 200,
        clearOnComplete: true,
        noTTYOutput: true,
        notTTYSchedule: 5000,
        linewrap: true,
        gracefulExit: false,
      });
      this.bar.start(end, value);
    }
  }

  clear(): void {
    this.bar?.stop();
    this.bar = undefined;
  }
}
