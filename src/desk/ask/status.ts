import type { Outage } from "../../checker/index.js";
import type { Evidence } from "../../claims/index.js";
import type { StoredAnswer } from "../../formats/run.js";
import { BenchError, required } from "../../io/errors.js";
import { compareText, oneLine } from "../../io/text.js";

/** How many agents one question may be put to. */
export const MAX_AGENTS = 500;
const ANSWER_OF = { shown: "done", contradicted: "failed", not_shown: "not_shown", error: "error" } as const;

export interface AgentStatus {
  agent: string;
  answer: (typeof ANSWER_OF)[StoredAnswer["verdict"]];
  verdict: StoredAnswer["verdict"];
  reason?: string;
  evidence?: Evidence;
}

export interface Settled extends Omit<AgentStatus, "agent"> {
  /** Whose turn decides. */
  agent?: string;
  /** The agents whose turns show it done or failed, if there are several. */
  agents?: AgentStatus[];
}

/** The checker's answer. An outage is thrown. */
export function answerIn(reply: StoredAnswer | Outage): StoredAnswer {
  if (!("outage" in reply)) return reply;
  throw new BenchError("incomplete", `the checker could not be asked: ${oneLine(reply.outage, 400)}`, {
    next: "Ask again later.",
  });
}

export function statusOf(agent: string, { verdict, reason }: StoredAnswer, evidence?: Evidence): AgentStatus {
  return { agent, answer: ANSWER_OF[verdict], verdict, reason, evidence };
}

/** The latest verdict, unless agents disagree: their clocks and their checkouts may have nothing in common. */
export function settle(statuses: AgentStatus[]): Settled {
  const crashed = statuses.find(({ verdict }) => verdict === "error");
  const decided = statuses
    .filter(({ verdict }) => verdict !== "not_shown")
    .sort((a, b) => compareText(a.evidence?.time ?? "", b.evidence?.time ?? ""));
  if (crashed || statuses.length === 1) return crashed ?? required(statuses[0], "status");
  const agents = decided.length > 1 ? decided : undefined;
  const latest = decided.at(-1);
  if (latest && decided.every(({ verdict }) => verdict === latest.verdict)) return { ...latest, agents };
  const reason = latest ? "The agents' turns disagree. Name one agent." : "No agent's turns show how it went.";
  return { answer: "not_shown", verdict: "not_shown", reason, agents };
}
