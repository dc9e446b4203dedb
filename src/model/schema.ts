import { z } from "zod";
import { describeIssues } from "../io/json.js";
import { oneLine } from "../io/text.js";
import { jsonOrNothing } from "./json.js";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** A string that servers are asked to keep within `length`. Not all can, so a longer one is still accepted. */
export function boundedText(length: number): z.ZodString {
  return z.string().meta({ maxLength: length });
}

export function toWireSchema(schema: z.ZodType): JsonSchema {
  const wire = { ...z.toJSONSchema(schema) };
  delete wire.$schema;
  return wire;
}

const BOUNDS = new Set(["minLength", "maxLength", "minimum", "maximum", "minItems", "maxItems"]);

/** Anthropic refuses a schema that has bounds. */
export function withoutBounds(schema: JsonSchema): unknown {
  const unbounded = (key: string, value: unknown): unknown =>
    BOUNDS.has(key) && typeof value === "number" ? undefined : value;
  return JSON.parse(JSON.stringify(schema, unbounded));
}

const plain = (word: unknown): string => String(word).trim().toLowerCase().replace(/[ -]/g, "_");

/** Puts "Not Shown" into the schema's own spelling. Not every server holds a model to an enum's letter case. */
function respell(value: unknown, schema: JsonSchema | boolean | undefined): unknown {
  if (typeof schema !== "object") return value;
  if (typeof value === "string") return schema.enum?.find((word) => plain(word) === plain(value)) ?? value;
  if (Array.isArray(value)) return value.map((item) => respell(item, [schema.items].flat()[0]));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, respell(item, schema.properties?.[key])]));
}

/** The reply is the whole text, or all that follows the thinking. A draft inside the thinking is never read. */
function finalJson(text: string): unknown {
  const starts = [...text.matchAll(/<\/think(?:ing)?>/g)].slice(0, 20).map((tag) => tag.index + tag[0].length);
  for (const start of [0, ...starts]) {
    const rest = text.slice(start).trim();
    const value = jsonOrNothing(/^```(?:json)?([^]*)```$/i.exec(rest)?.[1] ?? rest);
    if (value !== undefined) return value;
  }
  return undefined;
}

export function parseReply<T>(text: string, schema: z.ZodType<T>, wire: JsonSchema): { value: T } | { flaw: string } {
  const json = finalJson(text);
  if (json === undefined) return { flaw: `the reply is not JSON: ${oneLine(text, 80) || "it is empty"}` };
  const parsed = schema.safeParse(respell(json, wire));
  return parsed.success ? { value: parsed.data } : { flaw: `the reply is invalid: ${describeIssues(parsed.error)}` };
}
