import { isUtf8 } from "node:buffer";
import { randomUUID } from "node:crypto";
import { BenchError, type ErrorCode } from "../../io/errors.js";
import { parseJson } from "../../io/json.js";
import { lineEnd, Packer, type Batch, type Draft, type Source } from "../../record/index.js";
import type { LineBlock } from "../bytes.js";
import { NOT_TEXT, parseRow } from "../entries.js";
import type { ReadLogOptions, Skip } from "../format.js";
import { logOf } from "../log.js";
import { formatNamed } from "../read.js";
import { convertRows } from "../row.js";
import { Seen } from "../seen.js";
import { isFields } from "../values.js";

/** All that a thread needs to read lines of a file as any other thread would. */
export interface Job {
  path: string;
  format: string;
  /** The field names of the first rows. Their values may be huge, and stay with the main thread. */
  fields: string[][];
  options: Pick<ReadLogOptions, "dateOrder" | "strict">;
}

export interface Packed {
  batch: Batch;
  skips: Skip[];
  /** What was not read, once for each time. */
  unknown: string[];
  /** What stopped the reading. An error's own fields do not survive the way from a thread. */
  failure?: { code: ErrorCode; problem: string; place?: string; next?: string };
}

/** `,"output":"` or `, "tool_output": "` */
const OUTPUT_OPENS = /[{,] ?"(?:tool_)?output": ?"/;
/** The inside of a JSON string, for as long as it has only the escapes that JSON.stringify writes: `ok\n\u001b[0m`. */
// eslint-disable-next-line no-control-regex
const STORED_SPELLING = /[^"\\\0-\x1f]*(?:\\(?:["\\bfnrt]|u000[0-7bef]|u001[\da-f])[^"\\\0-\x1f]*)*/y;
const NOT_ASCII = /[\x80-\xff]/;
/** The pattern above needs stack for each escape. */
const LONGEST_LIFTED = 2 ** 20;
/** Stands in for an output while the rest of its line is parsed. It is random, so that no log holds it. */
const STAND_IN = randomUUID().slice(-17);

/** Where a line's output lies, if it is spelled as a record spells it. Each character of `line` is one byte. */
function findOutput(line: string): [start: number, end: number] | undefined {
  const opening = line.length <= LONGEST_LIFTED ? OUTPUT_OPENS.exec(line) : null;
  if (!opening) return undefined;
  const start = (STORED_SPELLING.lastIndex = opening.index + opening[0].length);
  STORED_SPELLING.test(line);
  return line[STORED_SPELLING.lastIndex] === '"' ? [start, STORED_SPELLING.lastIndex] : undefined;
}

function failureOf({ code, message, place, next }: BenchError): Packed["failure"] {
  return { code, problem: place === undefined ? message : message.slice(`${place}: `.length), place, next };
}

/**
 * Gives a function from a block of lines to packed rows. Outputs are most of a log, so where it can, it copies their
 * bytes and parses only the rest of the line. Any line that this does not settle is read in the ordinary way.
 */
export async function linePacker({
  path,
  format,
  fields,
  options,
}: Job): Promise<((block: LineBlock) => Packed) | undefined> {
  const skips: Skip[] = [];
  const unknown: string[] = [];
  const values = fields.map((names) => Object.fromEntries(names.map((name) => [name, null])));
  const sample = { text: "", values, zip: false };
  const log = logOf(
    [path],
    { sample },
    { ...options, onSkip: (skip) => skips.push(skip), onUnknown: (name) => unknown.push(name) },
    new Seen(),
  );
  const convert = await formatNamed(format).lineConverter?.(log);
  if (!convert) return undefined;

  const tryConvert = (json: string, source: Source): Draft | undefined => {
    const skipped = skips.length;
    try {
      const row = parseJson(NOT_ASCII.test(json) ? Buffer.from(json, "latin1").toString() : json, "");
      return isFields(row) ? convert(row, source) : undefined;
    } catch (error) {
      if (error instanceof BenchError) return undefined;
      throw error;
    } finally {
      if (skips.length > skipped) skips.length = skipped;
    }
  };

  const packInFull = (packer: Packer, bytes: Buffer, line: number): void => {
    const text = bytes.toString().trim();
    if (text === "") return;
    const source = { file: path, line };
    const row = isUtf8(bytes) ? parseRow(text, source) : NOT_TEXT;
    if (typeof row === "string") log.corrupt(source, row);
    else for (const draft of convertRows([row], log, convert)) packer.add(draft);
  };

  const packBlock = (packer: Packer, bytes: Buffer, first: number): void => {
    const isText = isUtf8(bytes);
    for (let start = 0, end = 0, number = first; start < bytes.length; start = end, number++) {
      end = lineEnd(bytes, start);
      const line = bytes.toString("latin1", start, end);
      const at = isText ? findOutput(line) : undefined;
      const met = unknown.length;
      const draft = at && tryConvert(line.slice(0, at[0]) + STAND_IN + line.slice(at[1]), { file: path, line: number });
      if (at && draft?.type === "turn" && draft.output === STAND_IN) {
        packer.add(draft, new Uint8Array(bytes.buffer, bytes.byteOffset + start + at[0] - 1, at[1] - at[0] + 2));
      } else {
        if (unknown.length > met) unknown.length = met;
        packInFull(packer, bytes.subarray(start, end), number);
      }
    }
  };

  return ({ bytes, first }) => {
    const packer = new Packer(Math.ceil(1.25 * bytes.length));
    try {
      packBlock(packer, bytes, first);
      return { batch: packer.take(), skips: skips.splice(0), unknown: unknown.splice(0) };
    } catch (error) {
      if (!(error instanceof BenchError)) throw error;
      return { batch: packer.take(), skips: skips.splice(0), unknown: [], failure: failureOf(error) };
    }
  };
}
