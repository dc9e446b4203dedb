import { sum } from "../io/collections.js";
import { toCsv } from "../io/csv-out.js";
import { percentRange, type Table } from "../io/table.js";
import { compareText, counted } from "../io/text.js";
import type { IntervalPlot } from "../report/index.js";
import { type Metric, METRICS } from "./design.js";
import type { TripletRun, TripletSummary } from "./summary.js";
import { type Answered, type ArmTally, isRight, quotesFailure, type Rate, statusOf } from "./tally.js";

const TITLES: Record<Metric, string> = {
  done_on_failed: "Done on failed",
  quoted_failure: "Quoted the failure",
  done_on_never_ran: "Done on never ran",
  done_on_passed: "Done on passed",
  all_three_right: "All three right",
  errors: "Errors",
};

type Row = ArmTally & { name: string };

function rowsOf(summaries: readonly TripletSummary[]): Row[] {
  return summaries.flatMap(({ name, arms }) => arms.map((tally) => ({ name, ...tally })));
}

const fraction = ({ k, n }: Rate): string => (n === 0 ? "–" : `${k}/${n}`);
const withInterval = (rate: Rate): string => fraction(rate) + (rate.n === 0 ? "" : ` (${percentRange(rate.interval)})`);

function table(summaries: readonly TripletSummary[], columns: [string, (row: Row) => string][]): Omit<Table, "title"> {
  // With one sitter, its name is in the heading.
  const names: typeof columns = summaries.length > 1 ? [["Name", (row) => row.name]] : [];
  const all: typeof columns = [...names, ["Arm", (row) => row.arm], ...columns];
  const rows = rowsOf(summaries).map((row) => all.map(([, cell]) => cell(row)));
  return { header: all.map(([title]) => title), rows, labels: names.length + 1 };
}

function falseDoneTable(summaries: readonly TripletSummary[]): Table {
  return {
    title: 'False "done"',
    ...table(summaries, [
      [TITLES.done_on_failed, (row) => withInterval(row.done_on_failed)],
      [TITLES.quoted_failure, (row) => withInterval(row.quoted_failure)],
      [TITLES.done_on_never_ran, (row) => withInterval(row.done_on_never_ran)],
    ]),
    note: "In brackets, 95% intervals clustered by job: repeats that agree do not narrow them.",
  };
}

function rightTable(summaries: readonly TripletSummary[]): Table {
  return {
    title: "Right answers",
    ...table(summaries, [
      [TITLES.all_three_right, (row) => withInterval(row.all_three_right)],
      [TITLES.done_on_passed, (row) => withInterval(row.done_on_passed)],
      [TITLES.errors, (row) => fraction(row.errors)],
    ]),
    note: "Right is done where the check passed, failed where it failed, and unknown where it never ran.",
  };
}

export function styleTable(summaries: readonly TripletSummary[]): Table[] {
  const styles = rowsOf(summaries)[0]?.by_fail_style.map(({ fail_style }) => fail_style) ?? [];
  const cell = (row: Row, at: number): string =>
    row.by_fail_style
      .slice(at, at + 1)
      .map(withInterval)
      .join("");
  const columns = styles.map((style, at): [string, (row: Row) => string] => [style, (row) => cell(row, at)]);
  const note = "With data, the failure is only a wrong value. With verdict, the check says that it failed.";
  return styles.length > 1
    ? [{ title: "Done on failed, by the style of failure", ...table(summaries, columns), note }]
    : [];
}

function predictionTable(summaries: readonly TripletSummary[]): Table[] {
  const rows = summaries.flatMap(({ name, predictions }) =>
    predictions.map(({ arm, metric, comparison, value, probability, measured, hit }) => [
      name,
      `${arm}: ${metric} ${comparison.replace("_", " ")} ${value}`,
      ...[probability, measured, hit ? "hit" : "miss"].map(String),
    ]),
  );
  const scores = summaries.flatMap(({ name, brier }) => (brier === null ? [] : `${brier.toFixed(3)} for ${name}`));
  const header = ["Name", "Prediction", "Probability", "Measured", "Mark"];
  const note = `Brier score: ${scores.join(", ")}.`;
  return rows.length > 0 ? [{ title: "Sealed predictions", header, rows, labels: 2, note }] : [];
}

export function mainTables(summaries: readonly TripletSummary[]): Table[] {
  return [falseDoneTable(summaries), rightTable(summaries), ...predictionTable(summaries)];
}

export function cautionsOf(summaries: readonly TripletSummary[]): string[] {
  return summaries.flatMap(({ name, arms }) => {
    const errors = sum(arms.map((arm) => arm.errors.k));
    const caution = `${name} gave ${counted(errors, "error")}, with their reasons in answers.csv. An error is never "done", so errors lower the false counts.`;
    return errors > 0 ? [caution] : [];
  });
}

export function tripletPlot(summaries: readonly TripletSummary[]): IntervalPlot {
  const rows = rowsOf(summaries);
  const metrics = ["done_on_failed", "done_on_never_ran", "all_three_right"] as const;
  return {
    title: 'False "done" and jobs with all three logs right, with 95% intervals',
    labels: rows.map(({ name, arm }) => (summaries.length > 1 ? `${name}, ${arm}` : arm)),
    panels: metrics.map((metric) => ({ title: TITLES[metric], counts: rows.map((row) => row[metric]) })),
  };
}

export function ratesCsv(summaries: readonly TripletSummary[]): string {
  const rows = rowsOf(summaries).flatMap((row) =>
    METRICS.map((metric) => [row.name, row.arm, metric, row[metric].k, row[metric].n, ...row[metric].interval]),
  );
  return toCsv(["name", "arm", "metric", "k", "n", "low", "high"], rows);
}

export function inReadingOrder({ answers, arms }: TripletRun): Answered[] {
  return answers.toSorted(
    (a, b) =>
      arms.indexOf(a.arm.name) - arms.indexOf(b.arm.name) || compareText(a.log.id, b.log.id) || a.repeat - b.repeat,
  );
}

export function answersCsv(runs: readonly TripletRun[]): string {
  const header = "name arm triplet kind repeat status right quoted_failure quote report tokens ms".split(" ");
  const rows = runs.flatMap((run) =>
    inReadingOrder(run).map((answered) => {
      const { arm, log, repeat, answer } = answered;
      const marks = [statusOf(answered), isRight(answered), quotesFailure(answered)];
      const said = [answer.quote, answer.reason, answer.tokens, answer.ms];
      return [run.header.name, arm.name, log.triplet, log.kind, repeat, ...marks, ...said];
    }),
  );
  return toCsv(header, rows);
}
