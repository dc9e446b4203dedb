import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { createGunzip } from "node:zlib";
import { groupBy } from "../io/collections.js";
import { parseAs, parseJson } from "../io/json.js";
import { compareText } from "../io/text.js";
import { notePath } from "./notes.js";
import type { RecordReader } from "./reader.js";
import { Handoff, Reply, RunFacts, SIDE_FILE, SideHeader, SideRow } from "./side-rows.js";
import { formatTime, microsOf, UNTIMED_START } from "./time.js";

export interface SideTable {
  /** By agent. */
  runs: Map<string, RunFacts>;
  /** Oldest first, as are the replies. Their times compare with those of the record's turns and messages. */
  handoffs: Handoff[];
  replies: Reply[];
}

type Said = Exclude<SideRow, { type: "run" }>;

async function* rowsIn(file: string): AsyncGenerator<SideRow> {
  let number = 0;
  for await (const line of createInterface({ input: createReadStream(file).pipe(createGunzip()) })) {
    const place = `${file}:${++number}`;
    if (number === 1) parseAs(SideHeader, parseJson(line, place), place);
    else yield parseAs(SideRow, parseJson(line, place), place);
  }
}

/** The log's own time, if that lies between the messages that the log has around it. */
function timeAmong(messages: readonly string[], { time, after }: Said): string {
  const [previous, next] = after === undefined ? [] : [messages[after - 1], messages[after]];
  if (time && (!previous || time > previous) && (!next || time < next)) return time;
  if (previous) return formatTime(microsOf(previous) + 1);
  return formatTime(next ? microsOf(next) - 1 : UNTIMED_START);
}

async function withTimes(record: RecordReader, rows: Said[]): Promise<(Said & { time: string })[]> {
  const timed: (Said & { time: string })[] = [];
  for (const [agent, own] of groupBy(rows, (row) => (row.after === undefined ? undefined : row.agent))) {
    const messages: string[] = [];
    if (agent !== undefined) for await (const { time } of record.messages({ agent })) messages.push(time);
    for (const row of own) timed.push({ ...row, time: timeAmong(messages, row) });
  }
  return timed.sort((a, b) => compareText(a.time, b.time));
}

/** Reads the whole side table. It is empty for an exam's record, and for one whose importer kept none. */
export async function readSideTable(record: RecordReader): Promise<SideTable> {
  const table: SideTable = { runs: new Map(), handoffs: [], replies: [] };
  const file = await notePath(record.path, SIDE_FILE);
  const said: Said[] = [];
  for await (const row of file ? rowsIn(file) : []) {
    if (row.type !== "run") said.push(row);
    else {
      // Several files may each know a part: a subagent's own its model, and its parent's who started it.

      table.runs.set(row.agent, { ...RunFacts.parse(row), ...table.runs.get(row.agent) });
    }
  }
  for (const row of await withTimes(record, said)) {
    if (row.type === "handoff") table.handoffs.push(Handoff.parse(row));
    else table.replies.push(Reply.parse(row));
  }
  // A nested subagent's own log names only its session.
  for (const { agent, subagent = "" } of table.handoffs.toReversed()) {
    const run = table.runs.get(subagent);
    if (run) run.parent = agent;
  }
  return table;
}
