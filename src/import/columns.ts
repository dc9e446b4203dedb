import { columnKey } from "../io/csv.js";
import { lookUp, shapeMapped } from "./field-map.js";
import { MAPPED_FIELDS, type FieldMap, type Log } from "./format.js";
import { integerOf, joinOutput, outputOf, stringOf, type Fields } from "./values.js";
import { statusOf } from "./row.js";

type Field = keyof FieldMap | "status";

/** The usual names of each field, by `columnKey`, the best first. A turn stands where it ended. */
export const SPELLINGS: Record<Field, readonly string[]> = {
  agent: ["agent", "agent_name", "agent_id"],
  session: ["session", "session_id"],
  time: [
    ...[
      "time",
      "timestamp",
      "time_stamp",
      "datetime",
      "date_time",
      "date/time",
      "ts",
      "finished_at",
      "ended_at",
      "completed_at",
    ],
    ...["end_time", "created_at", "started_at", "start_time", "date", "when"],
  ],
  command: ["command", "cmd"],
  output: ["output", "stdout"],
  exit_code: [
    "exit_code",
    "exitcode",
    "returncode",
    "return_code",
    "rc",
    "retcode",
    "exit_status",
    "exitstatus",
    "exit",
  ],
  tool: ["tool", "tool_name"],
  text: ["text"],
  id: ["id"],
  status: ["status"],
};
/** Time (UTC), and timestamp_utc */
const IN_UTC = /_?[([]?(utc|gmt)[)\]]?$/;
/** 14:05:09, with no day */
const CLOCK_ALONE = /^\s*\d\d?:\d\d(:[\d.,]+)? ?([ap]m)?\s*(Z|UTC|[+-][\d:]+)?\s*$/i;
/** How R, pandas and databases write a value that is missing. */
export const MISSING = /^\s*(NA|N\/A|#N\/A|<NA>|NaN|NaT|None|null|\\N)?\s*$/i;
/** Other tables use these names for words such as "submitted". */
const MAY_HOLD_WORDS = /^exit(_?status)?$/;
const MOST_LAYOUTS = 100;

/** Which of a row's names holds each field. */
interface Layout {
  names: [Field, string][];
  date: string | undefined;
  stderr: string | undefined;
  unread: string[];
}

function layoutOf(given: readonly string[], map: FieldMap): Layout {
  const named = (key: string): string | undefined =>
    given.find((name) => name === key) ?? given.find((name) => columnKey(name).replace(IN_UTC, "") === key);
  const roots = Object.values(map).flatMap((path) => [
    path,
    ...path.split("+").flatMap((part) => [part, part.split(/[.[]/, 1)[0] ?? ""]),
  ]);
  const mapped = given.filter((name) => roots.some((root) => columnKey(root) === columnKey(name)));
  const names = [...MAPPED_FIELDS, "status" as const].flatMap((field): [Field, string][] => {
    if (field !== "status" && map[field]) return [];
    const name = SPELLINGS[field]
      .map(named)
      .find((one) => one !== undefined && (columnKey(one) === field || !mapped.includes(one)));
    return name === undefined ? [] : [[field, name]];
  });
  const [date, stderr] = [named("date"), map.output ? undefined : named("stderr")];
  const used = new Set([...mapped, ...names.map(([, name]) => name), date, stderr, "type"]);
  return { names, date, stderr, unread: given.filter((name) => !used.has(name)) };
}

const isBlank = (cell: unknown): boolean =>
  cell === undefined || cell === null || (typeof cell === "string" && MISSING.test(cell));

/**
 * Gives a function from a row to the same under our own field names: through the map, and else by the usual names.
 * It reports each cell that it does not read. `sort` is `column` or `field`.
 */
export function fieldReader(log: Log, sort: string): (row: Fields) => Record<string, unknown> {
  const map = log.options.map ?? {};
  const layouts = new Map<string, Layout>();
  return (row) => {
    const keys = Object.keys(row);
    const signature = keys.join("\0");
    if (layouts.size > MOST_LAYOUTS) layouts.clear();
    const layout = layouts.get(signature) ?? layoutOf(keys, map);
    layouts.set(signature, layout);
    const found: Record<string, unknown> = {};
    for (const [field, path] of Object.entries(map)) found[field] = lookUp(row, path);
    for (const [field, name] of layout.names) {
      const cell = row[name];
      const isOther =
        field === "status"
          ? !statusOf(cell)
          : field === "exit_code" && MAY_HOLD_WORDS.test(columnKey(name)) && integerOf(cell) === undefined;
      if (!isOther) found[field] = cell;
      else if (!isBlank(cell)) log.unknown(sort, name);
    }
    const [clock, day] = [stringOf(found.time) ?? "", layout.date && row[layout.date]];
    if (layout.date && !isBlank(day) && day !== found.time) {
      if (CLOCK_ALONE.test(clock)) found.time = `${outputOf(day)} ${clock}`;
      else if (isBlank(found.time)) found.time = day;
    }
    if (layout.stderr) found.output = joinOutput(outputOf(found.output), outputOf(row[layout.stderr]));
    for (const name of layout.unread) if (!isBlank(row[name])) log.unknown(sort, name);
    return shapeMapped(found, map);
  };
}
