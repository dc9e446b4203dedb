import { z } from "zod";
import { groupBy } from "../../io/collections.js";
import { columnKey, decodeCsv, parseCsv } from "../../io/csv.js";
import { evidentDateOrder, parseTime, type DateOrder } from "../../io/dates.js";
import { BenchError } from "../../io/errors.js";
import { parseAs, parseJson, parseJsonLines, readBytes } from "../../io/json.js";
import type { Observer } from "../../io/progress.js";
import { counted, oneLine } from "../../io/text.js";
import type { RecordReader } from "../../record/reader.js";
import type { Source } from "../../record/rows.js";
import { DAY, formatTime, microsOf } from "../../record/time.js";
import { endsOfWork, findAgent } from "../agents.js";
import { sourceWords } from "../evidence.js";
import type { FoundClaim, FoundClaims } from "./stored.js";

/** Each field's accepted names. */
const NAMES = { text: ["text", "claim"], agent: ["agent"], time: ["time", "timestamp"], id: ["id", "claim_id"] };
const LIKE_A_TIME = /date|when|^ts$|_at$|time(?!$|stamp$)|.time/;
const LAYOUT = "Each claim needs text, and may have agent, time and id: as JSON Lines, a JSON list or CSV.";

const Cell = z.union([z.string(), z.number()], "expected text").nullish();
const Fields = z.record(z.string(), z.unknown());

interface Row {
  fields: Record<string, unknown>;
  source: Source;
}

function rowsOf(text: string, file: string): Row[] {
  if (/^\s*\[\s*[{\]]/.test(text)) {
    const list = parseAs(z.array(Fields), parseJson(text, file), file, LAYOUT);
    return list.map((fields, at) => ({ fields, source: { file, path: `[${at}]` } }));
  }
  if (/^\s*(?:\{|$)/.test(text) || /\.jsonl?(?:\.gz)?$/i.test(file)) {
    return parseJsonLines(text, Fields, file).map(({ value, line }) => ({ fields: value, source: { file, line } }));
  }
  const { rows } = parseCsv(text, file, { required: [NAMES.text] });
  return rows.map(({ cells, line }) => ({ fields: cells, source: { file, line } }));
}

/** Blank is the same as absent. */
function cellOf({ fields, source }: Row, field: keyof typeof NAMES): string | undefined {
  const [key, value] = Object.entries(fields).find(([name]) => NAMES[field].includes(columnKey(name))) ?? [];
  return String(parseAs(Cell, value, `${sourceWords(source)}: ${key}`, LAYOUT) ?? "").trim() || undefined;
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
  const [known, ends, ids] = [new Set(agents), endsOfWork(record), new Set<string>()];
  return rows.map((row, at) => {
    const place = sourceWords(row.source);
    const refuse = (problem: string): never => {
      throw new BenchError("input", problem, { place, next: LAYOUT });
    };
    const text = cellOf(row, "text") ?? refuse("the claim has no text");
    const named =
      cellOf(row, "agent") ?? only ?? refuse(`the claim names no agent, and the record has ${agents.length}`);
    const agent = known.has(named) ? named : findAgent(agents, named, place);
    const micros = parseTime(cellOf(row, "time"), { dateOrder, spreadsheet: true, place });
    const time = micros === undefined ? (ends.get(agent) ?? formatTime(DAY)) : formatTime(micros);
    const id = cellOf(row, "id") ?? `claim-${at + 1}`;
    if (ids.size === ids.add(id).size) refuse(`the id "${oneLine(id)}" is that of an earlier claim`);
    return { id, agent, time, text, source: row.source };
  });
}

/** The user's own claims. With no time, a claim follows its agent's last turn. A record's only agent need not be named. */
export async function readClaimsFile(
  file: string,
  record: RecordReader,
  options: Observer & { dateOrder?: DateOrder },
): Promise<FoundClaims> {
  const rows = rowsOf(decodeCsv(await readBytes(file), file, options), file);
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
