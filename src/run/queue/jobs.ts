import { z } from "zod";
import { PrintedAnswer, WorkerReport } from "../../formats/run.js";
import { BenchError } from "../../io/errors.js";
import { formatFields, Sha256 } from "../../io/json.js";
import type { PreparedChecker } from "../prepare.js";

/** One case, as a worker receives it. */
export const CaseJob = z.object({
  ...formatFields("case"),
  checker: Sha256,
  /** The hash of the turns that the checker's `record` must read. */
  turns_sha256: Sha256,
  timeout_seconds: z.number().positive(),
  id: z.string(),
  /** The case's line without its options, gzipped, in base64. */
  line: z.string(),
});
export type CaseJob = z.infer<typeof CaseJob>;

export const CaseReply = z.object({
  ...formatFields("reply"),
  checker: Sha256,
  worker: WorkerReport,
  reply: z.union([PrintedAnswer, z.object({ outage: z.string(), retry_after: z.number().optional() })]),
});
export type CaseReply = z.infer<typeof CaseReply>;

export const QUEUE_PREFIX = "receipt-bench";

/** Each identity has a queue of its own, so a worker never takes another checker's cases. */
export function queueName(identity: string): string {
  return `checker-${identity}`;
}

export function checkQueueable({ source }: PreparedChecker): void {
  if (source.kind === "batch")
    throw new BenchError("usage", "--batch takes all cases at once, so it cannot use a queue");
}
