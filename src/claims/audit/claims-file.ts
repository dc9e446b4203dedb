import { groupBy } from "../../io/collections.js";
import { columnKey } from "../../io/csv.js";
import { evidentDateOrder, parseTime, type DateOrder } from "../../io/dates.js";
import { BenchError } from "../../io/errors.js";
import type { Observer } from "../../io/progress.js";
import { counted, oneLine } from "../../io/text.js";
import { DAY, formatTime, microsOf, type RecordReader } from "../../record/index.js";
import { agentFinder, endsOfWork } from "../agents.js";
import { sourceWords } from "../evidence.js";
import { cellIn, readRows, type Row } from "../rows-file.js";
import type { FoundClaim, FoundClaims } from "./stored.js";

/** Each field's accepted names. */
const NAMES = {
  text: ["text", "claim"],
  agent: ["agent"],
  time: ["time", "timestamp"],
  id: ["id", "claim_id"],
  context: ["context"],
};
const LIKE_A_TIME = /date|when|^ts$|_at$|time(?!$|stamp$)|.time/;
const LAYOUT = "Each claim needs text, and may have agent, time, id and context: as JSON Lines, a JSON list or CSV.";

function cellOf(row: Row, field: keyof typeof NAMES): string | undefined {
  return cellIn(row, NAMES[field]);
}

/** A claim whose window is empty can only be not shown, and the cause is usually a wrong time or zone. */
function countWithoutTurns(claims: FoundClaim[], record: RecordReader): number {
  const chunks = groupBy(record.chunks(), ({ agent }) => agent);
  const hasTurns = ({ agent, time }: FoundClaim): boolean =>
    (chunks.get(agent) ?? []).some(({ first, last }) => first < time && microsOf(last) >= microsOf(time) - DAY);
  return claims.filter((claim) => !hasTurns(claim)).length;
}

function claimsIn(rows: Row[], record: RecordReader, dateOrder: DateOrder | undefined): FoundClaim[] {
  const agents = record.agents().map(({ agent }) => agent);
  const only = agents.length === 1 ? agents[0] : undefined;
  const [findAgent, ends, ids] = [agentFinder(agents), endsOfWork(record), new Set<string>()];
  return rows.map((row, at) => {
    const place = sourceWords(row.source);
    const refuse = (problem: string): never => {
      throw new BenchError("input", problem, { place, next: LAYOUT });
    };
    const text = cellOf(row, "text") ?? refuse("the claim has no text");
    const named =
      cellOf(row, "agent") ?? only ?? refuse(`the claim names no agent, and the record has ${agents.length}`);
    const agent = findAgent(named, place);
    const micros = parseTime(cellOf(row, "time"), { dateOrder, spreadsheet: true, place });
    const time = micros === undefined ? (ends.get(agent) ?? formatTime(DAY)) : formatTime(micros);
    const id = cellOf(row, "id") ?? `claim-${at + 1}`;
    if (ids.size === ids.add(id).size) refuse(`the id "${oneLine(id)}" is that of an earlier claim`);
    return { id, agent, time, text, context: cellOf(row, "context"), source: row.source };
  });
}

/** The user's own claims. With no time, a claim follows its agent's last turn. A record's only agent need not be named. */
export async function readClaimsFile(
  file: string,
  record: RecordReader,
  options: Observer & { dateOrder?: DateOrder },
): Promise<FoundClaims> {
  const rows = await readRows(file, [NAMES.text], options);
  if (rows.length === 0) throw new BenchError("input", "it holds no claims", { place: file, next: LAYOUT });
  const dateOrder = options.dateOrder ?? rows.map((row) => evidentDateOrder(cellOf(row, "time") ?? "")).find(Boolean);
  const claims = claimsIn(rows, record, dateOrder);
  const unread = Object.keys(rows[0]?.fields ?? {}).find((name) => LIKE_A_TIME.test(columnKey(name)));
  if (unread !== undefined && rows.every((row) => cellOf(row, "time") === undefined)) {
    options.onWarning?.(`${file}: "${oneLine(unread)}" is not read. Name it "time" if it says when a claim was made.`);
  }
  const dated = claims.filter(({ time }) => microsOf(time) % DAY === 0 && microsOf(time) > DAY).length;
  if (dated > 0) {
    const advice = "No turn of that day is read, so give the time of day too.";
    options.onWarning?.(`${file}: for ${counted(dated, "claim")}, the time is a bare date or midnight. ${advice}`);
  }
  const empty = countWithoutTurns(claims, record);
  if (empty > 0) {
    const advice = "Check the times, which are UTC unless they name a zone, or leave them out.";
    options.onWarning?.(
      `${file}: for ${counted(empty, "claim")}, the agent has no turn in the 24 hours before. ${advice}`,
    );
  }
  return { claims, found: { by: "file", claims: claims.length } };
}
