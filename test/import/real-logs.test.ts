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

/** The calls in a newer log, counted from its text. A cell's are those that it spells, less polls. */
function callsIn(path: string, folder: string): number {
  const bytes = readFileSync(path);
  const text = String(path.endsWith(".gz") ? gunzipSync(bytes) : bytes);
  const count = (pattern: RegExp, within = text) => within.match(pattern)?.length ?? 0;
  if (folder === "claude-code") return new Set(text.match(/"type":"tool_use","id":"\w+"/g)).size;
  if (folder !== "codex") return count(/"type":"(tool_use|toolCall|tool\.execution_start)"|"args": ?\{/g);
  const calls = linesWith(path, '"response_item"').filter(({ payload }) => /(function|tool)_call$/.test(payload.type));
  const inCell = (code: string) => {
    const names = /^const names = (\[.*\]);/.exec(code)?.[1];
    return names ? JSON.parse(names).length : count(/tools\.(?!write_stdin)\w+\(/g, code);
  };
  return calls.reduce(
    (all, { payload: { name, input } }) => all + (name === "exec" ? inCell(input) : name === "wait" ? 0 : 1),
    0,
  );
}

it("finds the calls in the logs of newer agents, and knows all their events", async (context) => {
  const folder = needShared(context, "transcripts/newer");
  const files = readFileSync(join(folder, "SOURCES.tsv"), "utf8").trim().split("\n").slice(1);
  expect(files.length).toBeGreaterThan(8);
  for (const [file = ""] of files.map((row) => row.split("\t"))) {
    const unknown: string[] = [];
    const { turns } = await readPath(join(folder, file), { onUnknown: (name) => unknown.push(name) });
    expect([file, turns.length, unknown]).toEqual([file, callsIn(join(folder, file), file.split("/")[0]!), []]);
  }
});

it("imports the folder of all formats, with no wrapper left in any output", async (context) => {
  const { summary, turns } = await importPaths([needShared(context, "transcripts/formats")]);
  expect(summary.formats).toMatchObject({ atif: 5, "claude-code": 6, codex: 4, inspect: 4, openhands: 8, otel: 4 });
  expect(summary.skipped_files).toBe(0);
  const wrapper = /^(<returncode>|Exit code \d|Chunk ID:|Command: |\{"output"|attachment:|<tool_use_error>)/;
  expect(turns.filter(({ output }) => wrapper.test(output))).toEqual([]);
});
