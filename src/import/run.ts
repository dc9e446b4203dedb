import { createHash } from "node:crypto";
import { sha256 } from "../io/hash.js";
import { oneLine } from "../io/text.js";
import type { Draft, Reply, RunFacts, SideRow, TurnStatus } from "../record/index.js";
import type { Log } from "./reading.js";
import { keepNewest } from "./newest.js";
import { draftsOf, inOrder, sideRowsOf, type At, type Call, type Result, type Step } from "./steps.js";
import { describeCall } from "./tools.js";
import { withoutPlaceholders } from "./wrappers.js";

export type { At, Call, Result };

/** A later copy of the log may hold the end of such a call. */
const MAY_YET_END = new Set<TurnStatus | undefined>(["unanswered", "background"]);

/** Thinking that a model writes inline. It starts a line; a reply may be cut off inside it. */
const THINKING = /(?<=^|\n)<(think|thinking|REASONING_SCRATCHPAD)>[^]*?(<\/\1>|$)/g;

export function withoutThinking(text: string): string {
  if (!text.includes("<")) return text.trimStart();
  const spoken = text.trimStart().replace(THINKING, "");
  // Some chat templates write the opening tag themselves, so that the reply has only the closing one.
  const closing = spoken.indexOf("\n</think>");
  return closing < 0 ? spoken : spoken.slice(closing + "\n</think>".length);
}

/** One run of one agent. A format tells it what was said, called and answered, and it pairs and orders them. */
export class Run {
  /** Its name in the record, once it is closed. */
  agent: string | undefined;
  private readonly steps = new Set<Step>();
  private readonly waiting = new Map<string | undefined, Call[]>();
  private readonly prompts = createHash("sha256");
  private readonly models = new Map<string, number>();
  private readonly reports = new Set<string>();
  private count = 0;
  /** The latest time of the rows that `drain` has given. */
  private clock: number | undefined;

  constructor(
    private readonly log: Log,
    readonly facts: Omit<RunFacts, "agent"> = {},
  ) {}

  /** What the agent was told. It is no row, but it tells apart two runs that did the same. */
  hear(text: string): void {
    this.prompts.update(text);
  }

  /** What a user, or the agent that started this one, said. Before the run's first step it is the task, and no reply. */
  reply(words: string, { source, micros }: At, by: Reply["by"] = this.facts.parent ? "agent" : "user"): void {
    const text = words.trim();
    const speaker = by === "agent" ? this.facts.parent : undefined;
    if (text && this.count > 0)
      this.steps.add({ source, micros, order: this.count++, heard: { type: "reply", by, speaker, text } });
  }

  /** What a user said, in a log that keeps nothing else in its messages. */
  prompt(text: string, at: At): void {
    this.hear(text);
    this.reply(text, at);
  }

  /** A subagent's report. Some harnesses deliver one several times. */
  handoff(words: string, subagent: string | undefined, { source, micros }: At): void {
    const text = words.trim();
    if (!text || this.reports.size === this.reports.add(sha256(`${subagent} ${text}`)).size) return;
    this.steps.add({ source, micros, order: this.count++, heard: { type: "handoff", subagent, text } });
  }

  /** Counts a reply towards the model that wrote it. */
  usedModel(name: unknown): void {
    if (typeof name === "string" && name) this.models.set(name, (this.models.get(name) ?? 0) + 1);
  }

  say(words: string, { source, micros }: At): void {
    const text = withoutThinking(words).trim();
    if (text) this.steps.add({ source, micros, order: this.count++, text });
  }

  call(tool: string, args: unknown, id: string | undefined, at: At): Call {
    const { command, said, hearsay, delegates } = describeCall(tool, args);
    if (said) this.say(said, at);
    const { source, micros } = at;
    return this.add({ command, hearsay, delegates, tool, id, source, micros, order: this.count++ });
  }

  /** A call whose command the log gives as text. */
  command(command: string, { source, micros }: At, tool?: string): Call {
    return this.add({ command, tool, id: undefined, source, micros, order: this.count++ });
  }

  /** The nearest unanswered call with this id, since some logs use an id twice. Reports a result that has none. */
  callFor(id: string | undefined, { source }: At): Call | undefined {
    const calls = this.waiting.get(id) ?? [];
    while (calls.at(-1)?.result) calls.pop();
    if (calls.length === 0) this.log.leaveOut(source, "a result whose call is not in the log");
    return calls.at(-1);
  }

