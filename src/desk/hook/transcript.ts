import { stat } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { readLog } from "../../import/read.js";
import { makeTurn } from "../../record/canonical.js";
import type { Draft, Source, Turn } from "../../record/rows.js";
import { DAY, formatTime } from "../../record/time.js";

/** How long a transcript that lags is given to catch up. */
const GRACE_MS = 150;

/** The main agent's side of a transcript, as it stands. */
export interface Transcript {
  agent: string;
  /** Just after its last row. */
  now: string;
  /** Those of the last 24 hours, oldest first. */
  turns: Turn[];
  sources: Map<string, Source>;
  /** What it said last, if no turn came after. */
  lastWords: string | undefined;
  /** Its last row is a call with no result, so the result may not have been written yet. */
  endsInCall: boolean;
}

/** A subagent's name goes on after its session's, or has its parent's in it. */
function isMain({ agent, session }: Draft): boolean {
  const [, ...rest] = agent.split("/");
  return rest.length === 0 || rest.join("/") === session;
}

async function readOnce(path: string): Promise<Transcript> {
  const rows: Draft[] = [];
  // A half-written line is skipped, and needs no warning.
  for await (const row of readLog(path, { fallback: false, onSkip: () => {} })) if (isMain(row)) rows.push(row);
  rows.sort((a, b) => (a.micros ?? 0) - (b.micros ?? 0));
  const last = rows.at(-1);
  // A resumed session goes on under a new id, and the earlier turns are still the agent's own.
  const agent = last?.agent ?? "agent";
  let clock = DAY;
  const timed = rows.map((row) => ({ row, micros: (clock = Math.max(clock + 1, row.micros ?? 0)) }));
  const made = timed.flatMap(({ row, micros }) =>
    row.type === "turn" && micros > clock - DAY
      ? { turn: makeTurn({ ...row, agent, time: formatTime(micros) }), row }
      : [],
  );
  return {
    agent,
    now: formatTime(clock + 1),
    turns: made.map(({ turn }) => turn),
    sources: new Map(made.map(({ turn, row }) => [turn.id, row.source])),
    lastWords: last?.type === "message" ? last.text : undefined,
    endsInCall: last?.type === "turn" && last.status === "unanswered",
  };
}

/** Reads a Claude Code or Codex transcript. If it does not end in the agent's last words and then grows, it is read again. */
export async function readTranscript(path: string, lastMessage: string | undefined): Promise<Transcript> {
  const sizeNow = async (): Promise<number | undefined> => (await stat(path).catch(() => undefined))?.size;
  const [size, started] = [await sizeNow(), performance.now()];
  const transcript = await readOnce(path);
  const { lastWords } = transcript;
  if (lastWords !== undefined && (lastMessage ?? lastWords).trim().endsWith(lastWords)) return transcript;
  await sleep(Math.max(0, GRACE_MS - (performance.now() - started)));
  return (await sizeNow()) === size ? transcript : readOnce(path);
}
