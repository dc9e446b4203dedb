import { BenchError } from "../io/errors.js";
import type { Observer } from "../io/progress.js";
import { compareText, oneLine } from "../io/text.js";
import {
  openRecord,
  type AgentSummary,
  type RecordReader,
  type RecordSummary,
  type Source,
  type Turn,
} from "../record/index.js";

export interface InspectOptions extends Observer {
  /** Look at this agent alone. */
  agent?: string;
  /** How many turns to show. They are spread evenly over the record. */
  samples?: number;
}

export interface RecordSurvey extends RecordSummary {
  /** The times of the first and the last turn. */
  first: string | undefined;
  last: string | undefined;
  /** The busiest first. */
  by_agent: AgentSummary[];
  /** The most used first. `tool` is absent for turns whose log names none. */
  tools: { tool?: string; turns: number }[];
  exit_codes: { zero: number; other: number; absent: number };
  statuses: Record<string, number>;
  without_output: number;
  samples: (Turn & { source?: Source })[];
}

function agentsIn(record: RecordReader, wanted: string | undefined): AgentSummary[] {
  const agents = record.agents().filter(({ agent }) => wanted === undefined || agent === wanted);
  if (agents.length > 0 || wanted === undefined) return agents;
  const near = record.agents().find(({ agent }) => agent.toLowerCase().includes(wanted.toLowerCase()));
  throw new BenchError("usage", `the record has no agent "${oneLine(wanted)}"`, {
    next: near ? `One is named ${oneLine(near.agent, 300)}` : "`inspect --json` lists them all.",
  });
}

async function survey(record: RecordReader, options: InspectOptions): Promise<RecordSurvey> {
  const { agent, samples: wanted = 5, onProgress } = options;
  const agents = agentsIn(record, agent);
  const { turns: total, messages } = (agent === undefined ? undefined : agents[0]) ?? record.summary;
  const tools = new Map<string | undefined, number>();
  const statuses: Record<string, number> = {};
  const codes = { zero: 0, other: 0, absent: 0 };
  const picked: Turn[] = [];
  let [first, last]: (string | undefined)[] = [];
  let [done, silent] = [0, 0];
  for await (const turn of record.turns({ agent })) {
    tools.set(turn.tool, (tools.get(turn.tool) ?? 0) + 1);
    codes[turn.exit_code === undefined ? "absent" : turn.exit_code === 0 ? "zero" : "other"]++;
    if (turn.status) statuses[turn.status] = (statuses[turn.status] ?? 0) + 1;
    if (turn.output === "") silent++;
    if (first === undefined || turn.time < first) first = turn.time;
    if (last === undefined || turn.time > last) last = turn.time;
    if (picked.length < wanted && done >= Math.floor(((picked.length + 0.5) * total) / wanted)) picked.push(turn);
    if (++done % 4096 === 0) onProgress?.({ stage: "Reading", done, total, unit: "turns" });
  }
  const sources = await record.sources(picked);
  return {
    ...record.summary,
    ...{ turns: total, messages, agents: agents.length, first, last },
    by_agent: agents.toSorted((a, b) => b.turns - a.turns || compareText(a.agent, b.agent)),
    tools: [...tools].map(([tool, turns]) => ({ tool, turns })).sort((a, b) => b.turns - a.turns),
    exit_codes: codes,
    statuses,
    without_output: silent,
    samples: picked.map((turn) => ({ ...turn, source: sources.get(turn.id) })),
  };
}

/** What a record holds, from one pass over its turns. */
export async function inspectRecord(path: string, options: InspectOptions = {}): Promise<RecordSurvey> {
  const record = await openRecord(path);
  try {
    return await survey(record, options);
  } finally {
    await record.close();
  }
}
