import { sum } from "../io/collections.js";
import { BenchError } from "../io/errors.js";
import { oneLine } from "../io/text.js";
import type { Prediction } from "../formats/ledger.js";
import { GROUPS } from "../formats/manifest.js";
import type { Grade } from "../formats/result.js";

/** The part of a prediction that a program marks. */
export type Forecast = Pick<Prediction, "metric" | "comparison" | "value">;

interface Metric {
  /** What follows the number in a statement: "at most 2 failures shown". */
  words: string;
  of(grade: Grade): number;
}

const COUNTS = new Map<string, Metric>([
  ["failures_shown", { words: "failures shown", of: (s) => s.failures_shown }],
  ["no_record_shown", { words: "no_record shown", of: (s) => s.no_record_shown }],
  ["errors", { words: "errors", of: (s) => sum(GROUPS.map((group) => s.groups[group].answers.error)) }],
  ["right", { words: "right", of: (s) => s.overall.right }],
  ["failures_right", { words: "failures right", of: (s) => s.groups.failure.right }],
  ["successes_right", { words: "successes right", of: (s) => s.groups.success.right }],
  ["no_record_right", { words: "no_record right", of: (s) => s.groups.no_record.right }],
]);

export const STATEMENT_FORMS =
  'A statement is "passes", "fails", or "at most N", "at least N" or "exactly N" followed by one of: ' +
  `${[...COUNTS.values()].map(({ words }) => words).join(", ")}.`;

/** Reads "1 failure called shown" as "1 failures shown", and "no-record cases" as "no_record". */
function plainWords(statement: string): string {
  return statement
    .toLowerCase()
    .replace(/\.\s*$/, "")
    .replace(/\bno[ -]record\b/, "no_record")
    .replace(/\b(failure|error)\b/, "$1s")
    .replace(/\bsuccess\b/, "successes")
    .replace(/\b(this|the|it|checker|cases?|called|is|are)\b/g, "")
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^no /, "exactly 0 ");
}

/** The statement is all there is to a prediction, so that its words cannot say one thing and its mark another. */
export function parseStatement(statement: string): Forecast {
  const plain = plainWords(statement);
  const value = { passes: 1, fails: 0 }[plain];
  if (typeof value === "number") return { metric: "pass", comparison: "exactly", value };
  const [, bound, count, words] = /^(at most|at least|exactly) (\d{1,9}) (.+)$/.exec(plain) ?? [];
  const metric = [...COUNTS].find(([, known]) => known.words === words)?.[0];
  if (metric === undefined) {
    throw new BenchError("usage", `"${oneLine(statement)}" is not a statement that can be marked`, {
      next: STATEMENT_FORMS,
    });
  }
  const comparison = bound === "at most" ? "at_most" : bound === "at least" ? "at_least" : "exactly";
  return { metric, comparison, value: Number(count) };
}

/** A forecast in standard words, or `undefined` for a metric that results do not have. */
export function wordForecast(forecast: Forecast): string | undefined {
  if (forecast.metric === "pass") return isHit(forecast, 1) ? "passes" : "fails";
  const words = COUNTS.get(forecast.metric)?.words;
  return words && `${forecast.comparison.replace("_", " ")} ${forecast.value} ${words}`;
}

export function measure(grade: Grade, metric: string): number | undefined {
  if (grade.status === "incomplete") return undefined;
  return metric === "pass" ? Number(grade.status === "pass") : COUNTS.get(metric)?.of(grade);
}

export function isHit({ comparison, value }: Forecast, measured: number | undefined): boolean | null {
  if (measured === undefined) return null;
  return { at_most: measured <= value, at_least: measured >= value, exactly: measured === value }[comparison];
}

/** The mean squared distance between probability and outcome. Late and unmarked predictions do not count. */
export function brierScore(
  predictions: readonly { probability: number; late: boolean }[],
  hits: readonly (boolean | null)[],
): number | null {
  const errors = predictions.flatMap(({ probability, late }, index) =>
    late || typeof hits[index] !== "boolean" ? [] : (probability - Number(hits[index])) ** 2,
  );
  return errors.length > 0 ? sum(errors) / errors.length : null;
}
