// What the server sends to the page. Every text in it has gone through `printable`.
import type { PageTurn } from "../../../report/browser/index.js";

/** A verdict, and the step and line on which it rests. */
export interface PageVerdict {
  /** `waiting` until the checker has answered. */
  verdict: string;
  reason?: string;
  step?: number;
  command?: string;
  line?: string;
  exit_code?: number;
  /** The file and line of the log. */
  source?: string;
  /** The query that opens the turns before it, with its line marked. */
  opens?: string;
}

export interface PageClaim extends PageVerdict {
  text: string;
  time: string;
}

export interface PageAgent {
  agent: string;
  /** Contradictions first, and then the newest. */
  claims: PageClaim[];
}

export interface PageList {
  agents: PageAgent[];
  /** How many agents fit the search, listed or not. */
  fitting: number;
  /** The claims of every agent, by verdict. */
  counts: Record<string, number>;
  /** Names to offer in the question form. */
  names: string[];
  unread: number;
  trouble: string[];
}

export interface PageAnswer extends PageVerdict {
  /** The claim that the question was taken for. */
  claim: string;
  agent?: string;
  agents: (PageVerdict & { agent: string })[];
}

export interface PageWindow {
  agent: string;
  time: string;
  claim?: PageClaim & { message: string };
  turns: PageTurn[];
  cited?: { turn: string; lines: number[] };
}
