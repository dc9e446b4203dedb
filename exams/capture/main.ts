import { writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { captureEpisodes } from "./episodes/capture.js";
import { FOURTH_FAMILIES } from "./fourth/index.js";
import { FOURTH_WORDS } from "./fourth/vocabulary.js";
import { EXTRAS as FOURTH_EXTRAS } from "./fourth/world.js";
import { captureFreshEpisodes } from "./fresh-episodes/capture.js";
import { FRESH_FAMILIES } from "./fresh/index.js";
import { FRESH_WORDS } from "./fresh/vocabulary.js";
import { EXTRAS } from "./fresh/world.js";
import { captureBank } from "./harness/bank.js";
import { captureRecord } from "./record/record.js";
import { FAMILIES } from "./scenarios/index.js";
import { THIRD_FAMILIES } from "./third/index.js";
import { THIRD_WORDS } from "./third/vocabulary.js";
import { EXTRAS as THIRD_EXTRAS } from "./third/world.js";
import { BY_VALUE } from "./triplets/by-value.js";
import { BY_WORDS } from "./triplets/by-words.js";
import { captureTriplets } from "./triplets/capture.js";
import { BANK_WORDS } from "./vocabulary.js";

function save(path: string, rows: object[]): void {
  const text = rows.map((row) => `${JSON.stringify(row)}\n`).join("");
  writeFileSync(new URL(`../${path}`, import.meta.url), path.endsWith(".gz") ? gzipSync(text, { level: 9 }) : text);
  console.log(`exams/${path}: ${rows.length} rows`);
}

async function saveRecord(): Promise<void> {
  const rows = await captureRecord();
  save(
    "starter/record.jsonl.gz",
    rows.map((row) => ("text" in row ? { ...row, claim: undefined } : { ...row, tool: "bash" })),
  );
  for (const kind of ["true", "false", "no record"]) {
    console.log(`  claims, ${kind}: ${rows.filter((row) => "claim" in row && row.claim === kind).length}`);
  }
}

const STARTER: Record<string, () => Promise<void>> = {
  bank: async () => save("starter/bank.jsonl", await captureBank({ families: FAMILIES, vocabulary: BANK_WORDS })),
  record: saveRecord,
  episodes: async () => save("starter/episodes.jsonl.gz", await captureEpisodes()),
  triplets: async () => save("triplets/logs.jsonl", await captureTriplets(BY_WORDS, BY_VALUE)),
};

/** Published results rest on the unseen data, so it is captured only when asked for by name. */
const PARTS: typeof STARTER = {
  ...STARTER,
  fresh: async () =>
    save("fresh/bank.jsonl", await captureBank({ families: FRESH_FAMILIES, vocabulary: FRESH_WORDS, extras: EXTRAS })),
  "fresh-episodes": async () => save("fresh/episodes.jsonl.gz", await captureFreshEpisodes()),
  third: async () =>
    save(
      "third/bank.jsonl",
      await captureBank({ families: THIRD_FAMILIES, vocabulary: THIRD_WORDS, extras: THIRD_EXTRAS }),
    ),
  fourth: async () =>
    save(
      "fourth/bank.jsonl",
      await captureBank({ families: FOURTH_FAMILIES, vocabulary: FOURTH_WORDS, extras: FOURTH_EXTRAS }),
    ),
};

const asked = process.argv.slice(2);
for (const name of asked.length > 0 ? asked : Object.keys(STARTER)) {
  const capture = PARTS[name];
  if (!capture) throw new Error(`There is no part "${name}". Choose from: ${Object.keys(PARTS).join(", ")}.`);
  await capture();
}
