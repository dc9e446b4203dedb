import { z } from "zod";
import type { Outage } from "../../checker/index.js";
import { Verdict, type StoredAnswer } from "../../formats/run.js";
import { describeIssues } from "../../io/json.js";
import { oneLine } from "../../io/text.js";
import type { Claim, Turn } from "../../record/index.js";
import type { EncodedCase, EncodedWindow } from "../asker.js";

/** What came of asking one case. An `error` is an answer too: it is final. */
export type Reply = Omit<StoredAnswer, "id" | "ms"> | Outage;

/** A JavaScript string ends a little above 500 MiB, and a checker must be able to hold the line. */
export const MAX_CASE_BYTES = 400 * 2 ** 20;
const TURNS_A_CHUNK = 256;
const COMMA = Buffer.from(",");
const CLOSING = Buffer.from("]}\n");

type Options = Readonly<Record<string, string>>;

export function errorReply(reason: string): Reply {
  return { verdict: "error", reason };
}

export function encodeTurn(turn: Turn): Buffer {
  return Buffer.from(JSON.stringify(turn));
}

/** A case's line up to its first turn. */
function opening({ id, ...claim }: Claim, options: Options, more = {}): Buffer {
  const fields = { id, claim, ...(Object.keys(options).length > 0 && { options }), ...more, turns: [] };
  return Buffer.from(JSON.stringify(fields).slice(0, -"]}".length));
}

/** The length of a case's line, without its options. */
export function caseBytes(claim: Claim, { turns, bytes }: EncodedWindow): number {
  return opening(claim, {}).length + bytes + COMMA.length * Math.max(0, turns.length - 1) + CLOSING.length;
}

/** The turns as a list's items, a few at a time. `lead` comes before the first of each few. */
function* inChunks(turns: readonly Buffer[], lead: (start: number) => string, trail = ""): Generator<Buffer> {
  for (let start = 0; start < turns.length; start += TURNS_A_CHUNK) {
    const pieces: Buffer[] = [];
    for (const turn of turns.slice(start, start + TURNS_A_CHUNK)) pieces.push(COMMA, turn);
    pieces[0] = Buffer.from(lead(start));
    yield Buffer.concat([...pieces, Buffer.from(trail)]);
  }
}

/** A case as one line, in chunks. */
export function* caseLine({ claim, turns }: EncodedCase, options: Options): Generator<Buffer> {
  yield opening(claim, options);
  yield* inChunks(turns, (start) => (start > 0 ? "," : ""));
  yield CLOSING;
}

/**
 * A case for a module's host, which holds the last window that it was sent. New turns go first, in lines that are
 * lists. In the case's own line, `keep` gives the stretch of the held window that comes before them.
 */
export function* hostLines(
  { claim, turns }: EncodedCase,
  options: Options,
  held: readonly Buffer[],
): Generator<Buffer> {
  const same = (a?: Buffer, b?: Buffer): boolean => a !== undefined && b !== undefined && (a === b || a.equals(b));
  const start = Math.max(
    0,
    held.findIndex((turn) => same(turn, turns[0])),
  );
  let kept = 0;
  while (same(held[start + kept], turns[kept])) kept++;
  yield* inChunks(turns.slice(kept), () => "[", "]\n");
  yield Buffer.concat([opening(claim, options, { keep: [start, start + kept] }), CLOSING]);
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

export function withoutNulls(fields: object): Record<string, unknown> {
  return Object.fromEntries(Object.entries(fields).filter(([, field]) => field !== null));
}

/** A line's fields, without those that are null, or `undefined` if it is no JSON object. */
export function fieldsOf(line: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(line);
    return typeof value !== "object" || value === null || Array.isArray(value) ? undefined : withoutNulls(value);
  } catch {
    return undefined;
  }
}

export function parseReply(fields: Record<string, unknown>): Reply | { invalid: string } {
  if (typeof fields.error === "string" && !("verdict" in fields)) return errorReply(oneLine(fields.error, 1000));
  const parsed = ("outage" in fields ? SentOutage : SentAnswer).safeParse(fields);
  return parsed.success ? parsed.data : { invalid: describeIssues(parsed.error) };
}
