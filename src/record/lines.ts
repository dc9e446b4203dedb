import { FIELDS_AT, TIME_LENGTH } from "./canonical.js";

export const NEWLINE = 0x0a;
const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const LETTER_S = 0x73;

/** The place after the quote that closes the JSON string whose content starts at `at`. */
export function afterString(bytes: Uint8Array, at: number): number {
  while (at < bytes.length && bytes[at] !== QUOTE) at += bytes[at] === BACKSLASH ? 2 : 1;
  return at + 1;
}

/** Where the time lies in the stored line that starts at `start`. Only the id, agent and session come before it. */
export function timeAt(bytes: Uint8Array, start: number): number {
  let at = afterString(bytes, start + FIELDS_AT + '"agent":"'.length);
  if (bytes[at + 2] === LETTER_S) at = afterString(bytes, at + ',"session":"'.length);
  return at + ',"time":"'.length;
}

/** A stored line's time, read without parsing the line. */
export function timeOf(bytes: Buffer, start: number): string {
  const at = timeAt(bytes, start);
  return bytes.toString("latin1", at, at + TIME_LENGTH);
}

/** The place after the line that holds `at`. */
export function lineEnd(bytes: Buffer, at: number): number {
  return bytes.indexOf(NEWLINE, at) + 1 || bytes.length;
}

/** Each line of a chunk, with its line feed, as a view of the same memory. */
export function* linesOf(bytes: Buffer): Generator<Buffer> {
  for (let start = 0; start < bytes.length;) yield bytes.subarray(start, (start = lineEnd(bytes, start)));
}
