import { readFile, stat } from "node:fs/promises";
import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { z } from "zod";
import { decodeText } from "./decode.js";
import { BenchError, explain, messageOf, systemCode } from "./errors.js";
import { packageVersion } from "./package.js";
import { oneLine } from "./text.js";

export { decodeText };

/** The most that is read into memory in one piece. Records are streamed, and have no such limit. */
export const MAX_DOCUMENT_BYTES = 256 * 1024 * 1024;
export const MAX_NESTING = 200;

export const Sha256 = z.string().regex(/^[0-9a-f]{64}$/, "expected a sha256: 64 hex digits");

export const FormatVersion = z.literal(1, "this release reads version 1; a later version needs a later receipt-bench");

/** The fields that open every stored document. `bench_version` is the release that wrote it, which 0.1.0 left out. */
export function formatFields<Name extends string>(
  name: Name,
): {
  format: z.ZodLiteral<`receipt-bench/${Name}`>;
  version: z.ZodLiteral<1>;
  bench_version: z.ZodOptional<z.ZodString>;
} {
  return {
    format: z.literal(`receipt-bench/${name}` as const, `expected "receipt-bench/${name}"`),
    version: FormatVersion,
    bench_version: z.string().optional(),
  };
}

/** The values of those fields, for a document that is written now. */
export function formatValues<Name extends string>(
  name: Name,
): { format: `receipt-bench/${Name}`; version: 1; bench_version: string } {
  return { format: `receipt-bench/${name}`, version: 1, bench_version: packageVersion() };
}

function tooLarge(path: string): BenchError {
  return new BenchError("limit", `it is larger than the limit of ${MAX_DOCUMENT_BYTES / 2 ** 20} MiB`, { place: path });
}

/** A whole file, unzipped if it is gzipped. */
export async function readBytes(path: string): Promise<Buffer> {
  try {
    if ((await stat(path)).size > MAX_DOCUMENT_BYTES) throw tooLarge(path);
    const bytes = await readFile(path);
    const gzipped = bytes[0] === 0x1f && bytes[1] === 0x8b;
    return gzipped ? await promisify(gunzip)(bytes, { maxOutputLength: MAX_DOCUMENT_BYTES }) : bytes;
  } catch (cause) {
    if (systemCode(cause) === "ERR_BUFFER_TOO_LARGE") throw tooLarge(path);
    throw (
      explain(cause, path) ?? new BenchError("input", `cannot be read: ${messageOf(cause)}`, { place: path, cause })
    );
  }
}

export async function readText(path: string): Promise<string> {
  return decodeText(await readBytes(path), path);
}

function nestsTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth >= MAX_NESTING || Object.values(value).some((inner) => nestsTooDeep(inner, depth + 1));
}

export function parseJson(text: string, place: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (cause) {
    const position = /position (\d+)/.exec(messageOf(cause))?.[1];
    const line = position && text.includes("\n") ? `:${text.slice(0, Number(position)).split("\n").length}` : "";
    throw new BenchError("input", `not valid JSON (${oneLine(messageOf(cause))})`, { place: place + line, cause });
  }
  if (nestsTooDeep(value)) throw new BenchError("limit", `nested deeper than ${MAX_NESTING} levels`, { place });
  return value;
}

/** Says which fields are wrong and how, such as `claims[2].said: expected string`. */
export function describeIssues(error: z.ZodError): string {
  const issues = error.issues.slice(0, 3).map(({ path, message }) => {
    const problem = message.replace(/^Invalid input: /, "");
    return path.length > 0 ? `${z.core.toDotPath(path)}: ${problem}` : problem;
  });
  return oneLine(issues.join("; "), 400);
}

export function parseAs<T>(schema: z.ZodType<T>, value: unknown, place: string, next?: string): T {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new BenchError("input", describeIssues(parsed.error), { place, next });
  return parsed.data;
}

export async function readJson<T>(path: string, schema: z.ZodType<T>): Promise<T> {
  return parseAs(schema, parseJson(await readText(path), path), path);
}

export interface Numbered<T> {
  value: T;
  /** Counted from 1. */
  line: number;
}

/** Blank lines are passed over. The first bad line stops the reading. */
export function parseJsonLines<T>(text: string, schema: z.ZodType<T>, path: string): Numbered<T>[] {
  return text.split(/\r\n|\n|\r/).flatMap((row, index) => {
    const place = `${path}:${index + 1}`;
    return row.trim() === "" ? [] : [{ value: parseAs(schema, parseJson(row.trim(), place), place), line: index + 1 }];
  });
}

export async function readJsonLines<T>(path: string, schema: z.ZodType<T>): Promise<T[]> {
  return parseJsonLines(await readText(path), schema, path).map(({ value }) => value);
}

export function toJsonLines(rows: readonly unknown[]): string {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join("");
}

export function toJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
