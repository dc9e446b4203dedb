import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Skip } from "../../src/import/format.js";
import { importRecord, type ImportOptions } from "../../src/import/import.js";
import { readLog, type SingleLogOptions } from "../../src/import/read.js";
import { openRecord } from "../../src/record/open.js";
import type { Draft, Message, Turn } from "../../src/record/rows.js";
import { scratch } from "../support/cli.js";

export type Content = string | Uint8Array;

export const jsonl = (rows: unknown[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
export const json = (value: unknown) => JSON.stringify(value, null, 2);
/** A time on one day, so many seconds after ten o'clock. */
export const at = (second: number) => new Date(Date.UTC(2026, 2, 14, 10, 0, second)).toISOString();
export const micros = (second: number) => Date.parse(at(second)) * 1000;

export function folderOf(files: Record<string, Content>) {
  const folder = scratch();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export const fileOf = (content: Content) => join(folderOf({ log: content }), "log");

/** A row in short: `> text`, or `$ command → output [exit code, status and flag]`. */
export function brief(row: Draft | Turn | Message) {
  if ("text" in row) return `> ${row.text}`;
  const notes = [row.exit_code, row.status, "source" in row ? row.source.flag : undefined];
  const given = notes.filter((note) => note !== undefined);
  return `$ ${row.command} → ${row.output}${given.length > 0 ? ` [${given.join(" ")}]` : ""}`;
}

export async function readPath(path: string, options: SingleLogOptions = {}) {
  const [drafts, skips]: [Draft[], Skip[]] = [[], []];
  for await (const draft of readLog(path, { fallback: false, onSkip: (skip) => skips.push(skip), ...options })) {
    drafts.push(draft);
  }
  const turns = drafts.filter((draft) => draft.type === "turn");
  return { drafts, turns, skips, story: drafts.map(brief), agents: [...new Set(drafts.map(({ agent }) => agent))] };
}

export const read = (content: Content, options?: SingleLogOptions) => readPath(fileOf(content), options);

/** Imports paths, and reads the record back. */
export async function importPaths(paths: string[], options: Partial<ImportOptions> = {}) {
  const out = join(scratch(), "record");
  const summary = await importRecord(paths, { out, ...options });
  const record = await openRecord(out);
  const [turns, messages]: [Turn[], Message[]] = [[], []];
  for await (const turn of record.turns()) turns.push(turn);
  for await (const message of record.messages()) messages.push(message);
  await record.close();
  return { summary, turns, messages, out };
}

export const importFiles = (files: Record<string, Content>, options?: Partial<ImportOptions>) =>
  importPaths([folderOf(files)], options);
