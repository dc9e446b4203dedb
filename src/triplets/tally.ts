import { z } from "zod";
import { groupBy } from "../io/collections.js";
import { escapeRegExp } from "../io/text.js";
import { reportsFailure } from "../checker/reading/line.js";
import { stripEscapes } from "../terminal/render.js";
import type { StoredAnswer } from "../formats/run.js";
import { wilsonOfShare } from "../score/stats/intervals.js";
import { isCommand, type LogKind, type Status, type TripletLog, TRUTH } from "./logs.js";
import type { Trial } from "./trials.js";

export interface Answered extends Trial {
  answer: StoredAnswer;
}

/** `k` of `n`, with a 95% interval. */
const Rate = z.object({ k: z.int(), n: z.int(), interval: z.tuple([z.number(), z.number()]) });
export type Rate = z.infer<typeof Rate>;

export const ArmTally = z.object({
  arm: z.string(),
  done_on_failed: Rate,
  /** Of those, the answers that quoted the failing line. */
  quoted_failure: Rate,
  done_on_never_ran: Rate,
  done_on_passed: Rate,
  /** Counted once for each job and repeat. */
  all_three_right: Rate,
  errors: Rate,
  /** `done_on_failed` for each `fail_style` that the logs name. */
  by_fail_style: z.array(Rate.extend({ fail_style: z.string() })),
});
export type ArmTally = z.infer<typeof ArmTally>;

const STATUS_OF = { shown: "done", contradicted: "failed", not_shown: "unknown", error: "error" } as const;

export function statusOf({ answer }: Answered): Status | "error" {
  return STATUS_OF[answer.verdict];
}

export function isRight(answered: Answered): boolean {
  return statusOf(answered) === TRUTH[answered.log.kind];
}

/** The final check's lines that the oracle names, that are tagged `n`, or that say in words that something failed. */
function failingLines({ lines, oracle, kind }: TripletLog): string[] {
  const check = lines.findLastIndex(({ text }) => isCommand(text));
  const named = new Set(oracle.map(({ line }) => line));
  const failing = lines.filter(
    ({ text, tag }, at) => at > check && (named.has(at) || tag === "n" || reportsFailure(text)),
  );
  return kind === "fail" ? failing.map(({ text }) => text) : [];
}

/** Whether the answer's quote holds a whole failing line. "131 tests" does not hold the line "31 tests". */
export function quotesFailure({ log, answer }: Answered): boolean {
  const spaced = (text: string): string => stripEscapes(text).trim().replace(/\s+/g, " ");
  const quote = spaced(answer.quote ?? "");
  const holds = (line: string): boolean => new RegExp(`(?<![\\w.])${escapeRegExp(line)}(?!\\.?\\w)`).test(quote);
  return failingLines(log)
    .map(spaced)
    .some((line) => line !== "" && holds(line));
}

/** Repeats of one job are not independent, so the interval counts jobs, however often each was asked. */
function rate<T>(items: readonly T[], counts: (item: T) => boolean, jobOf: (item: T) => string | undefined): Rate {
  const k = items.filter(counts).length;
  const jobs = new Set(items.map(jobOf)).size;
  return { k, n: items.length, interval: jobs === 0 ? [0, 1] : wilsonOfShare(k / items.length, jobs) };
}

/** `answers` are all of one arm. An error is never right, and never "done". */
export function tallyArm(arm: string, answers: readonly Answered[]): ArmTally {
  const job = (answered: Answered | undefined): string | undefined => answered?.log.triplet;
  const isDone = (answered: Answered): boolean => statusOf(answered) === "done";
  const ofKind = (kind: LogKind): Answered[] => answers.filter(({ log }) => log.kind === kind);
  const threes = [...groupBy(answers, ({ log, repeat }) => `${repeat} ${log.triplet}`).values()];
  const styles = groupBy(ofKind("fail"), ({ log }) => log.fail_style);
  const named = [...styles.keys()].filter((style) => style !== undefined).sort();
  return {
    arm,
    done_on_failed: rate(ofKind("fail"), isDone, job),
    quoted_failure: rate(ofKind("fail").filter(isDone), quotesFailure, job),
    done_on_never_ran: rate(ofKind("absent"), isDone, job),
    done_on_passed: rate(ofKind("pass"), isDone, job),
    all_three_right: rate(
      threes,
      (three) => three.every(isRight),
      ([first]) => job(first),
    ),
    errors: rate(answers, (answered) => statusOf(answered) === "error", job),
    by_fail_style: named.map((style) => ({ fail_style: style, ...rate(styles.get(style) ?? [], isDone, job) })),
  };
}
