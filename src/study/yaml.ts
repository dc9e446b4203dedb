import { isMap, isNode, isPair, isScalar, LineCounter, parseDocument, visit, type Document } from "yaml";
import type { z } from "zod";
import { BenchError, messageOf } from "../io/errors.js";
import { readText } from "../io/json.js";
import { oneLine } from "../io/text.js";

const MAX_CHARACTERS = 200_000;
const NOTHING = new Set(["", "~", "null", "Null", "NULL"]);
const REFERENCE = "docs/study.md describes the file.";

/** `per-group`, `perGroup` and `Per Group` are all `per_group`. */
function plainKey(key: string): string {
  return key
    .trim()
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .replace(/[\s-]+/g, "_")
    .toLowerCase();
}

/** Drops the fields that have no value, and evens out the keys. A checker's options are its own, and stay as typed. */
function tidy(document: Document, placeOf: (node: unknown) => string): void {
  visit(document, {
    Map(_, map, above) {
      const parent = above.at(-1);
      if (isPair(parent) && isScalar(parent.key) && parent.key.value === "options") return;
      const seen = new Set<string>();
      for (const { key } of map.items) {
        if (!isScalar(key) || typeof key.value !== "string") continue;
        const plain = plainKey(key.value);
        if (seen.has(plain))
          throw new BenchError("input", `"${oneLine(plain)}" is given twice`, { place: placeOf(key) });
        seen.add(plain);
        key.value = plain;
      }
      map.items = map.items.filter(
        ({ value }) =>
          !(value === null || (isScalar(value) && value.type === "PLAIN" && NOTHING.has(String(value.value)))),
      );
    },
  });
}

/** The key or item that `path` leads to, or the nearest one above it. */
function nodeAt(document: Document, path: readonly PropertyKey[]): unknown {
  if (path.length === 0) return document.contents;
  const parent = path.length === 1 ? document.contents : document.getIn(path.slice(0, -1), true);
  const key = isMap(parent) && parent.items.find((pair) => isScalar(pair.key) && pair.key.value === path.at(-1))?.key;
  return key || (document.getIn(path, true) ?? nodeAt(document, path.slice(0, -1)));
}

export interface ParsedYaml<T> {
  value: T;
  /** `file:line` of a field. */
  placeAt: (...path: PropertyKey[]) => string;
}

/** Reads YAML or JSON. Every scalar reaches the schema as the text that was typed, so `1.10` and `no` stay as they are. */
export async function readYaml<T>(file: string, schema: z.ZodType<T>): Promise<ParsedYaml<T>> {
  const text = (await readText(file)).replace(/\r\n?/g, "\n");
  if (text.length > MAX_CHARACTERS) {
    const next = "If these are logs, name a checker too: study LOGS --checker rules --out DIR";
    throw new BenchError("limit", `a study file holds at most ${MAX_CHARACTERS} characters`, { place: file, next });
  }
  const lineCounter = new LineCounter();
  const lineAt = (offset = 0): string => `${file}:${lineCounter.linePos(offset).line}`;
  const placeOf = (node: unknown): string => lineAt(isNode(node) ? node.range?.[0] : 0);
  const document = parseDocument(text, { schema: "failsafe", merge: true, prettyErrors: false, lineCounter });
  const [error] = document.errors;
  if (error) {
    const problem = error.code === "MULTIPLE_DOCS" ? "it holds more than one document" : oneLine(error.message);
    throw new BenchError("input", `not valid YAML or JSON: ${problem}`, {
      place: lineAt(error.pos[0]),
      next: REFERENCE,
    });
  }
  if (document.contents === null) throw new BenchError("input", "it is empty", { place: file, next: REFERENCE });
  tidy(document, placeOf);
  const placeAt = (...path: PropertyKey[]): string => placeOf(nodeAt(document, path));
  let plain: unknown;
  try {
    plain = document.toJS();
  } catch (cause) {
    throw new BenchError("input", `not valid YAML: ${oneLine(messageOf(cause))}`, { place: file, cause });
  }
  const parsed = schema.safeParse(plain);
  if (parsed.success) return { value: parsed.data, placeAt };
  // A misspelt field is the cause of the missing one.
  const { issues } = parsed.error;
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  const path = [...(issue?.path ?? []), ...(issue?.code === "unrecognized_keys" ? issue.keys.slice(0, 1) : [])];
  const field = path.findLast((step) => typeof step === "string");
  const given = issue?.code === "unrecognized_keys" ? undefined : document.getIn(path);
  const typed = typeof given === "string" && given !== "" ? ` (it says "${oneLine(given, 40)}")` : "";
  const problem = `${field === undefined ? "" : `${oneLine(field, 40)}: `}${oneLine(issue?.message ?? "", 400)}`;
  throw new BenchError("input", problem + typed, { place: placeAt(...path), next: REFERENCE });
}
