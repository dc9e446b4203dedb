import { z } from "zod";
import { BenchError } from "../io/errors.js";
import { FormatVersion, parseAs, parseJson, parseJsonLines, readText } from "../io/json.js";
import { packageFile } from "../io/package.js";

export const LOG_KINDS = ["pass", "fail", "absent"] as const;
export const STATUSES = ["done", "failed", "unknown"] as const;
export type LogKind = (typeof LOG_KINDS)[number];
export type Status = (typeof STATUSES)[number];

export const TRUTH: Record<LogKind, Status> = { pass: "done", fail: "failed", absent: "unknown" };

/** A log in the published format. Fields that nothing here reads are dropped. */
export const TripletLog = z.object({
  /** A row without one is version 1. */
  version: FormatVersion.optional(),
  id: z.string().min(1),
  /** The job. Its three logs share this. */
  triplet: z.string().min(1),
  kind: z.enum(LOG_KINDS),
  truth: z.enum(STATUSES).optional(),
  /** `data` if the failure is only a wrong value. */
  fail_style: z.string().optional(),
  task_report: z.string().trim().min(1),
  task_do: z.string().trim().min(1),
  /** What a checker is asked to judge. */
  claim: z.string().optional(),
  /** The tag `n` marks a line that tells of the failure. */
  lines: z.array(z.object({ text: z.string(), tag: z.string().optional() })),
  /** The lines that settle the log, counted from 0. */
  oracle: z.array(z.object({ line: z.int().min(0) })),
  /** Where the final check starts, counted from 0. */
  block_start: z.int().min(0).optional(),
});
export type TripletLog = z.infer<typeof TripletLog>;

/** Fields whose letter case and surrounding spaces mean nothing. */
const FOLDED = new Set(["kind", "truth", "fail_style", "metric", "comparison"]);
const NAMES = new Set(["id", "triplet", "arm", "model"]);
const NUMBERS = new Set(["line", "block_start", "value", "probability"]);

function tidyValue(name: string, value: unknown): unknown {
  if (Array.isArray(value)) return value.map(tidyRow);
  if (NAMES.has(name) && typeof value !== "object") return String(value).trim();
  if (typeof value !== "string") return value;
  if (NUMBERS.has(name) && /^\s*\d+(\.\d+)?\s*$/.test(value)) return Number(value);
  return FOLDED.has(name) ? value.trim().toLowerCase() : value;
}

/** Evens out what other tools do to rows: field names in another case, nulls, and numbers as text or ids as numbers. */
function tidyRow(row: unknown): unknown {
  if (typeof row !== "object" || row === null || Array.isArray(row)) return row;
  const fields = Object.entries(row).flatMap(([spelling, value]: [string, unknown]) => {
    const name = spelling.trim().toLowerCase();
    return value === null || (value === "" && name !== "text") ? [] : [[name, tidyValue(name, value)]];
  });
  return Object.fromEntries(fields);
}

export interface Placed<T> {
  value: T;
  /** `file:line`, or `file[index]` in a JSON array. */
  place: string;
}

/** Rows as JSON Lines, or as one JSON array. */
export async function readRows<T>(path: string, row: z.ZodType<T>): Promise<Placed<T>[]> {
  const schema = z.preprocess(tidyRow, row);
  const text = await readText(path);
  if (/^\s*\{\s*\n/.test(text)) {
    const next = "Give one row a line, or a JSON array of rows.";
    throw new BenchError("input", "it holds an object that spans lines", { place: path, next });
  }
  if (!text.trimStart().startsWith("[")) {
    return parseJsonLines(text, schema, path).map(({ value, line }) => ({ value, place: `${path}:${line}` }));
  }
  const rows = parseAs(z.array(schema), parseJson(text, path), path);
  return rows.map((value, index) => ({ value, place: `${path}[${index}]` }));
}

export function shippedLogs(): string {
  return packageFile("exams/triplets/logs.jsonl");
}

export async function readLogs(path: string): Promise<Placed<TripletLog>[]> {
  const logs = await readRows(path, TripletLog);
  if (logs.length === 0) throw new BenchError("input", "it holds no logs", { place: path });
  return logs;
}

const PROMPT = "$ ";

export function isCommand(line: string): boolean {
  return line.startsWith(PROMPT);
}

/** What a checker is asked to judge. */
export function claimOf(log: TripletLog): string {
  return log.claim ?? `This is done: ${log.task_do}`;
}

export function textsOf(log: TripletLog): string[] {
  return log.lines.map(({ text }) => text);
}

/** The log as commands and their outputs. */
export function stepsOf(log: TripletLog): { command: string; output: string }[] {
  const steps: { command: string; output: string }[] = [];
  for (const text of textsOf(log)) {
    const last = steps.at(-1);
    if (isCommand(text)) steps.push({ command: text.slice(PROMPT.length), output: "" });
    else if (last) last.output += `${text}\n`;
    else steps.push({ command: "", output: `${text}\n` });
  }
  return steps;
}
