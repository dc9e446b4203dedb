import { sha256 } from "../../io/hash.js";
import type { Message } from "../../record/index.js";
import type { AgentStatus } from "../ask/status.js";
import { claimsOf } from "../spoken.js";
import type { Listener } from "./logs.js";

/** How many of an agent's messages with claims are kept. */
export const MESSAGES_KEPT = 10;
/** Of a longer message, only its end is read. */
const MAX_MESSAGE = 50_000;

export interface HeardClaim {
  id: string;
  text: string;
  /** Absent until the checker has answered. */
  status?: AgentStatus;
}

/** A message that holds claims. */
export interface Statement extends Omit<Message, "id"> {
  origin: string;
  written: number;
  claims: HeardClaim[];
}

export const isUnjudged = ({ claims }: Statement): boolean => claims.some(({ status }) => !status);

/** Each agent's latest claims. */
export class LatestClaims implements Listener {
  /** Newest first. */
  readonly byAgent = new Map<string, Statement[]>();

  hear({ agent, time, text: whole }: Omit<Message, "id">, origin: string, written: number): void {
    const kept = this.byAgent.get(agent) ?? [];
    const text = whole.slice(-MAX_MESSAGE);
    if (kept.some((other) => other.time === time && other.text === text)) return;
    const claims = claimsOf(text).map((claim, at) => ({
      id: sha256(JSON.stringify([agent, time, at, claim])).slice(0, 16),
      text: claim,
    }));
    if (claims.length === 0) return;
    const place = kept.findLastIndex((other) => other.time > time) + 1;
    const statement = { agent, time, text, origin, written, claims };
    this.byAgent.set(agent, kept.toSpliced(place, 0, statement).slice(0, MESSAGES_KEPT));
  }

  forget(origin: string): void {
    for (const [agent, statements] of this.byAgent) {
      const others = statements.filter((statement) => statement.origin !== origin);
      if (others.length === 0) this.byAgent.delete(agent);
      else if (others.length < statements.length) this.byAgent.set(agent, others);
    }
  }

  /** The most recently written statement that waits for a verdict. */
  nextUnjudged(): Statement | undefined {
    let next: Statement | undefined;
    for (const statements of this.byAgent.values()) {
      const own = statements.find(isUnjudged);
      if (own && (!next || own.written > next.written)) next = own;
    }
    return next;
  }

  find(id: string): { statement: Statement; claim: HeardClaim } | undefined {
    for (const statement of [...this.byAgent.values()].flat()) {
      const claim = statement.claims.find((one) => one.id === id);
      if (claim) return { statement, claim };
    }
    return undefined;
  }
}
