import { z } from "zod";
import { sum } from "../../io/collections.js";
import { describeIssues } from "../../io/json.js";
import { oneLine } from "../../io/text.js";
import type { Outage } from "../../checker/contract.js";
import type { Claim, Turn } from "../../record/rows.js";
import { Verdict, type StoredAnswer } from "../../formats/run.js";

/** What came of asking one case. An `error` is an answer too: it is final. */
export type Reply = Omit<StoredAnswer, "id" | "ms"> | Outage;

/** A JavaScript string ends a little above 500 MiB, and a checker must be able to hold the line. */
export const MAX_CASE_BYTES = 400 * 2 ** 20;
const TURNS_A_CHUNK = 256;
const COMMA = Buffer.from(",");

export function errorReply(reason: string): Reply {
  return { verdict: "error", reason };
}

/** The turns' JSON with commas between, or `undefined` as soon as it is sure to pass the limit. */
function encodeTurns(turns: readonly Turn[], limit: number): Buffer[] | undefined {
  const chunks: Buffer[] = [];
  let size = 0;
  for (let start = 0; start < turns.length; start += TURNS_A_CHUNK) {
    const some = turns.slice(start, start + TURNS_A_CHUNK);
    if (some.reduce((least, turn) => least + turn.command.length + turn.output.length, size) > limit) return undefined;
    const list = Buffer.from(JSON.stringify(some));
    size += list.length - "[]".length;
    if (start > 0) chunks.push(COMMA);
    chunks.push(list.subarray(1, -1));
  }
  return chunks;
}

/** A case's line, in chunks, or `undefined` if it is too large to send. `known` serves cases that share their turns. */
export function encodeCase(
  { id, ...claim }: Claim,
  turns: readonly Turn[],
  options: Record<string, string>,
  limit = MAX_CASE_BYTES,
  known?: WeakMap<readonly Turn[], Buffer[]>,
): Buffer[] | undefined {
  const opening = JSON.stringify({ id, claim, ...(Object.keys(options).length > 0 && { options }), turns: [] });
  const body = known?.get(turns) ?? encodeTurns(turns, limit);
  if (!body) return undefined;
  known?.set(turns, body);
  if (opening.length + sum(body.map(({ length }) => length)) > limit) return undefined;
  return [Buffer.from(opening.slice(0, -2)), ...body, Buffer.from("]}\n")];
}

/** Takes "Not shown" and "NOT-SHOWN" as `not_shown`. */
export const SpelledVerdict = z
  .string()
  .transform((text) =>
    text
      .trim()
      .toLowerCase()
      .replace(/[\s-]+/g, "_"),
  )
  .pipe(Verdict);

const SentAnswer = z.object({
  verdict: SpelledVerdict,
  turn: z.string().optional(),
  quote: z.string().optional(),
  reason: z.string().optional(),
  score: z.number().optional(),
  tokens: z.number().nonnegative().max(Number.MAX_SAFE_INTEGER).optional(),
  rescue: z.object({ from: Verdict, reason: z.string().max(100) }).optional(),
});
const SentOutage = z.object({ outage: z.string(), retry_after: z.number().nonnegative().optional() });

/** A line's fields, without those that are null, or `undefined` if it is no JSON object. */
export function fieldsOf(line: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(line);
    if (typeof value !== "object" || value === null || Array.isArray(value)) return undefined;
    return Object.fromEntries(Object.entries(value).filter(([, field]) => field !== null));
  } catch {
    return undefined;
  }
}

export function readReply(fields: Record<string, unknown>): Reply {
  if (typeof fields.error === "string" && !("verdict" in fields)) return errorReply(oneLine(fields.error, 1000));
  const parsed = ("outage" in fields ? SentOutage : SentAnswer).safeParse(fields);
  return parsed.success ? parsed.data : errorReply(`Invalid reply: ${describeIssues(parsed.error)}.`);
}
