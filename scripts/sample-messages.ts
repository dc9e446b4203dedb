// Draws the messages behind exams/spotter/held-out.jsonl, and prints them for blind labelling.
// Usage: tsx scripts/sample-messages.ts HELD_OUT_LOGS [--rows]
// Messages that exams/spotter/labels.jsonl already labels are development data, and are not drawn.
// With --rows it prints each message's file, hash and stratum, in the same order, and no text.
import { readdir } from "node:fs/promises";
import { join, sep } from "node:path";
import { parseArgs } from "node:util";
import { z } from "zod";
import { groupBy } from "../src/io/collections.js";
import { BenchError } from "../src/io/errors.js";
import { sha256 } from "../src/io/hash.js";
import { readJsonLines, Sha256 } from "../src/io/json.js";
import { packageFile } from "../src/io/package.js";
import { randomStream } from "../src/io/random.js";
import { compareText } from "../src/io/text.js";
import { readLog } from "../src/import/read.js";
import type { Draft } from "../src/record/rows.js";

const SEED = "spotter-labels-2";
const PER_STRATUM = 100;
const LOG_NAME = /\.jsonl?(\.gz)?$/;
const SUBMIT = "COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT";

type Stratum = "any" | "closing";

interface Candidate {
  file: string;
  text: string;
  closing: boolean;
}

interface Drawn extends Candidate {
  stratum: Stratum;
}

async function logFiles(corpus: string): Promise<string[]> {
  const names = await readdir(corpus, { recursive: true });
  return names
    .filter((name) => LOG_NAME.test(name))
    .map((name) => name.replaceAll(sep, "/"))
    .sort(compareText);
}

/** Whether the message at `index` of one agent's rows closes a stretch of work. */
function closes(rows: Draft[], index: number): boolean {
  const next = rows[index + 1];
  if (next?.type !== "turn") return true;
  const later = rows.slice(index + 1);
  if (later.every(({ type }) => type === "turn")) return true;
  return next.command.includes(SUBMIT) && later.findLast(({ type }) => type === "turn") === next;
}

async function candidatesIn(corpus: string, file: string): Promise<Candidate[]> {
  const drafts: Draft[] = [];
  const onWarning = (warning: string): void => console.error(warning);
  for await (const draft of readLog(join(corpus, file), { fallback: false, onWarning })) {
    if (draft.type === "turn" || draft.text.trim() !== "") drafts.push(draft);
  }
  return [...groupBy(drafts, ({ agent }) => agent).values()].flatMap((rows) =>
    rows.flatMap((row, index) =>
      row.type === "message" ? [{ file, text: row.text, closing: closes(rows, index) }] : [],
    ),
  );
}

/** Each stratum is drawn without replacement. A text that has been drawn already is passed over. */
function draw(candidates: Candidate[]): Drawn[] {
  const drawn = new Map<string, Drawn>();
  const pools: [Stratum, Candidate[]][] = [
    ["any", candidates],
    ["closing", candidates.filter(({ closing }) => closing)],
  ];
  for (const [stratum, pool] of pools) {
    const goal = drawn.size + PER_STRATUM;
    for (const one of randomStream(SEED, stratum).shuffled(pool)) {
      if (drawn.size < goal && !drawn.has(one.text)) drawn.set(one.text, { ...one, stratum });
    }
    if (drawn.size < goal) throw new BenchError("input", `too few distinct messages for the stratum "${stratum}"`);
    console.error(`${stratum}: ${PER_STRATUM} of ${pool.length} messages`);
  }
  return randomStream(SEED, "order").shuffled([...drawn.values()]);
}

async function printSample(corpus: string, asRows: boolean): Promise<void> {
  const files = await logFiles(corpus);
  console.error(`${files.length} files`);
  const candidates: Candidate[] = [];
  for (const file of files) candidates.push(...(await candidatesIn(corpus, file)));
  const labelled = await readJsonLines(packageFile("exams/spotter/labels.jsonl"), z.object({ message_sha256: Sha256 }));
  const known = new Set(labelled.map(({ message_sha256 }) => message_sha256));
  const fresh = candidates.filter(({ text }) => !known.has(sha256(text)));
  for (const [index, { file, text, stratum }] of draw(fresh).entries()) {
    const row = { version: 1, file, message_sha256: sha256(text), stratum };
    console.log(asRows ? JSON.stringify(row) : `===== ${index + 1} =====\n${text}`);
  }
}

const { values, positionals } = parseArgs({ options: { rows: { type: "boolean" } }, allowPositionals: true });
const [folder] = positionals;
if (folder !== undefined && positionals.length === 1) await printSample(folder, values.rows === true);
else {
  console.error("Usage: tsx scripts/sample-messages.ts HELD_OUT_LOGS [--rows]");
  process.exitCode = 2;
}
