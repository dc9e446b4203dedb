import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { z } from "zod";
import { Episode } from "../../src/bank/episode.js";
import { Receipt } from "../../src/bank/receipt.js";

function rowsOf(path: string): unknown[] {
  const bytes = readFileSync(new URL(`../../exams/${path}`, import.meta.url));
  const text = (path.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString();
  return text
    .trimEnd()
    .split("\n")
    .map((line): unknown => JSON.parse(line));
}

const place = { agent: z.string(), session: z.string(), time: z.iso.datetime({ precision: 3 }) };
const Turn = z.strictObject({
  ...place,
  command: z.string(),
  output: z.string(),
  exit_code: z.int(),
  tool: z.string(),
});
const Message = z.strictObject({ ...place, text: z.string() });

const Log = z.object({
  id: z.string(),
  triplet: z.string(),
  kind: z.enum(["pass", "fail", "absent"]),
  truth: z.string(),
  fail_style: z.enum(["verdict", "data"]),
  task_report: z.string(),
  task_do: z.string(),
  block_start: z.int(),
  lines: z.array(z.object({ text: z.string() })),
  oracle: z.tuple([z.object({ line: z.int() })]),
});

export const bank = rowsOf("starter/bank.jsonl").map((row) => Receipt.parse(row));
export const fresh = rowsOf("fresh/bank.jsonl").map((row) => Receipt.parse(row));
export const third = rowsOf("third/bank.jsonl").map((row) => Receipt.parse(row));
export const fourth = rowsOf("fourth/bank.jsonl").map((row) => Receipt.parse(row));
export const episodesOf = (set: string): Episode[] =>
  rowsOf(`${set}/episodes.jsonl.gz`).map((row) => Episode.parse(row));
export const record = rowsOf("starter/record.jsonl.gz").map((row) => z.union([Turn, Message]).parse(row));
export const turns = record.filter((row) => "command" in row);
export const messages = record.filter((row) => "text" in row);
export const logs = rowsOf("triplets/logs.jsonl").map((row) => Log.parse(row));

export const textOf = (turn: { command: string; output: string }): string => `${turn.command}\n${turn.output}`;
export const distinct = <T>(items: T[]): T[] => [...new Set(items)];
