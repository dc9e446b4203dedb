import { AmbiguousDate, parseTime, type TimeOptions } from "../io/dates.js";
import { BenchError } from "../io/errors.js";
import { TurnStatus, type Draft, type Source } from "../record/index.js";
import { placeOf, type Entry } from "./entries.js";
import type { Convert, Log } from "./format.js";
import { idOf, integerOf, isFields, stringOf, type Fields } from "./values.js";

function bad(problem: string): never {
  throw new BenchError("input", problem);
}

function isAbsent(value: unknown): boolean {
  return value === undefined || value === null || value === "";
}

function needText(value: unknown, field: string): string {
  return typeof value === "string" ? value : bad(`"${field}" is ${value === undefined ? "missing" : "not text"}`);
}

export function statusOf(value: unknown): TurnStatus | undefined {
  const word = stringOf(value)?.trim().toLowerCase();
  return word === undefined ? undefined : TurnStatus.options.find((status) => status === word);
}

/** Checks a turn or a message with our own field names. It runs once a row, so it does without zod. */
export function draftOf(row: Fields, source: Source, times: TimeOptions): Draft {
  const agent = idOf(row.agent)?.trim() || bad('"agent" is missing');
  const session = idOf(row.session);
  const micros = parseTime(row.time, times);
  source.id = idOf(row.id);
  if (row.command === undefined || (isAbsent(row.command) && !isAbsent(row.text))) {
    if (row.text === undefined) bad('it has neither "command" nor "text"');
    return { type: "message", agent, session, micros, text: needText(row.text, "text"), source };
  }
  const command = needText(row.command, "command");
  const output = row.output === null ? "" : needText(row.output, "output");
  const code = row.exit_code;
  const exit_code = isAbsent(code) ? undefined : (integerOf(code) ?? bad('"exit_code" is not a whole number'));
  const [tool, status] = [idOf(row.tool), statusOf(row.status)];
  return { type: "turn", agent, session, micros, command, output, exit_code, tool, status, source };
}

/** Converts each entry of a batch, and reports those that `convert` refuses with a `BenchError`. */
export function convertRows(entries: readonly Entry[], log: Log, convert: Convert): Draft[] {
  const drafts: Draft[] = [];
  for (const { value, source } of entries) {
    try {
      const draft = convert(isFields(value) ? value : bad("not a JSON object"), source);
      if (draft) drafts.push(draft);
    } catch (error) {
      if (!(error instanceof BenchError)) throw error;
      const { message, next } = error;
      if (error instanceof AmbiguousDate) throw new BenchError("input", message, { place: placeOf(source), next });
      log.corrupt(source, message);
    }
  }
  return drafts;
}
