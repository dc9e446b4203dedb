import { hash } from "node:crypto";
import type { Message, Turn } from "./rows.js";

const ID_DIGITS = 16;
/** Every stored line opens with `{"id":"`, a letter, the digits and `",`. The other fields start here. */
export const FIELDS_AT = '{"id":"t'.length + ID_DIGITS + '",'.length;
export const TIME_LENGTH = "2026-01-02T03:04:05.000000Z".length;
export const DATE_LENGTH = "2026-01-02".length;

/** The digits of an id: the start of the sha256 of the row's JSON without its id. */
export function idDigits(json: string | Uint8Array): string {
  return hash("sha256", json).slice(0, ID_DIGITS);
}

/** A turn's fields in their stored order. */
export function turnFields(turn: Omit<Turn, "id" | "time">, time: string): Omit<Turn, "id"> {
  const { agent, session, command, output, exit_code, tool, status } = turn;
  return { agent, session, time, command, output, exit_code, tool, status };
}

/** A message's fields in their stored order. */
export function messageFields(message: Omit<Message, "id" | "time">, time: string): Omit<Message, "id"> {
  const { agent, session, text } = message;
  return { agent, session, time, text };
}

/** The turn exactly as a record would store it: with its id, its fields in order, and no others. */
export function makeTurn(fields: Omit<Turn, "id">): Turn {
  const json = JSON.stringify(turnFields(fields, fields.time));
  return { id: `t${idDigits(json)}`, ...JSON.parse(json) };
}
