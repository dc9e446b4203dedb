import type { RecordView } from "../../checker/index.js";
import type { RecordReader, Span, Turn } from "../../record/index.js";

export function viewOf(turns: (span?: Span) => AsyncIterable<Turn>): RecordView {
  return {
    turns,
    async search(text, span) {
      const wanted = text.toLowerCase();
      const found: Turn[] = [];
      for await (const turn of turns(span)) {
        if (turn.command.toLowerCase().includes(wanted) || turn.output.toLowerCase().includes(wanted)) found.push(turn);
      }
      return found;
    },
  };
}

/** The store is loaded on first use, since most checkers need only their window. */
export function storedView(path: string): RecordView {
  let opened: Promise<RecordReader> | undefined;
  return viewOf(async function* (span) {
    opened ??= import("../../record/open.js").then(({ openRecord }) => openRecord(path));
    yield* (await opened).turns(span);
  });
}

export function memoryView(turns: readonly Turn[]): RecordView {
  return viewOf(async function* ({ agent, from = "", before } = {}) {
    const inTime = turns.filter(({ time }) => time >= from && (before === undefined || time < before));
    yield* inTime.filter((turn) => agent === undefined || turn.agent === agent);
  });
}
