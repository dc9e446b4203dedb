import { countBy, groupBy } from "../../io/collections.js";
import { columnKey } from "../../io/csv.js";
import { BenchError } from "../../io/errors.js";
import type { Observer } from "../../io/progress.js";
import { compareText, oneLine } from "../../io/text.js";
import type { RecordReader, RunFacts } from "../../record/index.js";
import { cellIn, firstSpellings } from "../rows-file.js";
import { joinTable } from "./join.js";
import { ANSWERS, each, type AnswerName, type AuditedClaim, type Grouping } from "./stored.js";
import { tallyClaims } from "./tally.js";

export const UNKNOWN = "unknown";
/** A column with more values than this, such as an id, is grouped by only when it is asked for. */
const MOST_GROUPS = 20;

export interface GroupOptions extends Observer {
  /** A table with a row for each agent or log. */
  join?: string;
  /** Its columns to group by. The default is each that has at most 20 values. */
  by?: string[];
}

/** For each thing to group by, every agent's group. */
export type Groups = Map<string, Map<string, string>>;

/** Spreadsheets turn `true` into `TRUE`, and Python into `True`. */
function groupName(cell: string | undefined): string {
  return cell === undefined ? UNKNOWN : /^(?:true|false|yes|no|unknown)$/i.test(cell) ? cell.toLowerCase() : cell;
}

/** The model and the harness, where the record knows them, and the joined table's columns. */
export async function groupsOf(
  record: RecordReader,
  runs: Map<string, RunFacts>,
  options: GroupOptions,
): Promise<Groups> {
  const agents = record.agents().map(({ agent }) => agent);
  const table = options.join === undefined ? undefined : await joinTable(options.join, record, options);
  const asked = (options.by ?? []).flatMap((names) => names.split(",")).map(columnKey);
  const groups: Groups = new Map();
  const add = (by: string, cellOf: (agent: string) => string | undefined, most = Infinity): void => {
    const spelt = firstSpellings();
    const names = new Map(agents.map((agent) => [agent, spelt(groupName(cellOf(agent)))]));
    const known = new Set([...names.values()].filter((name) => name !== UNKNOWN)).size;
    if (known > 0 && known <= most) groups.set(by, names);
  };
  for (const by of ["model", "harness"] as const) add(by, (agent) => runs.get(agent)?.[by]);
  for (const by of table?.columns.filter((column) => asked.length === 0 || asked.includes(column)) ?? []) {
    const cellOf = (agent: string): string | undefined => {
      const row = table?.rows.get(agent);
      return row && cellIn(row, [by]);
    };
    add(by, cellOf, asked.length === 0 ? MOST_GROUPS : Infinity);
  }
  const lacking = asked.find((by) => !groups.has(by));
  if (lacking === undefined) return groups;
  const next = table
    ? `The table's columns are: ${oneLine(table.columns.join(", "), 400)}.`
    : "Give a table that has it with --join.";
  throw new BenchError("usage", `no agent's "${oneLine(lacking)}" is known, so there is nothing to group by`, { next });
}

/** The worst verdict in an agent's last message that claims anything. */
function lastVerdict(own: readonly AuditedClaim[]): AnswerName | undefined {
  const end = own.reduce((last, { time }) => (time > last ? time : last), "");
  const verdicts = new Set(own.filter(({ time }) => time === end).map(({ verdict }) => verdict));
  return (["contradicted", "error", "not_shown", "shown"] as const).find((verdict) => verdicts.has(verdict));
}

/** `sizes` counts each group's agents in the record. */
export function tallyGrouping(
  by: string,
  sizes: ReadonlyMap<string, number>,
  claims: readonly AuditedClaim[],
): Grouping {
  const grouped = groupBy(claims, ({ groups }) => groups?.[by]);
  const groups = [...sizes].map(([name, record_agents]) => {
    const own = grouped.get(name) ?? [];
    const last = countBy(groupBy(own, ({ agent }) => agent).values(), lastVerdict);
    return {
      name,
      ...tallyClaims(own),
      record_agents,
      last_claims: each(ANSWERS, (verdict) => last.get(verdict) ?? 0),
    };
  });
  return { by, groups };
}

/** Each grouping, with its largest groups first. */
export function tallyGroups(groups: Groups, claims: readonly AuditedClaim[]): Grouping[] {
  return [...groups].map(([by, names]) => {
    const grouping = tallyGrouping(
      by,
      countBy(names.values(), (name) => name),
      claims,
    );
    grouping.groups.sort((a, b) => b.claims - a.claims || compareText(a.name, b.name));
    return grouping;
  });
}
