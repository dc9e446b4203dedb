import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import fc from "fast-check";
import type { Draft, Message, Turn } from "../../src/record/rows.js";
import { writeRecord, type WriteRecordOptions } from "../../src/record/write.js";
import { scratch } from "../support/cli.js";

export const NOON = Date.UTC(2026, 0, 2, 12) * 1000;
export const HOUR = 3_600_000_000;
export const SEEDED = { seed: 20260102, numRuns: 25 };

type TurnDraft = Extract<Draft, { type: "turn" }>;

export function turn(command: string, micros?: number, more: Partial<TurnDraft> = {}): TurnDraft {
  return { type: "turn", agent: "ada", command, output: "ok", micros, source: { file: "a.jsonl" }, ...more };
}

export function message(text: string, micros?: number, file = "a.jsonl"): Draft {
  return { type: "message", agent: "ada", text, micros, source: { file } };
}

export function newPath() {
  return join(scratch(), "record");
}

/** A table's rows as `zcat` gives them, without the reader under test. */
export function rowsOf<Row = Turn>(path: string, table = "turns"): Row[] {
  const bytes = readFileSync(join(path, `${table}.jsonl.gz`));
  const lines = bytes.length > 0 ? gunzipSync(bytes).toString().split("\n").slice(0, -1) : [];
  return lines.map((line) => JSON.parse(line));
}

export async function stored(drafts: Draft[], options?: WriteRecordOptions) {
  const path = newPath();
  const summary = await writeRecord(path, drafts, options);
  return { path, summary, turns: rowsOf(path), messages: rowsOf<Message>(path, "messages") };
}

export function microsIn(time: string) {
  return Date.parse(`${time.slice(0, 19)}Z`) * 1000 + Number(time.slice(20, 26));
}

/** A stored turn as an importer would read it back from an export. */
export function redraft({ time, ...fields }: Turn): Draft {
  return { ...fields, type: "turn", micros: microsIn(time), source: { file: "export.jsonl" } };
}

export async function collect<T>(items: AsyncIterable<T>) {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}

const awkwardText = fc.string({
  unit: fc.constantFrom(...'ab"\\\n\0é😀\u2028', "\ud800", "\udc00", '","time":"'),
  maxLength: 6,
});

/** Few agents and few times, so that ties, untimed rows and several days all occur. */
export const anyDrafts: fc.Arbitrary<Draft[]> = fc.array(
  fc
    .record({
      agent: fc.constantFrom("ada", "Ada", 'a"\\', "\ud800", "😀", "\uffff", ""),
      session: fc.option(awkwardText, { nil: undefined }),
      micros: fc.option(
        fc.integer({ min: -6, max: 6 }).map((step) => NOON + step * 6 * HOUR),
        { nil: undefined },
      ),
      text: awkwardText,
      isTurn: fc.constantFrom(true, true, true, false),
    })
    .map(({ text, isTurn, ...place }): Draft => {
      return isTurn ? turn(text, undefined, { ...place, output: text }) : { ...message(text), ...place };
    }),
  { maxLength: 60, size: "max" },
);
