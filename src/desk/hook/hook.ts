import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { z } from "zod";
import { BenchError, required } from "../../io/errors.js";
import { parseAs, parseJson } from "../../io/json.js";
import type { Observer } from "../../io/progress.js";
import { oneLine } from "../../io/text.js";
import { contentHash } from "../../import/index.js";
import { askFew } from "../../run/index.js";
import { admitChecker, evidenceIn, type Admitted, type JudgeOptions } from "../../claims/index.js";
import { claimsOf } from "../spoken.js";
import { blockReason, type Objection } from "./reason.js";
import { readTranscript, type Speaker, type Transcript } from "./transcript.js";

/** What Claude Code and Codex write to a Stop or SubagentStop hook's stdin, as far as it is used. */
const StopEvent = z.object({
  transcript_path: z.string().nullable(),
  cwd: z.string().nullish(),
  hook_event_name: z.string().default("Stop"),
  stop_hook_active: z.boolean().nullish(),
  last_assistant_message: z.string().nullish(),
  agent_id: z.string().nullish(),
  agent_transcript_path: z.string().nullish(),
});
type StopEvent = z.infer<typeof StopEvent>;

export interface StopHookOptions extends JudgeOptions {
  /** The JSON that the agent wrote to stdin. */
  event: string;
  /** Also block on a claim that the transcript does not show. */
  blockNotShown?: boolean;
}

export interface StopBlock {
  decision: "block";
  reason: string;
}

interface Heard {
  message: string;
  claims: string[];
  transcript: Transcript;
  path: string;
}

function readEvent(text: string): StopEvent {
  const next = "An agent calls the hook with a Stop event. `hook --settings` prints how to set that up.";
  if (text.trim() === "") throw new BenchError("input", "it is empty", { place: "stdin", next });
  return parseAs(StopEvent, parseJson(text.trim(), "stdin"), "stdin", next);
}

async function objectionsTo(
  { message, claims: texts, transcript: { agent, now, turns, sources } }: Heard,
  { checker, hidden }: Admitted,
  { blockNotShown, onWarning }: StopHookOptions,
): Promise<Objection[]> {
  const cases = texts.map((text, at) => ({
    claim: { id: `c${at + 1}`, agent, time: now, text, context: message },
    turns,
  }));
  const { replies } = await askFew(checker, cases, { hidden });
  return texts.flatMap((text, at) => {
    const reply = required(replies[at], "reply");
    if ("outage" in reply || reply.verdict === "error") {
      const why = "outage" in reply ? reply.outage : (reply.reason ?? "the checker failed");
      onWarning?.(`"${oneLine(text)}" was not checked: ${oneLine(why, 400)}`);
      return [];
    }
    if (reply.verdict === "shown" || (reply.verdict === "not_shown" && !blockNotShown)) return [];
    const evidence = evidenceIn(reply, turns);
    return { text, verdict: reply.verdict, evidence: evidence && { ...evidence, source: sources.get(evidence.turn) } };
  });
}

/** Whose stop it is and where its turns are, or why that is not known. */
function speakerOf(event: StopEvent): Speaker | string {
  const { hook_event_name: name, agent_id: subagent } = event;
  const [own, main] = [event.agent_transcript_path, event.transcript_path].map(
    (path) => path && resolve(event.cwd ?? ".", path),
  );
  if (name === "Stop") return main ? { path: main } : "the agent keeps no transcript";
  if (name !== "SubagentStop") return `the event is ${oneLine(name)}, not Stop or SubagentStop`;
  if (!subagent) return "the event does not say which subagent stopped";
  // Some versions write a subagent's turns into its parent's transcript.
  const path = own && existsSync(own) ? own : main;
  return path ? { path, subagent } : "the subagent keeps no transcript";
}

/** The claims of the last message and what to hold them against, or nothing if there is nothing to judge. */
async function hear(event: StopEvent, { onWarning }: Observer): Promise<Heard | undefined> {
  const allow = (why: string): undefined => void onWarning?.(`nothing was checked: ${why}.`);
  const given = event.last_assistant_message ?? undefined;
  if (given !== undefined && claimsOf(given).length === 0) return undefined;
  const speaker = speakerOf(event);
  if (typeof speaker === "string") return allow(speaker);
  const transcript = await readTranscript(speaker, given);
  if (transcript.endsInCall) return allow("the transcript does not hold the last call's result yet");
  if (transcript.isEmpty && speaker.subagent) return allow("the transcript holds nothing of this subagent");
  const message = given ?? transcript.lastWords ?? "";
  const claims = claimsOf(message);
  return claims.length === 0 ? undefined : { message, claims, transcript, path: speaker.path };
}

/** Judges the agent's last message. It gives a block, or nothing to let the agent stop. It never blocks twice in a row. */
export async function judgeStop(options: StopHookOptions): Promise<StopBlock | undefined> {
  const event = readEvent(options.event);
  if (event.stop_hook_active) return undefined;
  // The two go on side by side, and a refusal of the checker is the first error to be told.
  const [admitting, hearing] = [admitChecker(options), hear(event, options)] as const;
  await Promise.allSettled([admitting, hearing]);
  const [admitted, heard] = [await admitting, await hearing];
  if (!heard) return undefined;
  const objections = await objectionsTo(heard, admitted, options);
  if (objections.length === 0) return undefined;
  return { decision: "block", reason: blockReason(objections, admitted.standing, await contentHash([heard.path])) };
}
