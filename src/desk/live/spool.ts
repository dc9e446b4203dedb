import { appendFileSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { groupBy } from "../../io/collections.js";
import { readJournal } from "../../io/journal.js";
import { toJsonLines } from "../../io/json.js";
import { Source, Turn, type Span } from "../../record/index.js";

const Placed = z.object({ turn: Turn, source: Source });
export type Placed = z.infer<typeof Placed>;

const dayOf = (time: string): string => time.slice(0, "2026-01-02".length);

export function isWithin({ agent, time }: Turn, { from = "", before, ...span }: Span): boolean {
  return agent === span.agent && time >= from && (before === undefined || time < before);
}

/** The turns that were read from one log. They wait on disk, a file a day, so that memory does not grow with the log. */
export class Spool {
  private readonly days = new Set<string>();

  constructor(private readonly folder: string) {}

  add(rows: Placed[]): void {
    if (rows.length > 0 && this.days.size === 0) mkdirSync(this.folder);
    for (const [day, own] of groupBy(rows, ({ turn }) => dayOf(turn.time))) {
      appendFileSync(join(this.folder, day), toJsonLines(own));
      this.days.add(day);
    }
  }

  async *read(span: Span): AsyncGenerator<Placed> {
    const { from = "", before } = span;
    for (const day of [...this.days].filter((one) => one >= dayOf(from) && (!before || one <= dayOf(before)))) {
      for await (const { value } of readJournal(join(this.folder, day), Placed)) {
        if (isWithin(value.turn, span)) yield value;
      }
    }
  }

  clear(): void {
    this.days.clear();
    rmSync(this.folder, { recursive: true, force: true });
  }
}
