import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { z } from "zod";
import { isQuoted } from "../terminal/index.js";
import { Source, Time, type RecordReader, type Turn } from "../record/index.js";
import type { StoredAnswer } from "../formats/run.js";

const MAX_COMMAND = 2000;

/** The turn on which a verdict rests. */
export const Evidence = z.object({
  turn: z.string(),
  time: Time,
  /** Its place among the turns that the checker was given, counted from 1. */
  step: z.int(),
  /** Its first 2,000 characters. */
  command: z.string(),
  exit_code: z.int().optional(),
  /** What the checker quoted, if that is a whole line of the turn's output. */
  line: z.string().optional(),
  source: Source.optional(),
});
export type Evidence = z.infer<typeof Evidence>;

/** What an answer cites, as far as the turns bear it out. An invented turn or line is never passed on. */
export function evidenceIn(answer: StoredAnswer, turns: readonly Turn[]): Evidence | undefined {
  const { quote } = answer;
  const quotes = (turn: Turn): boolean => quote !== undefined && isQuoted(quote, turn);
  const at = turns.findLastIndex((turn) => (answer.turn === undefined ? quotes(turn) : turn.id === answer.turn));
  const turn = turns[at];
  if (!turn) return undefined;
  const { id, time, command, exit_code } = turn;
  const line = quotes(turn) ? quote : undefined;
  return { turn: id, time, step: at + 1, command: command.slice(0, MAX_COMMAND), exit_code, line };
}

/** The same, from a record, with the way back to the log. */
export async function evidenceFrom(
  record: RecordReader,
  claim: { agent: string; time: string },
  answer: StoredAnswer,
): Promise<Evidence | undefined> {
  if (answer.turn === undefined && answer.quote === undefined) return undefined;
  const evidence = evidenceIn(answer, await record.window(claim));
  if (!evidence) return undefined;
  const sources = await record.sources([{ id: evidence.turn, agent: claim.agent, time: evidence.time }]);
  return { ...evidence, source: sources.get(evidence.turn) };
}

/** `ci.log:12`, or `run.json at messages[4]`. */
export function sourceWords({ file, line, path }: Source): string {
  return `${file}${line === undefined ? "" : `:${line}`}${path === undefined ? "" : ` at ${path}`}`;
}

/** A `file:` address, if the log is still where it was read. */
export function sourceLink({ file, line }: Source): string | undefined {
  return existsSync(file) ? `${pathToFileURL(file).href}${line === undefined ? "" : `#L${line}`}` : undefined;
}
