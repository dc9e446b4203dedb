import { z } from "zod";
import { BenchError } from "../io/errors.js";
import { describeIssues } from "../io/json.js";
import { MODEL_DEFAULTS, type ModelOptions } from "./client.js";

const number = z
  .string()
  .regex(/^\d+(\.\d+)?$/, "expected a number, such as 8192 or 0.5")
  .transform(Number);
const whole = (least: number): z.ZodType<number, string> => number.pipe(z.int().min(least));

const Written = z.object({
  context: whole(1024).default(MODEL_DEFAULTS.contextTokens),
  reply_tokens: whole(16).default(MODEL_DEFAULTS.replyTokens),
  temperature: number.pipe(z.number().max(2)).optional(),
  think: z.stringbool("expected true or false").optional(),
  seed: whole(0).optional(),
  retries: whole(0).default(MODEL_DEFAULTS.retries),
});

export interface ModelSettings<Own extends string = never> {
  client: ModelOptions & { contextTokens: number; replyTokens: number };
  seed: number | undefined;
  /** The caller's own options, each a whole number of at least 1. */
  counts: Partial<Record<Own, number>>;
}

/** Reads `--option NAME=VALUE` pairs. A name that nobody reads is refused: a misspelt setting would pass unseen. */
export function readModelSettings<Own extends string = never>(
  options: Readonly<Record<string, string>>,
  ownCounts: readonly Own[] = [],
): ModelSettings<Own> {
  const names = [...Object.keys(Written.shape), ...ownCounts];
  const refuse = (problem: string): never => {
    throw new BenchError("usage", `--option ${problem}`);
  };
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown !== undefined) refuse(`${JSON.stringify(unknown)} is not one of ${names.join(", ")}`);
  const parsed = Written.safeParse(options);
  if (!parsed.success) return refuse(describeIssues(parsed.error));
  const { context, reply_tokens, temperature, think, seed, retries } = parsed.data;
  if (reply_tokens >= context) refuse(`reply_tokens (${reply_tokens}) leaves no room in the context (${context})`);

  const counts: Partial<Record<Own, number>> = {};
  for (const name of ownCounts.filter((own) => own in options)) {
    counts[name] = whole(1).safeParse(options[name]).data ?? refuse(`${name}: expected a whole number of at least 1`);
  }
  return { client: { contextTokens: context, replyTokens: reply_tokens, temperature, think, retries }, seed, counts };
}
