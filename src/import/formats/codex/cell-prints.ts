import { decoded, fieldsOf, isFields, listOf } from "../../values.js";
import type { CellPlan } from "./cell-plan.js";
import type { Piece, Returned, Value } from "./cell-values.js";

/** What a cell's prints show of its calls' results, and what it printed besides. */
export interface Printed {
  /** By call: the fields that were printed, or under `whole` the result itself. `cut` is set if only a start was. */
  results: Map<number, Record<string, unknown>>;
  /** What it printed by itself. */
  words: string[];
  /** How many prints could not be traced to a call or to the cell's own text. */
  untraced: number;
}

/** Pairs prints with what was printed, as far as that is certain. `isWhole`: the cell ran to its end. */
function paired(prints: CellPlan["prints"], texts: readonly string[], isWhole: boolean): [Value, string][] {
  const certain = prints.filter(({ times }) => times === "once");
  const zip = (some: CellPlan["prints"], from: number): [Value, string][] =>
    some.flatMap(({ value }, index): [Value, string][] => {
      const text = texts[from + index];
      return text === undefined ? [] : [[value, text]];
    });
  if (isWhole && texts.length === certain.length) return zip(certain, 0);
  if (isWhole && texts.length === prints.length && prints.every(({ times }) => times !== "many")) return zip(prints, 0);
  const first = prints.findIndex(({ times }) => times !== "once");
  if (first < 0) return !isWhole && texts.length <= prints.length ? zip(prints, 0) : [];
  if (isWhole && texts.length < certain.length) return [];
  const last = prints.slice(prints.findLastIndex(({ times }) => times !== "once") + 1);
  return [...zip(prints.slice(0, first), 0), ...(isWhole ? zip(last, texts.length - last.length) : [])];
}

type Found = [Returned, unknown];

/** The parts of printed data that are results. */
function inData(value: Value, data: unknown): Found[] | undefined {
  if (value.kind === "returned") return [[value, data]];
  if (value.kind === "text" || value.kind === "json") return typeof data === "string" ? inText(value, data) : undefined;
  if (value.kind === "list" && !value.open)
    return listOf(data).flatMap((item, index) => inner(value.items[index], item));
  if (value.kind !== "object" || !isFields(data)) return undefined;
  const rest = Object.fromEntries(Object.entries(data).filter(([name]) => !value.fields.has(name)));
  const spread: Found[] = value.rest ? [[value.rest, rest]] : [];
  return [...spread, ...[...value.fields].flatMap(([name, one]) => inner(one, fieldsOf(data)[name]))];
}

const inner = (value: Value | undefined, data: unknown): Found[] => (value && inData(value, data)) ?? [];

const isNumber = (piece: Piece | undefined): boolean =>
  typeof piece === "object" &&
  piece.kind === "returned" &&
  /^(exit_code|session_id|wall_time_seconds)$/.test(piece.field ?? "");

/** Cuts a printed text at the cell's own words around the results in it, as in `exit=${r.exit_code}\n${r.output}`. */
function inText(value: Value, text: string): Found[] | undefined {
  if (value.kind === "json") return inData(value.of, decoded(text));
  if (value.kind === "returned") return [[value, value.field ? text : decoded(text)]];
  if (value.kind !== "text") return undefined;
  const pieces = [...value.pieces];
  const found: Found[] = [];
  let rest = text;
  // Words and numbers come off both ends first, since an output may hold anything.
  for (const end of ["start", "end"] as const) {
    for (let piece = pieces.at(end === "start" ? 0 : -1); piece; piece = pieces.at(end === "start" ? 0 : -1)) {
      const number = (end === "start" ? /^(-?[\d.]+|undefined|null)/ : /(-?\d+|undefined|null)$/).exec(
        end === "start" ? rest : rest.slice(-20),
      )?.[0];
      const taken =
        typeof piece === "string"
          ? piece
          : isNumber(piece) && piece.kind === "returned"
            ? (number ?? piece.fallback)
            : undefined;
      if (taken === undefined) break;
      if (!(end === "start" ? rest.startsWith(taken) : rest.endsWith(taken))) return undefined;
      if (typeof piece === "object" && piece.kind === "returned") found.push([piece, taken]);
      rest = end === "start" ? rest.slice(taken.length) : rest.slice(0, rest.length - taken.length);
      pieces.splice(end === "start" ? 0 : -1, 1);
    }
  }
  const [first, separator, ...others] = pieces;
  if (first === undefined || typeof first === "string") return found;
  if (separator === undefined) return [...found, ...(inText(first, rest) ?? [])];
  // Between two results, the cell's words must stand only once.
  const parts = typeof separator === "string" ? rest.split(separator) : [];
  if (parts.length !== 1 + pieces.filter((piece) => piece === separator).length) return found;
  const after = inText({ kind: "text", pieces: others }, parts.slice(1).join(String(separator)));
  return after && [...found, ...(inText(first, parts[0] ?? "") ?? []), ...after];
}

/** Traces each printed text to the calls whose results it shows. */
export function tracePrints({ calls, prints }: CellPlan, texts: readonly string[], isWhole: boolean): Printed {
  const printed: Printed = { results: new Map(), words: [], untraced: texts.length };
  for (const [value, text] of paired(prints, texts, isWhole)) {
    const found = (inText(value, text) ?? []).filter(
      ([{ call }]) => !calls[call]?.altered && calls[call]?.times !== "many",
    );
    if (value.kind === "constant") printed.words.push(text);
    if (value.kind === "constant" || found.length > 0) printed.untraced--;
    for (const [{ call, field = "whole", fallback, limit = Infinity }, data] of found) {
      const isCut = typeof data === "string" && data.length >= limit;
      const shown = {
        [field]: fallback !== undefined && String(data) === fallback ? "" : data,
        ...(isCut && { cut: true }),
      };
      printed.results.set(call, { ...printed.results.get(call), ...shown });
    }
  }
  return printed;
}
