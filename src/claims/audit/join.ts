import { groupBy } from "../../io/collections.js";
import { columnKey } from "../../io/csv.js";
import { BenchError } from "../../io/errors.js";
import type { Observer } from "../../io/progress.js";
import { counted, oneLine } from "../../io/text.js";
import type { RecordReader } from "../../record/index.js";
import { agentMatcher } from "../agents.js";
import { sourceWords } from "../evidence.js";
import { cellIn, readRows, type Row } from "../rows-file.js";

export const JOIN_KEYS = ["agent", "file"];
const LAYOUT = "Each row needs an agent or a file, which is the path of its log or the end of that path.";

function refuse(row: Row, problem: string): never {
  throw new BenchError("input", problem, { place: sourceWords(row.source), next: LAYOUT });
}

/** A path, then each shorter end of it. A log is the same whether or not it is compressed. */
function endsOf(path: string): string[] {
  const parts = path
    .replace(/\.(?:gz|zst)$/, "")
    .split(/[\\/]/)
    .filter((part) => !["", ".", ".."].includes(part));
  return parts.map((_, at) => parts.slice(at).join("/"));
}

/** The log that each agent's first row came from. */
async function logsOf(record: RecordReader): Promise<{ agent: string; file: string }[]> {
  const firsts: { id: string; agent: string; time: string }[] = [];
  for (const { agent, messages } of record.agents()) {
    for await (const { id, time } of messages > 0 ? record.messages({ agent }) : record.turns({ agent })) {
      firsts.push({ id, agent, time });
      break;
    }
  }
  const sources = await record.sources(firsts);
  return firsts.map(({ id, agent }) => ({ agent, file: sources.get(id)?.file ?? "" }));
}

/** A log takes the row whose path ends most like its own. Folders may differ above the last one. */
async function byFile(rows: Row[], record: RecordReader): Promise<[string, Row][]> {
  const ends = rows.flatMap((row) =>
    endsOf(cellIn(row, ["file"]) ?? refuse(row, "the row names no file"))
      .filter((end, at) => at === 0 || end.includes("/"))
      .map((end) => ({ end, row })),
  );
  const byEnd = groupBy(ends, ({ end }) => end);
  const matches = (await logsOf(record)).flatMap(({ agent, file }) => {
    const end = endsOf(file).find((candidate) => byEnd.has(candidate));
    const [first, second] = byEnd.get(end ?? "") ?? [];
    if (first && second) refuse(second.row, `this row and ${sourceWords(first.row.source)} both fit ${oneLine(file)}`);
    return first ? { agent, file, ...first } : [];
  });
  return [...groupBy(matches, ({ row }) => row)].flatMap(([row, fitting]) => {
    const longest = fitting.reduce((most, { end }) => Math.max(most, end.length), 0);
    const best = fitting.filter(({ end }) => end.length === longest);
    const files = [...new Set(best.map(({ file }) => file))];
    if (files.length > 1) refuse(row, `this row fits both ${oneLine(files[0] ?? "")} and ${oneLine(files[1] ?? "")}`);
    return best.map(({ agent }): [string, Row] => [agent, row]);
  });
}

function byAgent(rows: Row[], record: RecordReader): [string, Row][] {
  const matching = agentMatcher(record.agents().map(({ agent }) => agent));
  const joined = new Map<string, Row>();
  for (const row of rows) {
    const [agent, other] = matching(cellIn(row, ["agent"]) ?? refuse(row, "the row names no agent"));
    if (agent === undefined) continue;
    if (other !== undefined) refuse(row, `this row fits both ${oneLine(agent)} and ${oneLine(other)}`);
    if (joined.has(agent)) refuse(row, `an earlier row is also about ${oneLine(agent)}`);
    joined.set(agent, row);
  }
  return [...joined];
}

/** A user's table about runs: its columns, and the row of each agent that it lists. */
export async function joinTable(
  file: string,
  record: RecordReader,
  observer: Observer,
): Promise<{ columns: string[]; rows: Map<string, Row> }> {
  const rows = await readRows(file, [JOIN_KEYS], observer);
  const columns = [...new Set(rows.flatMap(({ fields }) => Object.keys(fields).map(columnKey)))];
  const joined = new Map(columns.includes("file") ? await byFile(rows, record) : byAgent(rows, record));
  if (joined.size === 0)
    throw new BenchError("input", "no row is about an agent of this record", { place: file, next: LAYOUT });
  const used = new Set(joined.values());
  const unlisted = record.agents().filter(({ agent }) => !joined.has(agent));
  const unused = rows.filter((row) => !used.has(row));
  if (unlisted[0])
    observer.onWarning?.(
      `${file}: it has no row for ${counted(unlisted.length, "agent")} of the record, such as ${oneLine(unlisted[0].agent)}.`,
    );
  if (unused[0])
    observer.onWarning?.(
      `${sourceWords(unused[0].source)}: the record has no such run. Left out: ${counted(unused.length, "row")} like it.`,
    );
  return { columns: columns.filter((column) => column !== "" && !JOIN_KEYS.includes(column)), rows: joined };
}
