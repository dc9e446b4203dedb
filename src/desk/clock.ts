import { formatTime, type Draft } from "../record/index.js";

/** Where a log with no times begins. */
const UNTIMED_START = Date.UTC(2000, 0, 1, 9) * 1000;

/** Times one agent's rows as they are read. A row with no time, or with that of the row before, comes just after it. */
export class RowClock {
  private given = -Infinity;
  private latest: number | undefined;

  timeOf({ micros }: Draft): string {
    if (micros !== undefined && micros < this.given) return formatTime(micros);
    this.given = micros ?? this.given;
    this.latest = this.latest === undefined ? (micros ?? UNTIMED_START) : Math.max(this.latest + 1, micros ?? 0);
    return formatTime(this.latest);
  }

  /** For rows that will be timed again once they are complete. */
  copy(): RowClock {
    return Object.assign(new RowClock(), this);
  }

  /** Just after the latest row. */
  get now(): string {
    return formatTime((this.latest ?? UNTIMED_START) + 1);
  }
}
