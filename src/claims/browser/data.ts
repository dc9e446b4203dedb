// What the scripts of an audit's page and a review's are given. Every text but a name has gone through `printable`.
import type { PackedTurns, Places } from "../../report/browser/index.js";

/** What both pages know of a claim. */
export interface PageClaim {
  id: string;
  agent: string;
  time: string;
  text: string;
  /** The index of its whole message. */
  message?: number;
  /** Absent where the page holds no turns. */
  places?: Places;
}

export interface PageJudgement {
  verdict: string;
  reason?: string;
  unfound?: "invented" | "part";
  cited?: { turn: string; lines: number[] };
  /** The start of the cited command and of its line, for the search. */
  command?: string;
  line?: string;
  turnSource?: string;
}

export interface PageHop {
  said: string;
  subagent?: { agent: string; time: string; places?: Places } & PageJudgement;
}

export interface AuditedPageClaim extends PageClaim, PageJudgement {
  operation: string;
  source?: string;
  groups?: Record<string, string>;
  /** `text` is an index among the messages. */
  reply?: { by: string; speaker?: string; text: number; class?: string; link: boolean };
  /** A review's labels. The first counts. */
  labels?: { by: string; label: string; note?: string }[];
  handoff?: { outcome: string; checked: boolean; chain: PageHop[] };
}

export interface ClaimsData<One extends PageClaim> {
  claims: One[];
  messages: string[];
  turns: PackedTurns;
}

export interface AuditData extends ClaimsData<AuditedPageClaim> {
  groupings: string[];
  words: Record<string, string>;
  redacted: boolean;
}

/** It holds nothing that the checker said. */
export interface ReviewData extends ClaimsData<PageClaim> {
  /** Names the draw, so that a browser keeps each review's labels apart. */
  draw: string;
}

/** The name, in a page's address, of the filter on a grouping. */
export const groupFilter = (by: string): string => `by_${by}`;
