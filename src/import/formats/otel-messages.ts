import { answerWith } from "../chat.js";
import type { Log } from "../format.js";
import { partsOf, type ContentPart } from "../parts.js";
import type { At, Call, Run } from "../run.js";
import { spellCall } from "../tools.js";
import { decoded, fieldsOf, listOf } from "../values.js";
import type { Span } from "./otel-spans.js";

// Where only the model's client is traced, calls and results stand in its messages alone.

type CallPart = ContentPart & { kind: "call" };

export function partsIn({ attributes }: Span, side: "input" | "output"): ContentPart[] {
  const messages = listOf(decoded(attributes[`gen_ai.${side}.messages`])).map(fieldsOf);
  return messages.flatMap((message) => {
    const parts = partsOf(message);
    const [only] = parts;
    const isPlainResult = message.role === "tool" && only?.kind === "text" && typeof message.tool_call_id === "string";
    return isPlainResult
      ? [{ kind: "result", id: String(message.tool_call_id), result: { output: only.text } }]
      : parts;
  });
}

function keyOf({ id, name, args }: CallPart): string {
  return `${id} ${spellCall(String(name), decoded(args))}`;
}

export function callsIn(span: Span, side: "input" | "output"): string[] {
  return partsIn(span, side).flatMap((part) => (part.kind === "call" ? [keyOf(part)] : []));
}

/** One agent's calls. Every span repeats the history, and ids may repeat too, so a call is the nth of its sort. */
export class MessageCalls {
  private readonly made = new Map<string, Call[]>();

  constructor(
    private readonly run: Run,
    private readonly log: Log,
  ) {}

  /** The results that the model is given, and any earlier call that no span holds. */
  readInput(span: Span): void {
    const at = { source: span.source, micros: span.start };
    const met = new Map<string, number>();
    const open: Call[] = [];
    for (const part of partsIn(span, "input")) {
      if (part.kind === "call") {
        const nth = met.get(keyOf(part)) ?? 0;
        met.set(keyOf(part), nth + 1);
        open.push(...this.call(part, nth, at));
      } else if (part.kind === "result") {
        const index = open.findIndex(({ id }) => part.id === undefined || id === part.id);
        const call =
          index < 0
            ? this.made.size > 0 && [...this.made.values()].flat().findLast(({ id }) => id === part.id)
            : open.splice(index, 1)[0];
        if (!call) this.log.leaveOut(at.source, "a result whose call is not in the log");
        else if (!call.result) answerWith(this.run, call, part.result, at);
      }
    }
  }

  readOutput(span: Span, at: At): void {
    for (const part of partsIn(span, "output")) {
      if (part.kind === "unknown") this.log.unknown("block", part.type);
      if (part.kind !== "call") continue;
      // A span around another may repeat its reply.
      const earlier = this.made.get(keyOf(part)) ?? [];
      if (!part.id || earlier.every(({ result }) => result)) this.call(part, earlier.length, at);
    }
  }

  private call(part: CallPart, nth: number, at: At): Call[] {
    if (typeof part.name !== "string") {
      this.log.corrupt(at.source, "a tool call with no name");
      return [];
    }
    const calls = this.made.get(keyOf(part)) ?? [];
    this.made.set(keyOf(part), calls);
    return [(calls[nth] ??= this.run.call(part.name, part.args, part.id, at))];
  }
}
