import { examFiles } from "../formats/exam-layout.js";
import { sum } from "../io/collections.js";
import { BenchError, required } from "../io/errors.js";
import { oneLine } from "../io/text.js";
import { modelVariables } from "../model/endpoint.js";
import { openRecord } from "../record/index.js";
import { openExam } from "../verify/index.js";
import { collectReplies, type AskFewOptions } from "./ask-few.js";
import type { Cases } from "./asker.js";
import { casesOf } from "./cases.js";
import { examSecrets } from "./examining/secrets.js";
import { prepareChecker, type PreparedChecker } from "./prepare.js";
import { caseBytes } from "./process/protocol.js";
import type { RunExamOptions } from "./run.js";

export interface DryRun {
  name: string;
  cases: number;
  /** In all windows together. */
  turns: number;
  bytes: number;
  largest_case_bytes: number;
  /** Without a model, the checker is not started, and these are null. */
  model: string | null;
  calls: number | null;
  /** The checker's own estimate of its prompts. Replies and retries come on top. */
  tokens: number | null;
}

async function measure(cases: Cases): Promise<Pick<DryRun, "cases" | "turns" | "bytes" | "largest_case_bytes">> {
  const size = { cases: cases.claims.length, turns: 0, bytes: 0, largest_case_bytes: 0 };
  for (const claim of cases.claims) {
    const window = required(await cases.encodedWindow(claim, Infinity), "window");
    const bytes = caseBytes(claim, window);
    size.turns += window.turns.length;
    size.bytes += bytes;
    size.largest_case_bytes = Math.max(size.largest_case_bytes, bytes);
  }
  return size;
}

async function estimate(
  checker: PreparedChecker,
  cases: Cases,
  options: AskFewOptions,
): Promise<Pick<DryRun, "name" | "calls" | "tokens">> {
  const { name, replies } = await collectReplies(checker, cases, options);
  const tokens = replies.map((reply) => {
    if ("verdict" in reply && reply.verdict !== "error") return reply.tokens ?? 0;
    const why = oneLine("outage" in reply ? reply.outage : (reply.reason ?? ""), 400);
    throw new BenchError(options.signal?.aborted ? "incomplete" : "usage", `the checker gave no estimate: ${why}`, {
      next: "With options.dry_run, a checker sends nothing and answers with the `tokens` that it would send.",
    });
  });
  return { name, calls: tokens.filter((count) => count > 0).length, tokens: sum(tokens) };
}

/** Counts what a run would send. The checker gets no network and no variable, and no attempt is spent. */
export async function dryRun({
  exam,
  checker: spec,
  key,
  ...options
}: Omit<RunExamOptions, "out" | "queue" | "force">): Promise<DryRun> {
  const { model } = spec;
  const { claims } = await openExam(exam, options);
  const checker = await prepareChecker(spec, options, async (name) => ({ name, env: modelVariables(name) }));
  const record = await openRecord(examFiles(exam).record);
  try {
    const cases = casesOf(claims, record);
    const size = { name: checker.name, ...(await measure(cases)), model: model ?? null };
    if (model === undefined || checker.source.kind === "batch") return { ...size, calls: null, tokens: null };
    const grants = { read: checker.grants.read, env: [], network: false };
    const dry = { ...checker, grants, options: { ...checker.options, dry_run: "true" } };
    return {
      ...size,
      ...(await estimate(dry, cases, { ...options, record: record.path, hidden: examSecrets(exam, key) })),
    };
  } finally {
    await record.close();
  }
}
