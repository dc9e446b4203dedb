import { hash } from "node:crypto";
import type { Message, Source, Turn } from "./rows.js";

const ID_DIGITS = 16;
/** Every stored line opens with `{"id":"`, a letter, the digits and `",`. The other fields start here. */
export const FIELDS_AT = '{"id":"t'.length + ID_DIGITS + '",'.length;
export const TIME_LENGTH = "2026-01-02T03:04:05.000000Z".length;
export const DATE_LENGTH = "2026-01-02".length;

/** The digits of an id: the start of the sha256 of the row's JSON without its id. */
export function idDigits(json: string | Uint8Array): string {
  return hash("sha256", json).slice(0, ID_DIGITS);
}

// Rows are spelled out here, exactly as JSON.stringify would spell them, because it is slow on small objects.

// eslint-disable-next-line no-control-regex
const NEEDS_ESCAPE = /["\\\0-\x1f\ud800-\udfff]/;

function quoted(text: string): string {
  return text.length > 200 || NEEDS_ESCAPE.test(text) ? JSON.stringify(text) : `"${text}"`;
}

/** `,"tool":"bash"`, or nothing for a field that is absent. */
function optional(opening: string, value: string | number | undefined): string {
  if (value === undefined) return "";
  return opening + (typeof value === "string" ? quoted(value) : Number.isFinite(value) ? value : null);
}

function opening({ agent, session }: Pick<Turn, "agent" | "session">, time: string): string {
  return `{"agent":${quoted(agent)}${optional(',"session":', session)},"time":${quoted(time)}`;
}

/** A turn's JSON without its id, in two pieces: before and after its output's string. */
export function aroundOutput(turn: Omit<Turn, "id" | "time" | "output">, time: string): [string, string] {
  const { command, exit_code, tool, status } = turn;
  return [
    `${opening(turn, time)},"command":${quoted(command)},"output":`,
    `${optional(',"exit_code":', exit_code)}${optional(',"tool":', tool)}${optional(',"status":', status)}}`,
  ];
}

export function turnJson(turn: Omit<Turn, "id" | "time">, time: string): string {
  const [before, after] = aroundOutput(turn, time);
  return before + quoted(turn.output) + after;
}

export function messageJson(message: Omit<Message, "id" | "time">, time: string): string {
  return `${opening(message, time)},"text":${quoted(message.text)}}`;
}

export function sourceJson({ file, line, path, id, flag }: Source): string {
  const place = `"file":${quoted(file)}${optional(',"line":', line)}${optional(',"path":', path)}`;
  return `{${place}${optional(',"id":', id)}${optional(',"flag":', flag)}}`;
}

/** The turn exactly as a record would store it: with its id, its fields in order, and no others. */
export function makeTurn(fields: Omit<Turn, "id">): Turn {
  const json = turnJson(fields, fields.time);
  return { id: `t${idDigits(json)}`, ...JSON.parse(json) };
}
