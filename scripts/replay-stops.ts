// Replays every stop of a main agent through the Stop hook, with the transcript cut where the agent stopped.
// It prints counts, and writes the blocks, which quote the transcripts, to a file for labelling.
// npx tsx scripts/replay-stops.ts rules blocks.jsonl CORPUS/claude-code CORPUS/codex
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { judgeStop } from "../src/desk/hook/hook.js";
import { isMainAgent } from "../src/desk/hook/transcript.js";
import { claimsOf } from "../src/desk/spoken.js";
import { readLog } from "../src/import/read.js";
import { required } from "../src/io/errors.js";
import { toJson, toJsonLines } from "../src/io/json.js";
import { withScratch } from "../src/io/scratch.js";
import type { Draft } from "../src/record/rows.js";
import { microsOf } from "../src/record/time.js";

interface Stop {
  line: number;
  message: string;
}

/** The main agent's messages after which the user spoke next, or the transcript ended. */
async function stopsIn(path: string): Promise<Stop[]> {
  const rows: Draft[] = [];
  const replies: number[] = [];
  const reading = readLog(path, {
    onSkip: () => {},
    onSideRow: (row) =>
      void (row.type === "reply" && row.by === "user" && row.time && replies.push(microsOf(row.time))),
  });
  for await (const row of reading) if (isMainAgent(row)) rows.push(row);
  rows.sort((a, b) => (a.micros ?? 0) - (b.micros ?? 0));
  return rows.flatMap((row, at) => {
    const [said, next] = [row.micros ?? 0, rows[at + 1]];
    const stopped = !next || replies.some((time) => time >= said && time <= (next.micros ?? 0));
    return row.type === "message" && stopped ? { line: required(row.source.line, "line"), message: row.text } : [];
  });
}

const [checker, out, ...folders] = process.argv.slice(2);
const blocks: (Stop & { file: string; reason: string })[] = [];
const counts = { transcripts: 0, stops: 0, with_claims: 0, warned: 0, blocked: 0 };

await withScratch(async (scratch) => {
  for (const path of folders.flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))) {
    const lines = String(path.endsWith(".gz") ? gunzipSync(readFileSync(path)) : readFileSync(path)).split("\n");
    counts.transcripts++;
    for (const { line, message } of await stopsIn(path)) {
      counts.stops++;
      if (claimsOf(message).length === 0) continue;
      counts.with_claims++;
      const transcript_path = join(scratch, "transcript.jsonl");
      writeFileSync(transcript_path, `${lines.slice(0, line).join("\n")}\n`);
      const event = JSON.stringify({ transcript_path, last_assistant_message: message });
      const warnings: string[] = [];
      const onWarning = (warning: string): void => void warnings.push(warning);
      const block = await judgeStop({ checker: { checker }, uncertified: true, event, onWarning });
      if (warnings.length > 0) counts.warned++;
      if (block) counts.blocked = blocks.push({ file: basename(path), line, message, reason: block.reason });
    }
  }
});
writeFileSync(required(out, "output file"), toJsonLines(blocks));
console.log(toJson(counts));
