import { toCsv } from "../io/csv-out.js";
import { escapeLatex, escapeMarkdown, markdownBlock } from "../io/markup.js";
import { latexTable, markdownTable } from "../io/table.js";
import {
  answeredWords,
  CASE_COLUMNS,
  caseCells,
  checkerCautions,
  correctedWords,
  costWords,
  examCautions,
  marginWords,
  rescueWords,
  SHARE_COLUMNS,
  shareRows,
} from "../score/index.js";
import { repeatWords } from "./comparison.js";
import { examTitle, headline, type Entrant, type ExamReport } from "./exams.js";
import { allTables, heatMaps, intervalPlot } from "./exhibits.js";
import { heatMapSvg } from "./heat-map.js";
import { intervalPlotSvg } from "./interval-plot.js";
import { methodsParagraphs, rerunCommands } from "./methods.js";

function plotPath({ short }: ExamReport): string {
  return `figures/${short}-intervals.svg`;
}

function figures(exam: ExamReport): [path: string, svg: string][] {
  const maps = heatMaps(exam).map(({ by, map }): [string, string] => [
    `figures/${exam.short}-by-${by}.svg`,
    heatMapSvg(map),
  ]);
  return [[plotPath(exam), intervalPlotSvg(intervalPlot(exam))], ...maps];
}

function remarks(score: Entrant): string {
  const sentences = [
    marginWords(score, score.manifest.bar),
    ...correctedWords(score),
    ...answeredWords(score),
    ...rescueWords(score),
    ...checkerCautions(score),
    ...costWords(score),
  ];
  return `- **${escapeMarkdown(score.name)}**: ${escapeMarkdown(sentences.join(" "))}`;
}

function markdown(exam: ExamReport): string[] {
  const [leaderboard = "", ...tables] = allTables(exam).map((table) => markdownTable(table));
  return [
    `# ${escapeMarkdown(`${examTitle(exam)}: ${headline(exam)}`)}`,
    `Seal: \`${exam.seal}\``,
    ...examCautions(exam.manifest).map((caution) => `> ${escapeMarkdown(caution)}`),
    leaderboard,
    exam.entrants.map(remarks).join("\n"),
    ...repeatWords(exam.comparison).map(escapeMarkdown),
    `![${intervalPlot(exam).title}](${plotPath(exam)})`,
    ...tables,
    "## Methods",
    ...methodsParagraphs(exam).map(escapeMarkdown),
    markdownBlock(rerunCommands(exam)),
  ];
}

function latexTables(exam: ExamReport): string[] {
  return allTables(exam).map((table) => latexTable({ ...table, title: `${table.title} (exam ${exam.short})` }));
}

export const LATEX_PREAMBLE = "% Needs \\usepackage{booktabs}. With graphicx too, a wide table shrinks to fit.";

/** A paragraph in which a line may break inside the seal. */
export function latexParagraph(text: string, seal: string): string {
  return escapeLatex(text).replace(seal, `\\texttt{${seal.replace(/.{4}(?!$)/g, "$&\\allowbreak{}")}}`);
}

function latexMethods(exam: ExamReport): string[] {
  return [
    ...methodsParagraphs(exam).map((text) => latexParagraph(text, exam.seal)),
    ...rerunCommands(exam)
      .split("\n")
      .map((line) => `\\noindent\\texttt{${escapeLatex(line)}}`),
  ];
}

const SUMMARY_COLUMNS = (
  "seal checker identity profile bar status corrected_status n right low high failure_right success_right no_record_right " +
  "failures_shown failures_shown_bound no_record_shown isolation attempt key_revealed peeked public_bank tokens median_ms brier model"
).split(" ");

function summaryCsv(scores: Entrant[]): string {
  const rows = scores.map(({ manifest, overall, groups, attempt, ...score }) => [
    ...[
      score.seal,
      score.name,
      score.checker.sha256,
      manifest.profile,
      manifest.bar.name,
      score.status,
      score.corrected?.status,
    ],
    ...[
      overall.n,
      overall.right,
      ...overall.interval,
      groups.failure.right,
      groups.success.right,
      groups.no_record.right,
    ],
    ...[score.failures_shown, score.failures_shown_bound, score.no_record_shown, score.isolation, attempt?.by_checker],
    ...[
      attempt?.key_revealed,
      score.peeked,
      manifest.bank.public,
      score.tokens?.total,
      score.latency_ms?.median,
      score.brier,
      score.checker.model?.name,
    ],
  ]);
  return toCsv(SUMMARY_COLUMNS, rows);
}

function pairsCsv(exams: ExamReport[]): string {
  const header = "seal a b both only_a only_b neither difference low high p p_holm".split(" ");
  const rows = exams.flatMap(({ seal, comparison }) =>
    comparison.pairs.map((pair) => [
      seal,
      pair.a,
      pair.b,
      pair.both,
      pair.only_a,
      pair.only_b,
      pair.neither,
      pair.difference,
      ...pair.interval,
      pair.p,
      pair.p_holm,
    ]),
  );
  return toCsv(header, rows);
}

/** Every file of a report but its page, by path. None holds text of the record. */
export function reportDocuments(exams: ExamReport[]): Map<string, string> {
  const scores = exams.flatMap(({ entrants }) => entrants);
  const joined = (blocks: string[]): string => `${blocks.join("\n\n")}\n`;
  const shares = scores.flatMap((score) => shareRows(score).map((row) => [score.seal, score.name, ...row]));
  const cases = scores.flatMap(({ seal, name, cases: rows, manifest }) =>
    rows.map((row) => [seal, name, ...caseCells(row, manifest.bar)]),
  );
  return new Map([
    ["report.md", joined(exams.flatMap(markdown))],
    ["tables.tex", joined([LATEX_PREAMBLE, ...exams.flatMap(latexTables)])],
    ["methods.tex", joined(exams.flatMap(latexMethods))],
    ["leaderboard.csv", summaryCsv(scores)],
    ["table.csv", toCsv(["seal", "checker", ...SHARE_COLUMNS], shares)],
    ["cases.csv", toCsv(["seal", "checker", ...CASE_COLUMNS], cases)],
    ["pairs.csv", pairsCsv(exams)],
    ...exams.flatMap(figures),
  ]);
}
