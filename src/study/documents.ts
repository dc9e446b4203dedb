import { toCsv, type CsvValue } from "../io/csv-out.js";
import { escapeLatex, escapeMarkdown, markdownBlock } from "../io/markup.js";
import { latexTable, markdownTable } from "../io/table.js";
import { GROUPS } from "../formats/manifest.js";
import { STUDY_BUNDLE } from "../formats/study.js";
import { heatMapSvg, intervalPlotSvg, LATEX_PREAMBLE, latexParagraph } from "../report/index.js";
import { CASE_COLUMNS, caseCells } from "../score/index.js";
import { FIGURE_NOTE, groupTable, kindMaps, mainFigure, mainTable, pairTables } from "./exhibits.js";
import type { OpenStudy } from "./open.js";
import type { Pooled, PooledPair, PooledRow } from "./pool.js";
import { cautions, headline, methodsParagraphs } from "./wording.js";

export const REGENERATE = `receipt-bench report ${STUDY_BUNDLE} --out report`;

function csvOf(rows: readonly Record<string, CsvValue>[]): string {
  const rounded = (value: CsvValue): CsvValue =>
    typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(6)) : value;
  return toCsv(
    Object.keys(rows[0] ?? {}),
    rows.map((row) => Object.values(row).map(rounded)),
  );
}

function mainRow(row: PooledRow): Record<string, CsvValue> {
  const { exam, checker, identity, model, n, right, clusters, by_seed, passes, attempts, failures_shown } = row;
  const [[low, high], [failures_shown_low, failures_shown_high]] = [row.interval, row.failures_shown_interval];
  const { errors, tokens, seconds, after_scores_seen } = row;
  return {
    ...{ exam, checker, identity, model, seeds: by_seed.length, n, clusters, right, share: right / n, low, high },
    ...{ lowest_seed: Math.min(...by_seed), highest_seed: Math.max(...by_seed), passes, attempts },
    ...Object.fromEntries(GROUPS.map((group) => [`${group}_right`, row.groups[group].right])),
    ...{ failures_shown, failures_shown_low, failures_shown_high, errors, tokens, seconds, after_scores_seen },
  };
}

function pairRow({ interval: [low, high], p, p_holm, ...pair }: PooledPair): Record<string, CsvValue> {
  return { ...pair, low, high, p, p_holm };
}

function casesCsv({ results }: OpenStudy): string {
  const rows = results.flatMap(({ exam, score }) =>
    score.cases.map((row) => [exam.name, exam.seed, score.name, row.cluster, ...caseCells(row, score.manifest.bar)]),
  );
  return toCsv(["exam", "seed", "checker", "cluster", ...CASE_COLUMNS], rows);
}

/** The main table in Markdown, with the cautions that must travel with it. */
export function mainMarkdown(study: OpenStudy, rows: readonly PooledRow[], level = 2): string {
  const quoted = cautions(study, rows).map((caution) => `> ${escapeMarkdown(caution)}`);
  return [markdownTable(mainTable(rows), level), ...quoted].join("\n\n");
}

/** Every file of a study's report but its pages, by path. None holds text of the record. */
export function studyDocuments(study: OpenStudy, { pooled, pairs }: Pooled): Map<string, string> {
  const joined = (blocks: string[]): string => `${blocks.join("\n\n")}\n`;
  const further = [groupTable(pooled), ...pairTables(pairs)];
  const methods = methodsParagraphs(study, pooled);
  const markdown = [
    `# ${escapeMarkdown(headline(pooled))}`,
    mainMarkdown(study, pooled),
    `![${FIGURE_NOTE}](figure.svg)`,
    ...further.map((table) => markdownTable(table)),
    "## Methods",
    ...methods.map(escapeMarkdown),
    markdownBlock(REGENERATE),
  ];
  return new Map([
    ["table.csv", csvOf(pooled.map(mainRow))],
    ["table.md", joined([mainMarkdown(study, pooled)])],
    ["table.tex", joined([LATEX_PREAMBLE, latexTable(mainTable(pooled))])],
    ["figure.svg", intervalPlotSvg(mainFigure(pooled))],
    ["report.md", joined(markdown)],
    ["tables.tex", joined([LATEX_PREAMBLE, ...further.map(latexTable)])],
    [
      "methods.tex",
      joined([...methods.map((text) => latexParagraph(text, study.seal)), ...cautions(study, pooled).map(escapeLatex)]),
    ],
    ["cases.csv", casesCsv(study)],
    ...(pairs.length > 0 ? [["pairs.csv", csvOf(pairs.map(pairRow))] as const] : []),
    ...kindMaps(pooled).map(({ exam, map }) => [`figures/${exam}-by-kind.svg`, heatMapSvg(map)] as const),
  ]);
}
