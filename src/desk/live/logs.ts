import type { Message, Source, Span, Turn } from "../../record/index.js";

/** The desk follows this many logs, or agents of a record: those that were last at work. */
export const MAX_FOLLOWED = 2000;
/** How long `readOn` works before it looks for newer writing. */
export const SLICE_MS = 200;

export interface Listener {
  /** `origin` is the log that holds the message, and `written` when, in milliseconds since 1970. */
  hear(message: Omit<Message, "id">, origin: string, written: number): void;
  /** That log is gone, or is about to be read again from its top. */
  forget(origin: string): void;
}

/** What the desk reads: a record, or logs that are still being written. */
export interface Logs {
  /** The record's folder, if it is one. */
  readonly record?: string;
  /** For each agent, the moment just after its last row. The agent that was last at work comes first. */
  ends(): Map<string, string>;
  /** One agent's turns, oldest first. */
  turns(span: Span & { agent: string }): Promise<Turn[]>;
  sourceOf(turn: Turn): Promise<Source | undefined>;
  /** Reads some of what is new, the latest writing first. It gives how many logs are still to be read. */
  readOn(listener: Listener): Promise<number>;
  close(): Promise<void>;
}
