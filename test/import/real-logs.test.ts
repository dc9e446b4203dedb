import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { needShared } from "../support/needs.js";
import { importPaths, readPath } from "./support.js";

/** The lines of a file that match, parsed without the code under test. */
function linesWith(path: string, mark: string) {
  const bytes = readFileSync(path);
  const lines = String(path.endsWith(".gz") ? gunzipSync(bytes) : bytes).split("\n");
  return lines.filter((line) => line.includes(mark)).map((line) => JSON.parse(line));
}

/** How many more turns there are than SOURCES.tsv counts calls, and why. */
function difference(path: string, format: string): number {
  // It leaves out the calls of subagents that are nested in progress lines.
  if (format === "claude-code") {
    const blocks = linesWith(path, '"type":"agent_progress"').flatMap(
      ({ data }) => data?.message.message.content ?? [],
    );
    return new Set(blocks.filter(({ type }) => type === "tool_use").map(({ id }) => id)).size;
  }
  // It counts each poll of a running command, which here is part of that command's turn.
  if (format === "codex") {
    const polls = linesWith(path, '"name":"write_stdin"').filter(({ payload }) => payload.name === "write_stdin");
    // It leaves out the searches that the provider ran.
    const searches = linesWith(path, '"type":"web_search_call"').length;
    return searches - polls.filter(({ payload }) => !JSON.parse(payload.arguments).chars).length;
  }
  // It leaves out the call in the request's response.
  return path.endsWith("litellm-request-log.json") ? 1 : 0;
}

it("finds the calls that SOURCES.tsv counts in every public transcript", async (context) => {
  const folder = needShared(context, "transcripts");
  const rows = readFileSync(join(folder, "SOURCES.tsv"), "utf8").trim().split("\n").slice(1);
  const [found, expected] = [new Map<string, number>(), new Map<string, number>()];
  for (const [file = "", format = "", , , , , calls] of rows.map((row) => row.split("\t"))) {
    const path = join(folder, file);
    found.set(file, (await readPath(path)).turns.length);
    expected.set(file, Number(calls) + difference(path, format));
  }
  expect(rows.length).toBeGreaterThan(300);
  expect(found).toEqual(expected);
});

it("imports the folder of all formats, with no wrapper left in any output", async (context) => {
  const { summary, turns } = await importPaths([needShared(context, "transcripts/formats")]);
  expect(summary.formats).toMatchObject({ atif: 5, "claude-code": 6, codex: 4, inspect: 4, openhands: 8, otel: 4 });
  expect(summary.skipped_files).toBe(0);
  const wrapper = /^(<returncode>|Exit code \d|Chunk ID:|Command: |\{"output"|attachment:|<tool_use_error>)/;
  expect(turns.filter(({ output }) => wrapper.test(output))).toEqual([]);
});
