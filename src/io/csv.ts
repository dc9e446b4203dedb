import { isUtf8 } from "node:buffer";
import { CsvError, parse } from "csv-parse/sync";
import { decodeText } from "./decode.js";
import { BenchError } from "./errors.js";
import { readBytes } from "./json.js";
import type { Observer } from "./progress.js";
import { counted, oneLine } from "./text.js";

export interface CsvRow {
  /** Where the row starts, counted from 1. */
  line: number;
  /** By `columnKey`. Cells are as written: not trimmed, and "" where the row stops short. */
  cells: Record<string, string>;
  /** The columns that the row stops short of, if any. */
  missing?: string[];
}

export interface CsvTable {
  /** The header's names, by `columnKey`. */
  columns: string[];
  rows: CsvRow[];
  delimiter: string;
}

export interface CsvOptions extends Observer {
  /** The columns that mark the header row, below any titles. An inner list gives alternative names. */
  required?: readonly (string | readonly string[])[];
  /** Told of a row with too many cells or a stray quotation mark. Without it, such a row is an error. */
  onBadRow?: (line: number, problem: string) => void;
}

const DELIMITERS = [",", ";", "\t", "|"];
/** How .xlsx, .ods and .xls files start. */
const WORKBOOK = /^(504b0304|d0cf11e0)/;
/** The header is looked for in this many rows. */
const MAX_TITLE_ROWS = 30;
/** Excel's hint on the first line, such as `sep=;`. */
const SEPARATOR_HINT = /^"?sep=(.)"?[,;\t]*(?=\r?\n)/i;

/** A byte order mark, after a spreadsheet took the file for Latin-1 and saved it again. */
const MISREAD_MARK = /^ï»¿/;

/** One spelling for "Exit Code", "exit-code", "exitCode" and " EXIT_CODE ". */
export function columnKey(name: string): string {
  const words = name
    .replace(MISREAD_MARK, "")
    .trim()
    .replace(/([a-z])([A-Z])/g, "$1_$2");
  return words.toLowerCase().replace(/[\s_-]+/g, "_");
}

function split(text: string, delimiter: string, { to, ltrim }: { to?: number; ltrim?: boolean }): string[][] {
  const record_delimiter = /^[^\r\n]*\r(?![\r\n])/.test(text) ? ["\r\n", "\n", "\r"] : ["\r\n", "\n"];
  return parse(text, { delimiter, to, ltrim, record_delimiter, relax_column_count: true, relax_quotes: true });
}

const filled = (cells: string[]): number => cells.filter((cell) => cell.trim() !== "").length;

/** The first rows, or as many as can be read: a sample may end inside a quoted cell. */
function firstRows(text: string, delimiter: string): string[][] {
  for (let count = MAX_TITLE_ROWS; count > 0; count >>= 1) {
    try {
      return split(text.slice(0, 2 ** 18), delimiter, { to: count });
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
    }
  }
  return [];
}

function missingFrom(cells: string[], required: CsvOptions["required"] = []): string[] {
  const keys = new Set(cells.map(columnKey));
  const choices = required.map((names) => [names].flat());
  return choices.filter((names) => !names.some((name) => keys.has(columnKey(name)))).map((names) => names[0] ?? "");
}

interface Header {
  delimiter: string;
  index: number;
  cells: string[];
  missing: string[];
}

/** The row that lacks the fewest required columns; with none required, the first of the widest. */
function findHeader(text: string, delimiters: string[], required: CsvOptions["required"]): Header | undefined {
  const candidates = delimiters.flatMap((delimiter) => {
    const rows = firstRows(text, delimiter).map((cells, index) => ({ delimiter, index, cells }));
    return rows
      .filter(({ cells }) => filled(cells) > 0)
      .map((row) => ({ ...row, missing: missingFrom(row.cells, required) }));
  });
  const rank = ({ missing, cells }: Header): number => (required?.length ? missing.length : -filled(cells));
  return candidates.sort((a, b) => rank(a) - rank(b) || a.index - b.index || filled(b.cells) - filled(a.cells))[0];
}

/** Undoes a change of line ends. Where they are mixed, those inside cells are data and stay. */
function withLineFeeds(text: string): string {
  const bare = text.replace(/^\ufeff+/, "");
  return /(?<!\r)\n/.test(bare) ? bare : bare.replace(/\r{0,2}\n|\r/g, "\n");
}

function locate(given: string, required: CsvOptions["required"]): { text: string; header: Header | undefined } {
  const whole = withLineFeeds(given);
  const hint = SEPARATOR_HINT.exec(whole);
  const text = whole.slice(hint?.[0].length);
  return { text, header: findHeader(text, hint?.[1] && hint[1] !== '"' ? [hint[1]] : DELIMITERS, required) };
}

/** Whether the start of a file has a header with these columns. */
export function hasCsvHeader(start: string, required: NonNullable<CsvOptions["required"]>): boolean {
  return locate(start, required).header?.missing.length === 0;
}

