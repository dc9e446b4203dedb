import stringWidth from "string-width";
import { isFigureColumn, type Table } from "../io/table.js";
import { oneLine } from "../io/text.js";

const WIDEST_CELL = 72;

/** A table's header and rows in aligned columns, as printable lines. The title and the note are the caller's to print. */
export function terminalTable(table: Table): string {
  const grid = [table.header, ...table.rows].map((row) => row.map((cell) => oneLine(cell, WIDEST_CELL)));
  const widths = table.header.map((_, column) =>
    grid.reduce((most, row) => Math.max(most, stringWidth(row[column] ?? "")), 0),
  );
  const padded = (cell: string, column: number): string => {
    const room = " ".repeat((widths[column] ?? 0) - stringWidth(cell));
    return isFigureColumn(table, column) ? room + cell : cell + room;
  };
  const lines = grid.map((row) => row.map(padded).join("  ").trimEnd());
  return lines.toSpliced(1, 0, widths.map((width) => "─".repeat(width)).join("  ")).join("\n");
}

/** The table under its title, with its note. */
export function titledTable(table: Table): string {
  return [oneLine(table.title), terminalTable(table), ...(table.note ? [oneLine(table.note, 400)] : [])].join("\n");
}
