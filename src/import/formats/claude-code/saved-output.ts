import { lstatSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { decoderFor } from "../../../io/decode.js";
import { systemCode } from "../../../io/errors.js";
import { MAX_LINE_BYTES } from "../../bytes.js";
import type { Result } from "../../run.js";
import { decoded, joinOutput, outputOf, stringOf, type Fields } from "../../values.js";

export const SAVED_OUTPUTS = "tool-results";
/** Output too large (54KB). Full output saved to: PATH, then Preview (first 2KB): */
const STUB =
  /^<persisted-output>\s*Output too large \(([\d.]+) ?([KMG]?)(?:B|bytes)\)\. Full output saved to: (.*)\s+(?:Preview \(.*\):\r?\n)?/;
/** An MCP tool's stub has no preview, and calls itself an error though the tool worked. */
const MCP_STUB = /^Error: result \(.*?\) exceeds maximum allowed tokens\. Output has been saved to (.*?)\.?\r?$/m;
const STUB_END = "</persisted-output>";
const PLAIN_NAME = /^\w[\w.-]*$/;

/** The session's folder lies beside its transcript, and around those of its subagents. */
function ownFolders(transcript: string, session: string | undefined): [outer: string, name: string][] {
  const path = resolve(transcript);
  const inner = path.lastIndexOf(`${sep}subagents${sep}`);
  const around = inner > 0 ? path.slice(0, inner) : undefined;
  const beside = [basename(path).replace(/\.jsonl?(\.\w+)?$/, ""), session ?? ""].filter((name) =>
    PLAIN_NAME.test(name),
  );
  return [
    ...beside.map((name): [string, string] => [dirname(path), name]),
    ...(around ? [around].map((folder): [string, string] => [dirname(folder), basename(folder)]) : []),
  ];
}

/** Only the file's name is taken from the log, and no link is followed out of the session's folder. */
function savedText(named: string, transcript: string, session: string | undefined): string | undefined {
  const name = named.trim().split(/[\\/]/).at(-1) ?? "";
  for (const [outer, own] of PLAIN_NAME.test(name) ? ownFolders(transcript, session) : []) {
    try {
      const file = join(realpathSync(outer), own, SAVED_OUTPUTS, name);
      const stats = lstatSync(file);
      if (realpathSync(file) !== file || !stats.isFile() || stats.size > MAX_LINE_BYTES) continue;
      const bytes = readFileSync(file);
      const text = decoderFor(bytes).decode(bytes);
      return name.endsWith(".json") ? outputOf(decoded(text)) : text;
    } catch (error) {
      if (!systemCode(error)) throw error;
    }
  }
  return undefined;
}

/** Replaces the stub of a large result by the whole output, or else by as much of its start as the log has. */
export function withSavedOutput(result: Result, details: Fields, transcript: string, session?: string): Result {
  const mcpPath = result.output.startsWith("Error: result (") ? MCP_STUB.exec(result.output)?.[1] : undefined;
  if (mcpPath) {
    const saved = savedText(mcpPath, transcript, session);
    return saved === undefined ? { output: "", status: "cut" } : { output: saved };
  }
  const stub = STUB.exec(result.output);
  if (!stub) return result;
  const [opening, size = "", unit = "", path = ""] = stub;
  const end = result.output.lastIndexOf(STUB_END);
  const after = end < 0 ? "" : result.output.slice(end + STUB_END.length).trim();
  const saved = savedText(path, transcript, session);
  if (saved !== undefined) return { ...result, output: joinOutput(saved, after) };
  const preview = result.output.slice(opening.length, end < 0 ? undefined : end).replace(/\n(\.\.\.\n)?$/, "");
  // The line beside the result repeats the output: all of it in older releases, and 30,000 characters in later ones.
  const repeated = stringOf(details.stdout ?? details.content) ?? "";
  const stated = (Number(size) - 0.05) * 1024 ** (unit ? "KMG".indexOf(unit) + 1 : 0);
  const isWhole = details.persistedOutputSize === undefined && Buffer.byteLength(repeated) >= stated;
  if (isWhole) return { ...result, output: joinOutput(repeated, stringOf(details.stderr)) };
  return { ...result, output: repeated.length > preview.length ? repeated : preview, status: result.status ?? "cut" };
}
