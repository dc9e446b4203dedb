import { groupBy } from "../io/collections.js";
import { percent, percentRange, type Table } from "../io/table.js";
import { figure } from "../io/text.js";
import { GROUPS } from "../formats/manifest.js";
import { differenceCells, type HeatMap, type IntervalPlot } from "../report/index.js";
import { duration, GROUP_NAMES, outOf } from "../score/index.js";
import type { PooledPair, PooledRow } from "./pool.js";

// A study's tables and figures, before they are HTML, Markdown, LaTeX or SVG.

const LATE_MARK = "†";

export function markedName({ checker, after_scores_seen }: PooledRow): string {
  return after_scores_seen ? `${checker} ${LATE_MARK}` : checker;
}

export const MAIN_COLUMNS = ["right", "95% interval", "spread", "passes", "failures shown", "errors", "tokens", "time"];

export function mainCells(row: PooledRow): string[] {
  const { right, n, by_seed: shares, tokens } = row;
  return [
    percent(right / n),
    percentRange(row.interval),
    shares.length > 1 ? percentRange([Math.min(...shares), Math.max(...shares)]) : "–",
    `${row.passes}/${row.attempts}`,
    `${row.failures_shown}/${row.groups.failure.n}`,
    figure(row.errors),
    tokens === null ? "–" : figure(tokens),
    duration(row.seconds * 1000),
  ];
}

export function mainNote(rows: readonly PooledRow[]): string {
  return [
    "Intervals are clustered by receipt or episode. The spread is the lowest and highest seed. Passes are out of attempts.",
    "Tokens and time are summed over all cases.",
    ...(rows.some((row) => row.after_scores_seen) ? [`${LATE_MARK} Added or run again after scores were seen.`] : []),
  ].join(" ");
}

export function mainTable(rows: readonly PooledRow[]): Table {
  return {
    title: "Checkers by exam, pooled over seeds",
    header: ["exam", "checker", ...MAIN_COLUMNS],
    labels: 2,
    rows: rows.map((row) => [row.exam, markedName(row), ...mainCells(row)]),
    note: mainNote(rows),
  };
}

export const FIGURE_NOTE =
  "The share right, with its 95% interval. Each tick is one seed. A filled point passed the bar at every attempt, and a hollow one did not.";

export function mainFigure(rows: readonly PooledRow[]): IntervalPlot {
  const checkers = [...groupBy(rows, ({ identity }) => identity).values()];
  return {
    title: "Share right on each exam, pooled over seeds",
    labels: checkers.flatMap((own) =>
      own.slice(0, 1).map((row) => markedName(own.find((r) => r.after_scores_seen) ?? row)),
    ),
    panels: [...new Set(rows.map(({ exam }) => exam))].map((exam) => ({
      title: exam,
      counts: checkers.map((own) => {
        const row = own.find((candidate) => candidate.exam === exam);
        if (!row) return { k: 0, n: 0 };
        const { right, n, interval, by_seed, passes, attempts } = row;
        return { k: right, n, interval, ticks: by_seed.length > 1 ? by_seed : [], passed: passes === attempts };
      }),
    })),
  };
}

export function groupTable(rows: readonly PooledRow[]): Table {
  return {
    title: "Right in each group",
    header: ["exam", "checker", ...GROUP_NAMES, "failures shown"],
    labels: 2,
    rows: rows.map((row) => [
      ...[row.exam, markedName(row)],
      ...GROUPS.map((group) => `${outOf(row.groups[group])} (${percentRange(row.groups[group].interval)})`),
      `${row.failures_shown} (${percentRange(row.failures_shown_interval)})`,
    ]),
    note: "In brackets: the clustered 95% interval of the rate.",
  };
}

/** One for each exam. */
export function kindMaps(rows: readonly PooledRow[]): { exam: string; map: HeatMap }[] {
  return [...groupBy(rows, ({ exam }) => exam)].map(([exam, own]) => {
    const kinds = own.flatMap(({ by_kind }) => by_kind).sort((a, b) => a.kind.localeCompare(b.kind, "en"));
    const names = GROUPS.flatMap((group) => kinds.filter((kind) => kind.group === group).map(({ kind }) => kind));
    const lines = [...new Set(names)].map((name) => ({
      label: name.replaceAll("_", " "),
      cells: own.map(({ by_kind }) => by_kind.find(({ kind }) => kind === name) ?? { right: 0, n: 0 }),
    }));
    return { exam, map: { title: `Right by kind: ${exam}`, columns: own.map(markedName), rows: lines } };
  });
}

/** One for each exam. */
export function pairTables(pairs: readonly PooledPair[]): Table[] {
  return [...groupBy(pairs, ({ exam }) => exam)].map(([exam, own]) => ({
    title: `Paired comparisons: ${exam}`,
    header: ["A", "B", "only A", "only B", "difference", "95% interval", "p", "Holm p", "ahead at 5%"],
    labels: 2,
    rows: own.map(differenceCells),
    note:
      '"only A" counts the cases that A got right and B missed. The difference is A less B, in percentage points. ' +
      "p is from the exact sign-flip test over receipts or episodes, two-sided. Holm p allows for the number of pairs on this exam.",
  }));
}
