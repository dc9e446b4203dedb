import {
  formatTime,
  type Draft,
  type Handoff,
  type Reply,
  type SideRow,
  type Source,
  type TurnStatus,
} from "../record/index.js";
import type { Described } from "./tools.js";

/** Where and when something stands in a log. */
export interface At {
  source: Source;
  micros?: number;
}

export interface Result {
  output: string;
  exit_code?: number;
  status?: TurnStatus;
  flag?: Source["flag"];
}

interface Ranked extends At {
  /** Its rank in the run. A call takes the rank of its result: until then, it is no evidence. */
  order: number;
}

export interface Call extends Ranked, Described {
  id: string | undefined;
  tool: string | undefined;
  /** The agent whose report its result is. */
  subagent?: string;
  result?: Result;
}

interface Speech extends Ranked {
  text: string;
}

interface Heard extends Ranked {
  heard: ({ type: "reply" } & Omit<Reply, "time">) | ({ type: "handoff" } & Omit<Handoff, "agent" | "time">);
}

export type Step = Call | Speech | Heard;

/** In the log's order. A time that is missing, or runs backwards, becomes that of the row before. */
export function inOrder(given: Iterable<Step>, since?: number): Step[] {
  const steps = [...given].sort((a, b) => a.order - b.order);
  let micros = since ?? steps.find((step) => !("heard" in step) && step.micros !== undefined)?.micros;
  for (const step of steps) {
    const time = micros === undefined ? undefined : Math.max(micros, step.micros ?? 0);
    step.micros = time;
    // What the agent heard is outside the record's hash, so it moves no row.
    if (!("heard" in step)) micros = time;
  }
  return steps;
}

export function draftsOf(steps: readonly Step[], agent: string, session: string | undefined): Draft[] {
  const drafts: Draft[] = [];
  for (const step of steps) {
    const { micros } = step;
    if ("text" in step) drafts.push({ type: "message", agent, session, micros, text: step.text, source: step.source });
    else if ("command" in step) {
      const { output, exit_code, status, flag }: Result = step.result ?? { output: "", status: "unanswered" };
      const { command, tool } = step;
      const source = { ...step.source, id: step.id ?? step.source.id, flag };
      drafts.push({ type: "turn", agent, session, micros, command, output, exit_code, tool, status, source });
    }
  }
  return drafts;
}

/** Where the steps are not the `whole` run, counting its messages is the last resort, for times that do not tell. */
export function sideRowsOf(steps: readonly Step[], agent: string, whole: boolean): Exclude<SideRow, { type: "run" }>[] {
  const rows: Exclude<SideRow, { type: "run" }>[] = [];
  let messages = 0;
  for (const [index, step] of steps.entries()) {
    if ("text" in step) messages++;
    if (!("heard" in step)) continue;
    const time = step.micros === undefined ? undefined : formatTime(step.micros);
    const isTied = [steps[index - 1], steps[index + 1]].some(
      (near) => near && "text" in near && near.micros === step.micros,
    );
    rows.push({ ...step.heard, agent, time, after: whole || isTied || !time ? messages : undefined });
  }
  return rows;
}
