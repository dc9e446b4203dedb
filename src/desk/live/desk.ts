import pLimit from "p-limit";
import { admitChecker, evidenceIn, findAgent, type Admission, type JudgeOptions } from "../../claims/index.js";
import { BenchError, required } from "../../io/errors.js";
import { DAY, formatTime, isRecord, microsOf, type Claim, type Turn } from "../../record/index.js";
import { keepChecker, type LiveChecker } from "../../run/index.js";
import { answerIn, MAX_AGENTS, settle, statusOf, type AgentStatus, type Settled } from "../ask/status.js";
import { growingLogs } from "./growing-logs.js";
import { isUnjudged, LatestClaims, type Statement } from "./latest-claims.js";
import type { Logs } from "./logs.js";
import { recordLogs } from "./record-logs.js";

export interface DeskOptions extends JudgeOptions {
  /** One record, or logs and folders of logs that may still be growing. */
  paths: string[];
}

type Moment = Pick<Claim, "agent" | "time">;

/** A checker, kept running, and the logs that it is asked about. `serve` and `mcp` are two ways in. */
export class Desk {
  readonly latest = new LatestClaims();
  /** A log is never read while its turns are being fetched. */
  private readonly inTurn = pLimit(1);
  private asked = 0;

  constructor(
    readonly admission: Admission,
    private readonly logs: Logs,
    private readonly checker: LiveChecker,
  ) {}

  get isLive(): boolean {
    return this.logs.record === undefined;
  }

  /** The one that was last at work comes first. */
  agents(): string[] {
    return [...new Set([...this.logs.ends().keys(), ...this.latest.byAgent.keys()])];
  }

  /** The agent with this name, or the only one whose name holds it. */
  agentNamed(name: string): string {
    return findAgent(this.agents(), name, "agent");
  }

  /** Reads some of what is new, and gives how many logs are still to be read. */
  readOn(): Promise<number> {
    return this.inTurn(() => this.logs.readOn(this.latest));
  }

  async catchUp(): Promise<void> {
    while ((await this.readOn()) > 0);
  }

  /** What a checker is given for a claim made at this moment. */
  window({ agent, time }: Moment): Promise<Turn[]> {
    return this.inTurn(() => this.logs.turns({ agent, from: formatTime(microsOf(time) - DAY), before: time }));
  }

  /** The moment just after the agent's last row. */
  nowFor(agent: string): Moment {
    return { agent, time: this.logs.ends().get(agent) ?? formatTime(Date.now() * 1000) };
  }

  /** Looks in the given agent's turns, or in everyone's. */
  async findTurn(id: string, agent?: string): Promise<Turn | undefined> {
    for (const one of agent === undefined ? this.agents() : [agent]) {
      const turn = (await this.inTurn(() => this.logs.turns({ agent: one }))).find((other) => other.id === id);
      if (turn) return turn;
    }
    return undefined;
  }

  /** Gives each claim of the statement its verdict. An outage is thrown, and leaves them waiting. */
  async judge(statement: Statement): Promise<void> {
    if (!isUnjudged(statement)) return;
    const texts = statement.claims.map(({ text }) => text);
    const statuses = await this.verdictsOn(texts, statement, statement.text);
    for (const [at, claim] of statement.claims.entries()) claim.status = statuses[at];
  }

  /** Checks a claim as if it were made now: by the named agent, or else by each agent apart. */
  async check(claim: string, agent?: string): Promise<Settled> {
    const ends = this.logs.ends();
    const moments =
      agent === undefined ? [...ends].map(([name, time]) => ({ agent: name, time })) : [this.nowFor(agent)];
    if (moments.length === 0) throw new BenchError("input", "no agent has run anything yet");
    if (moments.length > MAX_AGENTS) {
      throw new BenchError("limit", `there are more than ${MAX_AGENTS} agents`, { next: "Name one." });
    }
    const statuses: AgentStatus[] = [];
    for (const moment of moments) statuses.push(...(await this.verdictsOn([claim], moment)));
    return settle(statuses);
  }

  async close(): Promise<void> {
    await this.checker.close();
    await this.inTurn(() => this.logs.close());
  }

  private async verdictsOn(texts: string[], { agent, time }: Moment, context?: string): Promise<AgentStatus[]> {
    const turns = await this.window({ agent, time });
    const statuses: AgentStatus[] = [];
    for (const text of texts) {
      const claim = { id: `c${++this.asked}`, agent, time, text, context };
      const answer = answerIn(await this.checker.ask({ claim, turns }));
      const evidence = evidenceIn(answer, turns);
      const cited = evidence && required(turns[evidence.step - 1], "cited turn");
      const source = cited && (await this.inTurn(() => this.logs.sourceOf(cited)));
      statuses.push(statusOf(agent, answer, evidence && { ...evidence, source }));
    }
    return statuses;
  }
}

function openLogs(options: DeskOptions): Promise<Logs> {
  const record = options.paths.find((path) => isRecord(path));
  if (record === undefined) return growingLogs(options.paths, options);
  if (options.paths.length === 1) return recordLogs(record);
  throw new BenchError("usage", "a record is served alone", { place: record, next: "Give one record, or only logs." });
}

export async function openDesk(options: DeskOptions): Promise<Desk> {
  const { checker, standing: admission, hidden } = await admitChecker(options);
  const logs = await openLogs(options);
  try {
    return new Desk(admission, logs, await keepChecker(checker, { record: logs.record, hidden }));
  } catch (error) {
    await logs.close();
    throw error;
  }
}