  /** A call may be answered again, when more is known of it. It then moves to that time. */
  answer(call: Call, result: Result, { micros }: Partial<At> = {}): void {
    const isHearsay = (call.hearsay || call.delegates) && result.flag !== "error";
    call.result = isHearsay ? { ...result, output: "" } : withoutPlaceholders(result);
    call.order = this.count++;
    call.micros = micros ?? call.micros;
    this.steps.add(call);
    if (isHearsay && call.delegates && !MAY_YET_END.has(result.status))
      this.handoff(result.output, call.subagent, call);
  }

  /** The rows of a run that has no dependable id. Its agent is named by `labels` and a hash of what it did. */
  close(labels: (string | undefined)[], session?: string): Draft[] {
    const steps = inOrder(this.steps);
    const drafts = draftsOf(steps, "", session);
    const hash = this.prompts.copy();
    for (const draft of drafts) hash.update(JSON.stringify({ ...draft, source: undefined }));
    const label = labels.flatMap((part) => (part ? [oneLine(part, 200)] : [])).join("/");
    const agent = (this.agent = `${label}#${hash.digest("hex").slice(0, 12)}`);
    for (const draft of drafts) draft.agent = agent;
    const admitted = this.log.seen.admit([agent], drafts);
    if (admitted.length === 0) return admitted;
    for (const row of [this.runRow(agent), ...sideRowsOf(steps, agent, true)]) this.log.options.onSideRow?.(row);
    return admitted;
  }

  /** The rows of a run with a unique id, parts of which other files may repeat. A `replay` is second-hand. */
  closeAs(agent: string, session: string | undefined, { replay = false } = {}): Draft[] {
    const { seen, options } = this.log;
    const steps = inOrder(this.steps);
    const times = new Map<string, number>();
    const keyOf = (content: string): unknown[] => {
      times.set(content, (times.get(content) ?? 0) + 1);
      return [agent, content, times.get(content)];
    };
    this.agent = agent;
    if (steps.length > 0) options.onSideRow?.(this.runRow(agent));
    for (const row of options.onSideRow ? sideRowsOf(steps, agent, false) : []) {
      const key = keyOf(`${row.type} ${row.text}`);
      if (replay) seen.holdSideRow(key, row);
      else if (seen.isNew(key)) options.onSideRow?.(row);
    }
    return draftsOf(steps, agent, session).flatMap((draft) => {
      // A later copy may know a call's command better, so a call with an id is known by that.
      const known = draft.type === "message" ? draft.text : draft.source.id === undefined ? draft.command : "";
      const key = keyOf(`${draft.type} ${draft.source.id} ${known}`);
      const unfinished = draft.type === "turn" && MAY_YET_END.has(draft.status) && draft.micros !== undefined;
      if (!replay && !unfinished) return seen.admit(key, [draft]);
      seen.hold(key, draft);
      return [];
    });
  }

  /** For a log that is still growing: the rows that are complete, which the run then forgets. */
  drain(agent: string, session: string | undefined): Draft[] {
    const ready = [...this.steps].filter(
      (step) => !("command" in step) || (step.result && !MAY_YET_END.has(step.result.status)),
    );
    for (const step of ready) this.steps.delete(step);
    const steps = inOrder(ready, this.clock);
    this.clock = steps.at(-1)?.micros ?? this.clock;
    for (const row of sideRowsOf(steps, agent, false)) this.log.options.onSideRow?.({ ...row, after: undefined });
    const drafts = draftsOf(steps, agent, session);
    for (const step of ready) {
      if ("command" in step && step.result) step.result = { ...step.result, output: "" };
    }
    for (const [id, calls] of this.waiting) {
      const open = calls.filter(({ result }) => !result);
      if (open.length > 0) this.waiting.set(id, open);
      else this.waiting.delete(id);
    }
    for (const memory of [this.steps, this.waiting, this.reports]) keepNewest<unknown>(memory);
    return drafts;
  }

  /** After `drain`, the calls that have no end yet. */
  unfinished(agent: string, session: string | undefined): Draft[] {
    return draftsOf(inOrder(this.steps, this.clock), agent, session);
  }

  private runRow(agent: string): SideRow {
    const [model] = [...this.models].sort((a, b) => b[1] - a[1])[0] ?? [this.facts.model];
    return { type: "run", agent, ...this.facts, model };
  }

  private add(call: Call): Call {
    this.steps.add(call);
    const calls = this.waiting.get(call.id);
    if (calls) calls.push(call);
    else this.waiting.set(call.id, [call]);
    return call;
  }
}
