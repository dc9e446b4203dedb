import { escapeLatex, escapeMarkdown } from "./markup.js";

/** A table of plain text, which each output escapes in its own way. */
export interface Table {
  title: string;
  header: string[];
  rows: string[][];
  /** How many columns at the left hold words. The rest hold figures, and are set to the right. The default is 1. */
  labels?: number;
  /** How to read it. */
  note?: string;
}

export function isFigureColumn(table: Table, column: number): boolean {
  return column >= (table.labels ?? 1);
}

/** The table under its title, as a heading of the given level. */
export function markdownTable(table: Table, level = 2): string {
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  const grid = [
    line(table.header.map(escapeMarkdown)),
    line(table.header.map((_, column) => (isFigureColumn(table, column) ? "--:" : "---"))),
    ...table.rows.map((row) => line(row.map(escapeMarkdown))),
  ];
  const note = table.note === undefined ? [] : [escapeMarkdown(table.note)];
  return [`${"#".repeat(level)} ${escapeMarkdown(table.title)}`, grid.join("\n"), ...note].join("\n\n");
}

/** Sets the table in box 0, shrunk to the line's width if it is wider and graphicx is loaded. */
const LATEX_FIT = String.raw`\ifdim\wd0>\linewidth\ifdefined\resizebox\sbox0{\resizebox{\linewidth}{!}{\usebox0}}\fi\fi\usebox0`;

/** A float for a document that loads booktabs. */
export function latexTable(table: Table): string {
  const line = (cells: string[]): string => `${cells.map(escapeLatex).join(" & ")} \\\\`;
  const columns = table.header.map((_, column) => (isFigureColumn(table, column) ? "r" : "l")).join("");
  return [
    "\\begin{table}[htbp]",
    "\\centering\\footnotesize\\setlength{\\tabcolsep}{3pt}",
    `\\caption{${escapeLatex(`${table.title}. ${table.note ?? ""}`)}}\\medskip`,
    `\\sbox0{\\begin{tabular}{${columns}}`,
    "\\toprule",
    line(table.header),
    "\\midrule",
    ...table.rows.map(line),
    "\\bottomrule",
    "\\end{tabular}}",
    LATEX_FIT,
    "\\end{table}",
  ].join("\n");
}

function inTenths(share: number): string {
  return (Math.round(share * 1000) / 10).toFixed(1);
}

/** 0.8125 as "81.3%". Only 0 and 1 are printed as 0.0% and 100.0%. */
export function percent(share: number): string {
  if (share > 0 && share < 0.0005) return "<0.1%";
  if (share < 1 && share >= 0.9995) return ">99.9%";
  return `${inTenths(share)}%`;
}

/** An interval as "78.6–95.7%". */
export function percentRange([low, high]: readonly [number, number]): string {
  return `${inTenths(low)}–${inTenths(high)}%`;
}
