import { stat } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { readLog } from "../../import/index.js";
import { DAY, makeTurn, microsOf, type Draft, type Source, type Turn } from "../../record/index.js";
import { RowClock } from "../clock.js";

/** How long a transcript that lags is given to catch up. */
const GRACE_MS = 150;

/** Whose stop it is. */
export interface Speaker {
  path: string;
  /** The id of the subagent. Without one, it is the session's main agent. */
  subagent?: string;
}

/** One agent's side of a transcript, as it stands. */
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
  isEmpty: boolean;
}

/** A subagent's name goes on after its session's, or has its parent's in it. */
export function isMainAgent({ agent, session }: Draft): boolean {
  const [, ...rest] = agent.split("/");
  return rest.length === 0 || rest.join("/") === session;
}

/** A subagent's name ends in its id. */
function isOf(row: Draft, { subagent }: Speaker): boolean {
  return subagent === undefined ? isMainAgent(row) : row.agent.endsWith(`/${subagent.replace(/^agent-/, "")}`);
}

/** The end of a transcript's rows, as the hook judges it. */
function transcriptOf(all: readonly Draft[], speaker: Speaker): Transcript {
  const rows = all.filter((row) => isOf(row, speaker)).sort((a, b) => (a.micros ?? 0) - (b.micros ?? 0));
  const last = rows.at(-1);
  // A resumed session goes on under a new id, and the earlier turns are still the agent's own.
  const agent = last?.agent ?? "agent";
  const clock = new RowClock();
  const timed = rows.map((row) => ({ row, time: clock.timeOf(row) }));
  const since = microsOf(clock.now) - DAY;
  const made = timed.flatMap(({ row, time }) =>
    row.type === "turn" && microsOf(time) >= since ? { turn: makeTurn({ ...row, agent, time }), row } : [],
  );
  return {
    agent,
    now: clock.now,
    turns: made.map(({ turn }) => turn),
    sources: new Map(made.map(({ turn, row }) => [turn.id, row.source])),
    lastWords: last?.type === "message" ? last.text : undefined,
    endsInCall: last?.type === "turn" && last.status === "unanswered",
    isEmpty: last === undefined,
  };
}

async function readOnce(speaker: Speaker): Promise<Transcript> {
  const rows: Draft[] = [];
  // A half-written line is skipped, and needs no warning.
  for await (const row of readLog(speaker.path, { fallback: false, onSkip: () => {} })) rows.push(row);
  return transcriptOf(rows, speaker);
}

/** Reads a Claude Code or Codex transcript. If it does not end in the agent's last words and then grows, it is read again. */
export async function readTranscript(speaker: Speaker, lastMessage: string | undefined): Promise<Transcript> {
  const sizeNow = async (): Promise<number | undefined> => (await stat(speaker.path).catch(() => undefined))?.size;
  const [size, started] = [await sizeNow(), performance.now()];
  const transcript = await readOnce(speaker);
  const { lastWords } = transcript;
  if (lastWords !== undefined && (lastMessage ?? lastWords).trim().endsWith(lastWords)) return transcript;
  await sleep(Math.max(0, GRACE_MS - (performance.now() - started)));
  return (await sizeNow()) === size ? transcript : readOnce(speaker);
}
