import { BenchError } from "../io/errors.js";
import { decodeText, MAX_NESTING } from "../io/json.js";
import type { Source } from "../record/index.js";
import { readLines, readWhole, type LogFile } from "./bytes.js";
import { itemLines, joinPath } from "./locate.js";
import { parsePythonJson } from "./python-json.js";
import { decoded, isFields } from "./values.js";

/** A JSON value in a file: a line of JSON Lines, a whole document, or an item of a document that is a list. */
export interface Entry {
  value: unknown;
  source: Source;
  /** In a document of many lines, where the value at a path starts. */
  lineOf?: (path: string) => number | undefined;
}

/** The place of something inside an entry, such as `messages[12]`. */
export function within({ source, lineOf }: Entry, inner: string): Source {
  const path = joinPath(source.path, inner);
  return { ...source, line: lineOf?.(path ?? "") ?? source.line, path };
}

export function placeOf({ file, line, path }: Source): string {
  return `${file}${line === undefined ? "" : `:${line}`}${path ? ` (${path})` : ""}`;
}

export type Layout = "lines" | "document";

const OPENS_JSON = /^\s*(\{\s*["}]|\[\s*[[\]{])/;
const LINES_SAMPLED = 20;

function isWhole(text: string): boolean {
  // A parse that fails is slow, and most lines of a document show at their end that they are not whole.
  return /[\]}]/.test(text.trimEnd().slice(-1)) && typeof decoded(text) === "object";
}

/** How the start of a file holds JSON, if it does. A corrupt first line does not hide JSON Lines. */
export function layoutOf(start: string): Layout | undefined {
  const [first = "", ...rest] = start.trim().split(/[\r\n]+/, LINES_SAMPLED);
  if (OPENS_JSON.test(start) && (rest.length === 0 || isWhole(first))) return "lines";
  const whole = rest.filter((line) => line.startsWith("{") && isWhole(line)).length;
  const mostlyRows = whole > 0 && whole * 2 >= rest.length;
  if (!OPENS_JSON.test(start)) return mostlyRows && !/[$#] /.test(first.slice(0, 80)) ? "lines" : undefined;
  // A row may be longer than the sample. A line of a document says that more follows.
  const looksLikeRows = mostlyRows || (rest[0]?.startsWith('{"') && !/[,[{]$/.test(first.trim()));
  return looksLikeRows && !isWhole(start.trim()) ? "lines" : "document";
}

function spread(entry: Entry): Entry[] {
  if (!Array.isArray(entry.value)) return [entry];
  return entry.value.map((value, index) => ({ ...entry, value, source: within(entry, `[${index}]`) }));
}

function documentEntry(text: string, file: string, line: number): Entry {
  let lines: Map<string, number> | undefined;
  const lineOf = (path: string): number | undefined => (lines ??= itemLines(text, line)).get(path);
  return { value: parsePythonJson(text, file), source: { file, line }, lineOf };
}

/** One indented document, or several in a row, as `jq` prints them. */
export async function readDocument(given: LogFile): Promise<Entry[]> {
  const file = given.path;
  const text = decodeText(await readWhole(given), file);
  try {
    return spread(documentEntry(text, file, 1));
  } catch (error) {
    const parts = text.split(/(?<=\n\}\r?\n)(?=\s*\{)/);
    if (parts.length === 1 || !parts.every((part) => isFields(decoded(part)))) throw error;
    let line = 1;
    return parts.map((part) => {
      const entry = documentEntry(part, file, line);
      line += part.split("\n").length - 1;
      return entry;
    });
  }
}

export const NOT_TEXT = "not UTF-8 text";

export type OnCorrupt = (source: Source, reason: string) => void;

/** The line's entry, or what is wrong with it. */
export function parseRow(text: string, source: Source): Entry | string {
  try {
    return { value: parsePythonJson(text, ""), source };
  } catch (error) {
    if (!(error instanceof BenchError)) throw error;
    // The parser's own message quotes the line, which may hold a secret.
    return error.code === "limit" ? `nested deeper than ${MAX_NESTING} levels` : "not valid JSON";
  }
}

/** JSON Lines in batches. A file whose only line is a list gives that list's items. */
export async function* readJsonRows(file: LogFile, onCorrupt: OnCorrupt): AsyncGenerator<Entry[]> {
  let batch: Entry[] = [];
  let rows = 0;
  for await (const { first, texts, undecodable } of readLines(file)) {
    for (let index = 0; index < texts.length; index++) {
      const text = texts[index]?.trim();
      if (!text) continue;
      rows++;
      const source = { file: file.path, line: first + index };
      const row = undecodable.has(source.line) ? NOT_TEXT : parseRow(text, source);
      if (typeof row !== "string") batch.push(row);
      else {
        // The rows before it go first, so that problems are reported in the order of their lines.
        if (batch.length > 0) yield batch.splice(0);
        onCorrupt(source, row);
      }
    }
    if (rows < 2 || batch.length === 0) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch.flatMap(spread);
}
