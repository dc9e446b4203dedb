import type { Function as FunctionNode } from "acorn";

// What can be known of a value in a cell without running it.

/** A tool call's result, or one field of it. */
export interface Returned {
  kind: "returned";
  /** The call's number in its cell. */
  call: number;
  field?: string;
  /** What the cell prints in its place if it is empty. */
  fallback?: string;
  /** The cell keeps only this many characters of its start. */
  limit?: number;
}

export type Piece = string | Returned | { kind: "json"; of: Value } | { kind: "unknown" };
export type Scope = { names: Map<string, Value>; outer?: Scope };

export type Value =
  | { kind: "constant"; value: string | number | boolean | null | undefined }
  | { kind: "list"; items: Value[]; /** It may have other items. */ open?: boolean }
  | { kind: "object"; fields: Map<string, Value>; /** Results that were spread into it. */ rest?: Returned }
  | { kind: "text"; pieces: Piece[] }
  | { kind: "function"; node: FunctionNode; scope: Scope }
  | Exclude<Piece, string>;

export const UNKNOWN: Value & Piece = { kind: "unknown" };
/** Stands in a command for a part that only running the cell would tell. */
export const GAP = "…";
const MOST_CHARACTERS = 2 ** 22;
const MOST_PIECES = 1000;
const MOST_VALUES = 20_000;

export function constant(value: unknown): Value {
  const isPlain = typeof value === "string" || typeof value === "number" || typeof value === "boolean";
  return isPlain || value === null || value === undefined ? { kind: "constant", value } : UNKNOWN;
}

export function stringIn(value: Value | undefined): string | undefined {
  return value?.kind === "constant" && typeof value.value === "string" ? value.value : undefined;
}

export function numberIn(value: Value | undefined): number | undefined {
  return value?.kind === "constant" && typeof value.value === "number" ? value.value : undefined;
}

/** The values as one text, as `+` or a template would join them. */
export function joined(values: readonly Value[]): Value {
  const pieces: Piece[] = [];
  let length = 0;
  for (const value of values) {
    const known = value.kind === "returned" || value.kind === "json" ? value : UNKNOWN;
    for (const piece of value.kind === "text"
      ? value.pieces
      : [value.kind === "constant" ? String(value.value) : known]) {
      const last = pieces.at(-1);
      length += typeof piece === "string" ? piece.length : 0;
      if (length > MOST_CHARACTERS || pieces.length > MOST_PIECES) return UNKNOWN;
      if (typeof piece === "string" && typeof last === "string") pieces[pieces.length - 1] = last + piece;
      else if (piece !== "") pieces.push(piece);
    }
  }
  const [first = ""] = pieces;
  if (pieces.length > 1) return { kind: "text", pieces };
  return typeof first === "string" ? constant(first) : first;
}

export function member(value: Value, key: Value): Value {
  if (key.kind !== "constant") return UNKNOWN;
  const name = String(key.value);
  if (value.kind === "returned") return value.field ? UNKNOWN : { kind: "returned", call: value.call, field: name };
  if (value.kind === "object")
    return value.fields.get(name) ?? (value.rest ? member(value.rest, key) : constant(undefined));
  if (value.kind !== "list" || value.open) return UNKNOWN;
  return name === "length" ? constant(value.items.length) : (value.items[Number(name)] ?? UNKNOWN);
}

/** The value as data, with gaps for what is not known, and whether there were none. */
export function plainOf(given: Value): { data: unknown; whole: boolean } {
  let [whole, values, characters] = [true, 0, 0];
  const gap = (): string => ((whole = false), GAP);
  const plain = (value: Value, depth: number): unknown => {
    // A list may hold itself, or another list many times over.
    if (++values > MOST_VALUES || depth > 50 || (characters += stringIn(value)?.length ?? 0) > MOST_CHARACTERS)
      return gap();
    if (value.kind === "constant") return value.value;
    if (value.kind === "list" && !value.open) return value.items.map((item) => plain(item, depth + 1));
    if (value.kind === "text") return value.pieces.map((piece) => (typeof piece === "string" ? piece : gap())).join("");
    if (value.kind !== "object" || value.rest) return gap();
    return Object.fromEntries([...value.fields].map(([name, inner]) => [name, plain(inner, depth + 1)]));
  };
  return { data: plain(given, 0), whole };
}

export function asJson(value: Value): Value {
  const { data, whole } = plainOf(value);
  return whole ? constant(JSON.stringify(data)) : { kind: "json", of: value };
}
