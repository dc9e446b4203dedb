import { z } from "zod";
import { BenchError } from "../io/errors.js";
import { parseAs, parseJson, parseJsonLines, readText } from "../io/json.js";
import { compareText, oneLine } from "../io/text.js";

export function isEpisodeRow(row: unknown): boolean {
  return typeof row === "object" && row !== null && "turns" in row;
}

function parseRows<Row>(text: string, schema: z.ZodType<Row>, path: string): { value: Row; place: string }[] {
  if (!text.trimStart().startsWith("[")) {
    return parseJsonLines(text, schema, path).map(({ value, line }) => ({ value, place: `${path}:${line}` }));
  }
  const rows = parseAs(z.array(schema), parseJson(text, path), path);
  return rows.map((value, index) => ({ value, place: `${path}[${index}]` }));
}

/** A bank's rows, from JSON Lines or a JSON list, sorted by id. */
export async function readRows<Row extends { id: string }>(path: string, schema: z.ZodType<Row>): Promise<Row[]> {
  const rows = parseRows(await readText(path), schema, path);
  const places = new Map<string, string>();
  for (const { value, place } of rows) {
    const first = places.get(value.id);
    if (first) {
      const next = "Give each row its own id.";
      throw new BenchError("input", `the id "${oneLine(value.id)}" is also at ${first}`, { place, next });
    }
    places.set(value.id, place);
  }
  return rows.map(({ value }) => value).sort((a, b) => compareText(a.id, b.id));
}