function splitAll(text: string, delimiter: string, ltrim: boolean, place: string): string[][] {
  try {
    return split(text, delimiter, { ltrim });
  } catch (cause) {
    if (!(cause instanceof CsvError)) throw cause;
    const whole =
      typeof cause.records === "number" && cause.records > 0
        ? split(text, delimiter, { to: cause.records, ltrim })
        : [];
    const problem = cause.code === "CSV_QUOTE_NOT_CLOSED" ? "a quoted cell never ends" : oneLine(cause.message);
    throw new BenchError("input", problem, {
      place: `${place}:${whole.reduce((line, cells) => line + linesOf(cells), 1)}`,
      next: "Check the quotation marks in that row, and that the file is not cut off.",
      cause,
    });
  }
}

function linesOf(cells: string[]): number {
  return cells.reduce((lines, cell) => lines + (cell.includes("\n") ? cell.split("\n").length - 1 : 0), 1);
}

function columnsOf(header: Header | undefined, place: string): string[] {
  if (!header) throw new BenchError("input", "it has no header row", { place });
  if (header.missing.length > 0) {
    throw new BenchError("input", `no header row has the column ${header.missing.join(", ")}`, {
      place,
      next: `Add or rename columns. The nearest row is: ${oneLine(header.cells.join(", "))}`,
    });
  }
  const columns = header.cells.map(columnKey);
  const twice = columns.find((column, index) => column !== "" && columns.indexOf(column) !== index);
  if (twice === undefined) return columns;
  throw new BenchError("input", `two columns are named "${oneLine(twice)}"`, { place, next: "Rename or remove one." });
}

/** Reads CSV as spreadsheets save it: any usual delimiter, a `sep=` line, titles, blank rows, a repeated header. */
export function parseCsv(given: string, place: string, { required, onBadRow }: CsvOptions = {}): CsvTable {
  const { text, header } = locate(given, required);
  const columns = columnsOf(header, place);
  const { delimiter = ",", index: headerIndex = 0, cells: names = [] } = header ?? {};
  // A header like `a, b, c` shows that the space belongs to the delimiter.
  const spaced = delimiter !== "\t" && names.length > 1 && names.slice(1).every((name) => name.startsWith(" "));
  const isHeader = (cells: string[]): boolean => columns.every((column, at) => columnKey(cells[at] ?? "") === column);
  let lines: string[] | undefined;
  // The lenient parser keeps the opening mark of a cell that is not closed properly, and reads on into later rows.
  const ranOn = (cell: string, from: number, before: number): boolean => {
    if (!cell.startsWith('"') || !cell.includes("\n")) return false;
    const written = (lines ??= text.split("\n")).slice(from - 1, before - 1).join("\n");
    return !written.includes(cell.replaceAll('"', '""'));
  };
  const rows: CsvRow[] = [];
  let next = 1;
  for (const [index, cells] of splitAll(text, delimiter, spaced, place).entries()) {
    const line = next;
    next += linesOf(cells);
    if (index <= headerIndex || filled(cells) === 0 || isHeader(cells)) continue;
    const isWide = filled(cells.slice(columns.length)) > 0;
    if (isWide || cells.some((cell) => ranOn(cell, line, next))) {
      const problem = isWide
        ? `the row has ${counted(cells.length, "cell")}, and the header has ${columns.length}`
        : `a stray quotation mark joins lines ${line} to ${next - 1} into one row`;
      const advice = "Put quotation marks around a cell that holds the delimiter, and double those inside it.";
      if (!onBadRow) throw new BenchError("input", problem, { place: `${place}:${line}`, next: advice });
      onBadRow(line, problem);
      continue;
    }
    const named = columns.map((column, at): [string, string] => [column, cells[at] ?? ""]);
    const row = { line, cells: Object.fromEntries(named.filter(([column]) => column !== "")) };
    const missing = columns.slice(cells.length).filter((column) => column !== "");
    rows.push(missing.length > 0 ? { ...row, missing } : row);
  }
  return { columns: columns.filter((column) => column !== ""), rows, delimiter };
}

/** UTF-8 or UTF-16, or else, with a warning, Windows-1252: what Excel's plain "CSV" is in western locales. */
export function decodeCsv(bytes: Uint8Array, place: string, { onWarning }: Observer = {}): string {
  if (WORKBOOK.test(Buffer.from(bytes.subarray(0, 4)).toString("hex"))) {
    throw new BenchError("input", "this is a workbook, and not CSV", { place, next: "Save the sheet as CSV." });
  }
  if (isUtf8(bytes) || bytes.includes(0)) return decodeText(bytes, place);
  onWarning?.(`${place} is not UTF-8, so the file was read as Windows-1252.`);
  return decodeText(bytes, place, { encoding: "windows-1252" });
}

export async function readCsv(path: string, options: CsvOptions = {}): Promise<CsvTable> {
  return parseCsv(decodeCsv(await readBytes(path), path, options), path, options);
}
