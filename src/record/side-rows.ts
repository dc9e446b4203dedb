import { z } from "zod";
import { formatFields } from "../io/json.js";
import { Time } from "./rows.js";

/** What a record knows beside its turns and messages. It is outside their hashes, and no exam receives it. */
export const SIDE_FILE = "side.jsonl.gz";
export const SideHeader = z.object(formatFields("side-table"));

/** Who did a run. */
export const RunFacts = z.object({
  agent: z.string(),
  /** The program around the model, such as `claude-code`. */
  harness: z.string().optional(),
  harness_version: z.string().optional(),
  /** The model that wrote most of its replies. */
  model: z.string().optional(),
  /** The agent that started it. */
  parent: z.string().optional(),
});
export type RunFacts = z.infer<typeof RunFacts>;

/** The report that a subagent returned. It is never evidence. */
export const Handoff = z.object({
  /** Who received it. */
  agent: z.string(),
  /** Absent if the log does not say. The record has its turns only if its log was imported too. */
  subagent: z.string().optional(),
  time: Time,
  text: z.string(),
});
export type Handoff = z.infer<typeof Handoff>;

/** What a user or another agent said to an agent once it was at work, or said in a shared chat. */
export const Reply = z.object({
  /** Who was spoken to. Absent in a shared chat. */
  agent: z.string().optional(),
  /** The shared chat. */
  room: z.string().optional(),
  by: z.enum(["user", "agent"]),
  /** For an agent, its name in the record. */
  speaker: z.string().optional(),
  time: Time,
  text: z.string(),
});
export type Reply = z.infer<typeof Reply>;

/** A log's times may be missing or tied, so `after` counts the agent's messages that came before. */
const place = { time: Time.optional(), after: z.int().nonnegative().optional() };

/** A line of the side table. */
export const SideRow = z.discriminatedUnion("type", [
  RunFacts.extend({ type: z.literal("run") }),
  Handoff.extend({ type: z.literal("handoff"), ...place }),
  Reply.extend({ type: z.literal("reply"), ...place }),
]);
export type SideRow = z.infer<typeof SideRow>;
