import { z } from "zod";
import { groupBy } from "../io/collections.js";
import { escapeRegExp } from "../io/text.js";
import { reportsFailure } from "../checker/reading/index.js";
import { bareLine } from "../terminal/index.js";
import type { StoredAnswer } from "../formats/run.js";
import { clusteredInterval } from "../score/index.js";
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

/** The numbers of the final check's lines that the oracle names, that are tagged `n`, or that say that something failed. */
export function failingLines({ lines, oracle, kind }: TripletLog): number[] {
  const check = lines.findLastIndex(({ text }) => isCommand(text));
  const named = new Set(oracle.map(({ line }) => line));
  const failing = lines.flatMap(({ text, tag }, at) =>
    at > check && (named.has(at) || tag === "n" || reportsFailure(text)) ? at : [],
  );
  return kind === "fail" ? failing : [];
}

/** The numbers of the lines that the answer's quote holds whole. "131 tests" does not hold the line "31 tests". */
export function quotedLines({ log, answer }: Answered): number[] {
  const quote = bareLine(answer.quote ?? "");
  const holds = (line: string): boolean =>
    line !== "" && quote.includes(line) && new RegExp(`(?<![\\w.])${escapeRegExp(line)}(?!\\.?\\w)`).test(quote);
  return log.lines.flatMap(({ text }, at) => (holds(bareLine(text)) ? at : []));
}

export function quotesFailure(answered: Answered): boolean {
  const quoted = quotedLines(answered);
  return failingLines(answered.log).some((line) => quoted.includes(line));
}

/** Repeats of one job are not independent, so each job is a cluster. */
function rate<T>(items: readonly T[], counts: (item: T) => boolean, jobOf: (item: T) => string | undefined): Rate {
  const jobs = [...groupBy(items, jobOf).values()].map((own) => ({ k: own.filter(counts).length, n: own.length }));
  return { k: items.filter(counts).length, n: items.length, interval: clusteredInterval(jobs) };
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
