import { z } from "zod";
import { DATE_ORDERS } from "../io/dates.js";
import { Bar, Profile } from "../formats/manifest.js";
import { FolderName } from "../formats/study.js";

export const MAX_SEEDS = 100;

const Text = z.string("expected text, and not a list or a mapping").trim().min(1, "it is empty");
const Flag = z.stringbool({ error: "expected true or false" });

function whole(most: number, message = `expected a whole number from 1 to ${most}`): z.ZodType<number> {
  return z
    .string(message)
    .trim()
    .regex(/^\d+(\.0+)?$/, message)
    .transform(Number)
    .pipe(z.number().min(1, message).max(most, message));
}

function oneOf<const T extends readonly string[]>(words: T): z.ZodType<T[number]> {
  return Text.toLowerCase().pipe(z.literal(words, `expected one of ${words.join(", ")}`));
}

/** One value stands for a list of one. */
function list<T>(item: z.ZodType<T>, least = 1): z.ZodType<T[]> {
  const listed = (value: unknown): unknown => (Array.isArray(value) || value === undefined ? value : [value]);
  return z.preprocess(listed, z.array(item, "it is missing").min(least, "the list is empty"));
}

function fields<Shape extends z.ZodRawShape>(what: string, shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const names = Object.keys(shape).join(", ");
  return z.strictObject(shape, {
    error: ({ code }) => `${code === "unrecognized_keys" ? "no such field" : "expected fields"}. ${what} has: ${names}`,
  });
}

/** A bare word stands for an entry with that one field. */
function shortFor(field: string): (value: unknown) => unknown {
  return (value) => (typeof value === "string" ? { [field]: value } : value);
}

const ORIGIN = {
  logs: list(Text).optional(),
  record: Text.optional(),
  format: Text.optional(),
  map: list(Text).optional(),
  date_order: oneOf(DATE_ORDERS).optional(),
  redact_secrets: Flag.optional(),
};

const ExamEntry = fields("An exam", {
  name: Text.pipe(FolderName).optional(),
  profile: oneOf(Profile.options).optional(),
  bank: Text.optional(),
  bar: oneOf(Bar.shape.name.options).optional(),
  per_group: whole(10_000).optional(),
  split: Text.toLowerCase().optional(),
  exclude: list(Text, 0).optional(),
  ...ORIGIN,
});
export type ExamEntry = z.infer<typeof ExamEntry>;

const Words = z.union([Text, z.array(z.string()).min(1)], "expected a command line, or a list of its words");
const OptionName = z.string().regex(/^[A-Za-z][\w.-]*$/);

const CheckerEntry = fields("A checker", {
  checker: list(Text).optional(),
  command: Words.optional(),
  batch: Words.optional(),
  name: Text.optional(),
  model: list(Text).optional(),
  options: z
    .record(OptionName, list(z.string("expected a value, or a list of values")), "expected NAME: VALUE pairs")
    .optional(),
  parts: list(Text).optional(),
  include: list(Text, 0).optional(),
  timeout: Text.regex(/^\d+(\.\d+)?(e[+-]?\d+)?$/i, "expected seconds, such as 120")
    .transform(Number)
    .optional(),
  concurrency: whole(10_000).optional(),
  allow_read: list(Text, 0).optional(),
  allow_env: list(Text, 0).optional(),
  allow_network: Flag.optional(),
  isolation: oneOf(["auto", "sandbox", "process"]).optional(),
});
export type CheckerEntry = z.infer<typeof CheckerEntry>;

const SEEDS = `expected how many, from 1 to ${MAX_SEEDS}, or a list of seeds`;

/** A study file, as its author writes it. */
export const StudyFile = fields("A study file", {
  ...ORIGIN,
  seeds: z.union([whole(MAX_SEEDS, SEEDS), z.array(Text).min(1, SEEDS).max(MAX_SEEDS, SEEDS)], SEEDS).optional(),
  exams: list(z.preprocess(shortFor("profile"), ExamEntry)).optional(),
  checkers: list(z.preprocess(shortFor("checker"), CheckerEntry)),
  redact: Flag.optional(),
});
export type StudyFile = z.infer<typeof StudyFile>;
