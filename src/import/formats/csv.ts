import { decodeCsv, hasCsvHeader, parseCsv, type CsvOptions } from "../../io/csv.js";
import { evidentDateOrder } from "../../io/dates.js";
import { readWhole } from "../bytes.js";
import { agentOfFile, applyMap } from "../field-map.js";
import type { FieldMap, Format } from "../format.js";
import { convertRows, draftOf } from "../row.js";
import { stringOf } from "../values.js";

/** A typing mistake in a map must not pass as an empty column, so a file of turns must have all that it names. */
function requiredColumns(map: FieldMap | undefined): NonNullable<CsvOptions["required"]> {
  if (!map) return ["agent", ["command", "text"]];
  const { command = "command", text = "text", agent, time, session } = map;
  const shared = [agent, time, session].filter((name) => name !== undefined);
  const ofTurns = map.text ? [] : [map.output, map.exit_code, map.tool].filter((name) => name !== undefined);
  return [[command, text], ...[...shared, ...ofTurns].flatMap((name) => name.split("+"))];
}

const OPTIONAL = ["session", "time", "tool", "exit_code"];
/** How R, pandas and databases write a value that is missing. */
const MISSING = /^\s*(NA|N\/A|#N\/A|<NA>|NaN|NaT|None|null|\\N)\s*$/i;

function present(cell: unknown): string | undefined {
  return typeof cell === "string" && !MISSING.test(cell) ? cell.trim() : undefined;
}

/** Turns and messages in a table, under our own column names or through a field map. */
export const csv: Format = {
  name: "csv",
  version: 2,
  detect: ({ text, values }, { map }) =>
    values.length === 0 &&
    hasCsvHeader(text, map ? [[map.command ?? "command", map.text ?? "text"]] : requiredColumns(map)),
  async *read(log) {
    const { path: file, options } = log;
    const table = parseCsv(decodeCsv(await readWhole(file, log.onBytes), file, options), file, {
      required: requiredColumns(options.map),
      onBadRow: (line, problem) => log.corrupt({ file, line }, problem),
    });
    const entries = table.rows.map(({ cells, line }) => ({
      value: applyMap(cells, options.map ?? {}),
      source: { file, line },
    }));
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
