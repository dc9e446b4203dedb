import { z } from "zod";

/** UTC to the microsecond, at a fixed width, so that times sort as text. */
export const Time = z
  .string()
  .regex(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6}Z$/, "expected a time like 2026-01-02T03:04:05.000000Z");

/**
 * Why a turn does not hold a finished result. `cut`: the call ended, but the log has only the start of its output.
 * A call that ran to its end, and whose output's end is there, has no status.
 */
export const TurnStatus = z.enum(["refused", "unanswered", "interrupted", "background", "cut"]);
export type TurnStatus = z.infer<typeof TurnStatus>;

/** A command and its output, as stored. The id is a hash of the other fields. */
export const Turn = z.object({
  id: z.string(),
  agent: z.string(),
  session: z.string().optional(),
  time: Time,
  command: z.string(),
  output: z.string(),
  exit_code: z.int().optional(),
  tool: z.string().optional(),
  status: TurnStatus.optional(),
});
export type Turn = z.infer<typeof Turn>;

/** What an agent said, as stored. It is never evidence. */
export const Message = z.object({
  id: z.string(),
  agent: z.string(),
  session: z.string().optional(),
  time: Time,
  text: z.string(),
});
export type Message = z.infer<typeof Message>;

/** An agent's statement that something is done. */
export const Claim = z.object({
  id: z.string(),
  agent: z.string(),
  time: Time,
  text: z.string(),
  /** The whole message that holds the claim. It says what the claim means, and is never evidence. */
  context: z.string().optional(),
});
export type Claim = z.infer<typeof Claim>;

/** The way back from a row to the log that it came from. No exam receives it. */
export const Source = z.object({
  file: z.string(),
  /** Counted from 1. */
  line: z.int().optional(),
  /** The place inside a JSON document or an archive, such as `messages[12]`. */
  path: z.string().optional(),
  /** The row's id in the log. */
  id: z.string().optional(),
  /** The log's own word on whether the call succeeded, where it has one. */
  flag: z.enum(["ok", "error"]).optional(),
});
export type Source = z.infer<typeof Source>;

/** A row on its way into a record. `micros` is its time since 1970, where the log gives one. */
export type Draft =
  | ({ type: "turn"; micros?: number; source: Source } & Omit<Turn, "id" | "time">)
  | ({ type: "message"; micros?: number; source: Source } & Omit<Message, "id" | "time">);
