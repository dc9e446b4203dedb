import { percentRange, type Table } from "../io/table.js";
import {
  boundWords,
  breakdownsOf,
  brierScore,
  correctedTable,
  detectionTable,
  errataTable,
  GROUP_NAMES,
  GROUP_WORDS,
  groupTable,
  MISS_WORDS,
  outOf,
  predictionTable,
} from "../score/index.js";
import { MISS_PLACES, type Score, type Slice } from "../formats/result.js";

import { GROUPS, type Group } from "../formats/manifest.js";
import { viewLink } from "./browser/view.js";
import { pairTable } from "./comparison.js";
import { flagsOf, RANKING, type ExamReport } from "./exams.js";
import type { HeatCell, HeatMap } from "./heat-map.js";
import type { IntervalPlot } from "./interval-plot.js";

// The tables and figures of a report, before they are HTML, Markdown, LaTeX or SVG.

function flagged(score: Score): string {
  const flags = flagsOf(score);
  return flags.length > 0 ? `${score.status} (${flags.join("; ")})` : score.status;
}

function leaderboardTable({ entrants }: ExamReport): Table {
  return {
    title: "Leaderboard",
    header: ["checker", "result", ...GROUP_NAMES, "right", "95% interval", "failures shown", "no record shown"],
    labels: 2,
    rows: entrants.map((score) => [
      ...[score.name, flagged(score), ...GROUPS.map((group) => outOf(score.groups[group]))],
      ...[outOf(score.overall), percentRange(score.overall.interval)],
      ...[`${score.failures_shown} (≤ ${boundWords(score)})`, String(score.no_record_shown)],
    ]),
    note: `${RANKING} In brackets: the exact one-sided 95% upper bound on the rate.`,
  };
}

/** One kind of table for every checker, as one table with a column for the checker. */
function stacked({ entrants }: ExamReport, tableOf: (score: Score) => Table, note?: string): Table[] {
  const tables = entrants.map((score) => ({ name: score.name, table: tableOf(score) }));
  const first = tables.find(({ table }) => table.rows.length > 0)?.table;
  if (!first) return [];
  const rows = tables.flatMap(({ name, table }) => table.rows.map((row) => [name, ...row]));
  return [
    {
      title: first.title,
      header: ["checker", ...first.header],
      labels: (first.labels ?? 1) + 1,
      rows,
      note: note ?? first.note,
    },
  ];
}

export function errataTables(exam: ExamReport): Table[] {
  const errata = exam.entrants.slice(0, 1).map(errataTable);
  return [...stacked(exam, correctedTable), ...errata.filter(({ rows }) => rows.length > 0)];
}

export function predictionTables(exam: ExamReport): Table[] {
  const briers = exam.entrants.flatMap(({ name, brier }) => (brier === null ? [] : `${name} ${brier.toFixed(3)}`));
  const all = brierScore(
    exam.entrants.flatMap(({ predictions }) => predictions),
    exam.entrants.flatMap(({ prediction_hits }) => prediction_hits),
  );
  const each = briers.length > 1 ? ` (${briers.join(", ")})` : "";
  const note = `Brier score: ${all?.toFixed(3) ?? "none"}${each}. Late predictions do not count; 0 is perfect, and always saying 50% gets 0.250.`;
  return stacked(exam, predictionTable, note);
}

export function detectionTables(exam: ExamReport): Table[] {
  return stacked(exam, detectionTable);
}

function missTable({ entrants }: ExamReport): Table {
  return {
    title: "Where the misses happened",
    header: ["checker", ...MISS_PLACES.map((place) => MISS_WORDS[place])],
    rows: entrants.map(({ name, misses }) => [name, ...MISS_PLACES.map((place) => String(misses[place]))]),
  };
}

export function intervalPlot({ entrants }: ExamReport): IntervalPlot {
  return {
    title: "Share right in each group, with 95% intervals, against the bar",
    labels: entrants.map(({ name }) => name),
    panels: GROUPS.map((group) => ({
      title: GROUP_WORDS[group].name,
      counts: entrants.map(({ groups, manifest }) => {
        const { right: k, n, answers } = groups[group];
        const breaksBar = manifest.bar.never_shown.includes(group) && answers.shown > 0;
        return breaksBar ? { k, n, passed: false, remark: `${answers.shown} shown` } : { k, n };
      }),
      bar: entrants.map(({ groups }) => groups[group].needed / groups[group].n)[0],
    })),
  };
}

/** A column for each checker; a lone checker gets a column for each group instead. */
function heatMap({ entrants, short }: ExamReport, by: "kind" | "family" | "distractor"): HeatMap {
  const split = entrants.length === 1 && by !== "kind";
  const columns = entrants.flatMap((score): { score: Score; group?: Group }[] =>
    split ? [...GROUPS.map((group) => ({ score, group })), { score }] : [{ score }],
  );
  const firstGroup = (slice: Slice): number =>
    by === "kind" ? GROUPS.findIndex((group) => slice.groups[group].n > 0) : 0;
  const slices = entrants.flatMap((score) => score[`by_${by}`]).sort((a, b) => firstGroup(a) - firstGroup(b));
  const cell = (name: string, { score, group }: (typeof columns)[number]): HeatCell => {
    const slice = score[`by_${by}`].find((candidate) => candidate.name === name);
    const { n = 0, right = 0 } = (group ? slice?.groups[group] : slice) ?? {};
    return { n, right, href: viewLink({ exam: short, checker: score.name, group, [by]: name }) };
  };
  return {
    title: `Right by ${by}`,
    columns: columns.map(({ score, group }) => (group ? GROUP_WORDS[group].name : split ? "all" : score.name)),
    rows: [...new Set(slices.map(({ name }) => name))].map((name) => ({
      label: by === "family" ? name : name.replaceAll("_", " "),
      cells: columns.map((column) => cell(name, column)),
    })),
  };
}

export function heatMaps(exam: ExamReport): { by: string; map: HeatMap }[] {
  return (["kind", "distractor", "family"] as const)
    .map((by) => ({ by, map: heatMap(exam, by) }))
    .filter(({ map }) => map.rows.length > 0);
}

function heatTable({ by, map }: { by: string; map: HeatMap }): Table {
  const rows = map.rows.map(({ label, cells }) => [label, ...cells.map((cell) => (cell.n > 0 ? outOf(cell) : "–"))]);
  return { title: map.title, header: [by, ...map.columns], rows };
}

/** Every table, in the order of the Markdown and the LaTeX. */
export function allTables(exam: ExamReport): Table[] {
  const telling = exam.entrants.flatMap(breakdownsOf).map(({ by }) => by);
  return [
    leaderboardTable(exam),
    ...errataTables(exam),
    ...stacked(exam, groupTable),
    missTable(exam),
    ...heatMaps(exam)
      .filter(({ by }) => telling.includes(by))
      .map(heatTable),
    ...(exam.comparison.pairs.length > 0 ? [pairTable(exam.comparison)] : []),
    ...detectionTables(exam),
    ...predictionTables(exam),
  ];
}
