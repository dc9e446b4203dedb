import { createHash } from "node:crypto";
import { oneLine } from "../io/text.js";
import type { Draft, Source, TurnStatus } from "../record/rows.js";
import type { Log } from "./format.js";
import { describeCall, type Described } from "./tools.js";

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

interface Step extends At {
  /** Its rank in the run. A call takes the rank of its result: until then, it is no evidence. */
  order: number;
}

export interface Call extends Step, Described {
  id: string | undefined;
  tool: string | undefined;
  result?: Result;
}

interface Speech extends Step {
  text: string;
}

/** A later copy of the log may hold the end of such a call. */
const MAY_YET_END = new Set<TurnStatus | undefined>(["unanswered", "background"]);

/** Thinking that a model writes inline. It starts a line; a reply may be cut off inside it. */
const THINKING = /(?<=^|\n)<(think|thinking|REASONING_SCRATCHPAD)>[^]*?(<\/\1>|$)/g;

export function withoutThinking(text: string): string {
  const spoken = text.trimStart().replace(THINKING, "");
  // Some chat templates write the opening tag themselves, so that the reply has only the closing one.
  const closing = spoken.indexOf("\n</think>");
  return closing < 0 ? spoken : spoken.slice(closing + "\n</think>".length);
}

/** One run of one agent. A format tells it what was said, called and answered, and it pairs and orders them. */
export class Run {
  private readonly steps: (Call | Speech)[] = [];
  private readonly waiting = new Map<string | undefined, Call[]>();
  private readonly prompts = createHash("sha256");
  private count = 0;

  constructor(private readonly log: Log) {}

  /** What the agent was told. It is no row, but it tells apart two runs that did the same. */
  hear(text: string): void {
    this.prompts.update(text);
  }

  say(words: string, at: At): void {
    const text = withoutThinking(words).trim();
    if (text) this.steps.push({ ...at, order: this.count++, text });
  }

  call(tool: string, args: unknown, id: string | undefined, at: At): Call {
    const described = describeCall(tool, args);
    if (described.said) this.say(described.said, at);
    return this.add({ ...described, tool, id, ...at, order: this.count++ });
  }

  /** A call whose command the log gives as text. */
  command(command: string, at: At, tool?: string): Call {
    return this.add({ command, tool, id: undefined, ...at, order: this.count++ });
  }

  /** The nearest unanswered call with this id, since some logs use an id twice. Reports a result that has none. */
  callFor(id: string | undefined, { source }: At): Call | undefined {
    const calls = this.waiting.get(id) ?? [];
    while (calls.at(-1)?.result) calls.pop();
    if (calls.length === 0) this.log.leaveOut(source, "a result whose call is not in the log");
    return calls.at(-1);
  }

  answer(call: Call, result: Result, { micros }: Partial<At> = {}): void {
    call.result = call.hearsay && result.flag !== "error" ? { ...result, output: "" } : result;
    call.order = this.count++;
    call.micros = micros ?? call.micros;
  }

  /** The rows of a run that has no dependable id. Its agent is named by `labels` and a hash of what it did. */
  close(labels: (string | undefined)[], session?: string): Draft[] {
    const drafts = this.drafts("", session);
    const hash = this.prompts.copy();
    for (const draft of drafts) hash.update(JSON.stringify({ ...draft, source: undefined }));
    const label = labels.flatMap((part) => (part ? [oneLine(part, 200)] : [])).join("/");
    const agent = `${label}#${hash.digest("hex").slice(0, 12)}`;
    return this.log.seen.admit(
      [agent],
      drafts.map((draft) => ({ ...draft, agent })),
    );
  }

  /** The rows of a run with a unique id, parts of which other files may repeat. A `replay` is second-hand. */
  closeAs(agent: string, session: string | undefined, { replay = false } = {}): Draft[] {
    const times = new Map<string, number>();
    return this.drafts(agent, session).flatMap((draft) => {
      const content = `${draft.type} ${draft.source.id} ${draft.type === "turn" ? draft.command : draft.text}`;
      times.set(content, (times.get(content) ?? 0) + 1);
      const key = [agent, content, times.get(content)];
      const unfinished = draft.type === "turn" && MAY_YET_END.has(draft.status) && draft.micros !== undefined;
      if (!replay && !unfinished) return this.log.seen.admit(key, [draft]);
      this.log.seen.hold(key, draft);
      return [];
    });
  }

  private add(call: Call): Call {
    this.steps.push(call);
    const calls = this.waiting.get(call.id);
    if (calls) calls.push(call);
    else this.waiting.set(call.id, [call]);
    return call;
  }

  /** In the log's order. A time that is missing, or runs backwards, becomes that of the row before. */
  private drafts(agent: string, session: string | undefined): Draft[] {
    const steps = this.steps.toSorted((a, b) => a.order - b.order);
    let micros = steps.find((step) => step.micros !== undefined)?.micros;
    return steps.map((step) => {
      if (micros !== undefined) micros = Math.max(micros, step.micros ?? 0);
      if ("text" in step) return { type: "message", agent, session, micros, text: step.text, source: step.source };
      const { output, exit_code, status, flag }: Result = step.result ?? { output: "", status: "unanswered" };
      const { command, tool } = step;
      const source = { ...step.source, id: step.id ?? step.source.id, flag };
      return { type: "turn", agent, session, micros, command, output, exit_code, tool, status, source };
    });
  }
}
