import { stripVTControlCharacters } from "node:util";
import { readWhole } from "../../import/index.js";
import type { Evidence } from "../../claims/index.js";

const plain = (text: string): string => stripVTControlCharacters(text).replace(/\s+/g, " ").trim();

/** In a terminal log, a turn's source is its command's line. This moves it down to the quoted line of its output. */
export async function withOutputLine(evidence: Evidence): Promise<Evidence> {
  const { source, line, command } = evidence;
  if (source?.line === undefined || line === undefined) return evidence;
  const from = source.line - 1 + (command === "" ? 0 : command.split("\n").length);
  const wanted = plain(line);
  const lines = String(await readWhole(source.file, undefined)).split("\n");
  // CI puts a job's name and a time before each line.
  const isQuote = (shown: string): boolean => shown === wanted || shown.endsWith(`Z ${wanted}`);
  const at = lines.findIndex((text, place) => place >= from && text.split("\r").map(plain).some(isQuote));
  return at < 0 ? evidence : { ...evidence, source: { ...source, line: at + 1 } };
}
