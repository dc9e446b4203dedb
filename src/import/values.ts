import { BenchError } from "../io/errors.js";
import { parsePythonJson } from "./python-json.js";

// Transcripts vary from release to release, so their fields are read leniently: a wrong type counts as absent.

export type Fields = Readonly<Record<string, unknown>>;
const NO_FIELDS: Fields = Object.freeze({});

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function fieldsOf(value: unknown): Fields {
  return isFields(value) ? value : NO_FIELDS;
}

export function listOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

export function stringOf(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

/** An id or a name, which logs write as text or as a number. */
export function idOf(value: unknown): string | undefined {
  return typeof value === "number" ? String(value) : stringOf(value) || undefined;
}

export function integerOf(value: unknown): number | undefined {
  const text = typeof value === "string" && value.length < 40 ? value.normalize("NFKC").trim() : "";
  const number = /^[-+]?\d+([.,]0+|([.,]\d+)?e[-+]?\d+)?$/i.test(text) ? Number(text.replace(",", ".")) : value;
  return typeof number === "number" && Number.isSafeInteger(number) ? number : undefined;
}

export function dig(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((inner, key) => fieldsOf(inner)[key], value);
}

export function hasFields(value: unknown, ...keys: string[]): boolean {
  return isFields(value) && keys.every((key) => key in value);
}

/** The object or list that a string spells in JSON. Anything else is given back as it is. */
export function decoded(value: unknown): unknown {
  if (typeof value !== "string" || !/^\s*[[{]/.test(value)) return value;
  try {
    return parsePythonJson(value, "");
  } catch (error) {
    if (error instanceof BenchError) return value;
    throw error;
  }
}

const TEXT_BLOCKS = new Set<unknown>(["text", "output_text", "input_text", undefined]);

/** The text of a message's content: a string, or a list of blocks, of which thinking and images are left out. */
export function textOf(content: unknown): string {
  if (typeof content === "string") return content;
  const blocks = isFields(content) ? [content] : listOf(content);
  const texts = blocks.map((block) => (isFields(block) && TEXT_BLOCKS.has(block.type) ? block.text : block));
  return texts.filter((text) => typeof text === "string").join("\n");
}

/** A tool's result as text. Data that is not a list of content blocks is kept as JSON. */
export function outputOf(content: unknown): string {
  if (content === undefined || content === null) return "";
  const isBlock = (block: unknown): boolean => /text|image|audio|document/.test(stringOf(dig(block, "type")) ?? "");
  const blocks = Array.isArray(content) && (content.length === 0 || content.some(isBlock));
  return typeof content === "string" || blocks ? textOf(content) : JSON.stringify(content);
}

/** Standard output and standard error as one text. */
export function joinOutput(...parts: (string | undefined)[]): string {
  const join = (all: string, part = ""): string => (all && part && !all.endsWith("\n") ? `${all}\n` : all) + part;
  return parts.reduce(join, "");
}

/** A set of names, from a text that lists them. */
export function namesIn(text: string): ReadonlySet<unknown> {
  return new Set(text.trim().split(/\s+/));
}
