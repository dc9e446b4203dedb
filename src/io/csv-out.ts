import { stringify } from "csv-stringify/sync";
import { printable } from "./text.js";

export type CsvValue = string | number | boolean | null | undefined;

/** A spreadsheet runs a cell that starts with one of these, some of them even after spaces: ` =cmd()`. */
const FORMULA = /^(\s*[=+\-@＝＋－＠]|[\t\n])/;

/** Text that a spreadsheet shows as text and a terminal does not obey. A formula gains a leading apostrophe. */
function spreadsheetText(text: string): string {
  const shown = printable(text.replaceAll("\r\n", "\n"));
  return FORMULA.test(shown) ? `'${shown}` : shown;
}

export interface CsvOptions {
  /** Start with a byte order mark, without which Excel misreads whatever is not ASCII. */
  bom?: boolean;
}

/** CSV that is safe to open in a spreadsheet. Numbers stay numbers, and a missing value is an empty cell. */
export function toCsv(
  header: readonly string[],
  rows: readonly (readonly CsvValue[])[],
  options: CsvOptions = {},
): string {
  return stringify(
    [header, ...rows].map((row) => [...row]),
    {
      bom: options.bom ?? false,
      cast: { string: spreadsheetText, boolean: String },
      // Where the separator is a semicolon or a tab, an unquoted one would start a new cell.
      quoted_match: /[;\t]/,
    },
  );
}
