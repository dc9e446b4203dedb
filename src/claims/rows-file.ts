// A user's table, in whichever of the usual forms it comes: claims, labels, or facts to group by.
import { z } from "zod";
import { columnKey, decodeCsv, parseCsv } from "../io/csv.js";
import { parseAs, parseJson, parseJsonLines, readBytes } from "../io/json.js";
import type { Observer } from "../io/progress.js";
import type { Source } from "../record/index.js";
import { folded } from "./agents.js";
import { sourceWords } from "./evidence.js";

const Cell = z.union([z.string(), z.number(), z.boolean()], "expected text").nullish();
const Fields = z.record(z.string(), z.unknown());

export interface Row {
  fields: Record<string, unknown>;
  source: Source;
}

/** JSON Lines, a JSON list or CSV. A CSV's header is the row that has one name from each of the `required` lists. */
export async function readRows(file: string, required: string[][], observer: Observer): Promise<Row[]> {
  const text = decodeCsv(await readBytes(file), file, observer);
  if (/^\s*\[\s*[{\]]/.test(text)) {
    const list = parseAs(z.array(Fields), parseJson(text, file), file);
    return list.map((fields, at) => ({ fields, source: { file, path: `[${at}]` } }));
  }
  if (/^\s*(?:\{|$)/.test(text) || /\.jsonl?(?:\.gz)?$/i.test(file)) {
    return parseJsonLines(text, Fields, file).map(({ value, line }) => ({ fields: value, source: { file, line } }));
  }
  return parseCsv(text, file, { required }).rows.map(({ cells, line }) => ({ fields: cells, source: { file, line } }));
}

/** Gives the first spelling that it met of each value: "Red" for a later "red", and "1" for "1.0". */
export function firstSpellings(): (value: string) => string {
  const first = new Map<string, string>();
  return (value) => {
    const key = folded(value).replace(/(?<=^\d+)\.0+$/, "");
    if (!first.has(key)) first.set(key, value);
    return first.get(key) ?? value;
  };
}

/** The cell under any of these names. Blank is the same as absent. */
export function cellIn({ fields, source }: Row, names: readonly string[]): string | undefined {
  const [key, value] = Object.entries(fields).find(([name]) => names.includes(columnKey(name))) ?? [];
  return String(parseAs(Cell, value, `${sourceWords(source)}: ${key}`) ?? "").trim() || undefined;
}
