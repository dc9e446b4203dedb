import { decodeCsv, hasCsvHeader, parseCsv, type CsvOptions } from "../../io/csv.js";
import { evidentDateOrder } from "../../io/dates.js";
import { counted, oneLine } from "../../io/text.js";
import { readWhole } from "../bytes.js";
import { fieldReader, MISSING, SPELLINGS } from "../columns.js";
import { agentOfFile } from "../field-map.js";
import type { FieldMap, Format } from "../format.js";
import { convertRows, draftOf } from "../row.js";
import { stringOf } from "../values.js";

function wordColumns({ command, text = "text" }: FieldMap): string[] {
  return [...(command ? [command] : SPELLINGS.command), text];
}

/** A typing mistake in a map must not pass as an empty column, so a file of turns must have all that it names. */
function requiredColumns(map: FieldMap | undefined): NonNullable<CsvOptions["required"]> {
  if (!map) return [SPELLINGS.agent, [...SPELLINGS.command, "text"]];
  const { agent, time, session } = map;
  const shared = [agent, time, session].filter((name) => name !== undefined);
  const ofTurns = map.text ? [] : [map.output, map.exit_code, map.tool].filter((name) => name !== undefined);
  return [wordColumns(map), ...[...shared, ...ofTurns].flatMap((name) => name.split("+"))];
}

const OPTIONAL = ["session", "time", "tool", "exit_code"];

function present(cell: unknown): string | undefined {
  return typeof cell === "string" && !MISSING.test(cell) ? cell.trim() : undefined;
}

/** Turns and messages in a table, under our own column names or through a field map. */
export const csv: Format = {
  name: "csv",
  version: 2,
  detect: ({ text, values }, { map }) =>
    values.length === 0 && hasCsvHeader(text, map ? [wordColumns(map)] : requiredColumns(map)),
  async *read(log) {
    const { path: file, options } = log;
    const table = parseCsv(decodeCsv(await readWhole(log), file, options), file, {
      required: requiredColumns(options.map),
      onBadRow: (line, problem) => log.corrupt({ file, line }, problem),
    });
    const short: string[] = [];
    const fieldsIn = fieldReader(log, "column");
    const entries = table.rows.flatMap(({ cells, line, missing = [] }) => {
      if (missing.length === 0) return { value: fieldsIn(cells), source: { file, line } };
      const value = fieldsIn(Object.fromEntries(Object.entries(cells).filter(([column]) => !missing.includes(column))));
      const problem = `the row stops before the column ${oneLine(missing.join(", "))}`;
      // Some programs leave out empty cells at the end, but a turn with no output cell may be cut off anywhere.
      const isWhole = present(value.command) ? value.output !== undefined : present(value.text) !== undefined;
      if (!isWhole) log.corrupt({ file, line }, problem);
      else if (present(value.command) && missing.some((column) => column !== "text")) short.push(`${line}: ${problem}`);
      return isWhole ? { value, source: { file, line } } : [];
    });
    if (short[0])
      options.onWarning?.(`${file}:${short[0]}, which was read as empty (${counted(short.length, "such row")}).`);
    const evident = new Set(entries.flatMap(({ value }) => evidentDateOrder(stringOf(value.time) ?? "") ?? []));
    const times = {
      dateOrder: options.dateOrder ?? (evident.size === 1 ? [...evident][0] : undefined),
      spreadsheet: true,
    };
    const agent = await agentOfFile(log);
    yield convertRows(entries, log, (row, source) => {
      const optional = Object.fromEntries(OPTIONAL.map((field) => [field, present(row[field])]));
      const isMessage = !present(row.command) && !!present(row.text);
      const command = isMessage ? undefined : row.command;
      const blank = [row.command, row.output, row.text].some(Boolean) ? {} : { command: undefined, text: undefined };
      return draftOf({ ...row, ...optional, command, ...blank, agent: row.agent ?? agent }, source, times);
    });
  },
};
