import type { Message, Source, Turn } from "./rows.js";

export interface AgentSummary {
  agent: string;
  turns: number;
  messages: number;
}

/** One agent's turns of one day, or a part of them. */
export interface Chunk {
  agent: string;
  first: string;
  last: string;
  rows: number;
}

export interface RecordSummary {
  /** Commits to the turns and the messages. */
  sha256: string;
  /** Commits to the turns alone, which are all that an exam receives. */
  turns_sha256: string;
  turns: number;
  messages: number;
  agents: number;
  /** Whether secrets were redacted at import. */
  redacted: boolean;
}

export interface Span {
  agent?: string;
  /** Inclusive. */
  from?: string;
  /** Exclusive. */
  before?: string;
}

/** An open record. Rows come sorted by agent and time, and memory does not grow with their number. */
export interface RecordReader {
  readonly path: string;
  readonly summary: RecordSummary;
  agents(): AgentSummary[];
  /** The chunks of turns, in stored order. */
  chunks(): readonly Chunk[];
  turns(span?: Span): AsyncIterable<Turn>;
  messages(span?: Span): AsyncIterable<Message>;
  /** What a checker is given: the agent's turns from the 24 hours before `time`, oldest first. */
  window(claim: { agent: string; time: string }): Promise<Turn[]>;
  /** Where the rows came from, by id. An exam's record has no sources, and gives an empty map. */
  sources(rows: readonly { id: string; agent: string; time: string }[]): Promise<Map<string, Source>>;
  close(): Promise<void>;
}
