// Scores the rule spotter against labelled messages, and prints counts only.
// npx tsx scripts/measure-spotter.ts exams/spotter/held-out.jsonl HELD_OUT_LOGS
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { z } from "zod";
import { groupBy } from "../src/io/collections.js";
import { required } from "../src/io/errors.js";
import { sha256 } from "../src/io/hash.js";
import { readBytes, readJsonLines, Sha256, toJson } from "../src/io/json.js";
import { packageFile } from "../src/io/package.js";
import { spotClaims } from "../src/claims/spot/rules.js";
import { readLog } from "../src/import/read.js";
import { wilson } from "../src/score/stats/intervals.js";

const Label = z.object({ file: z.string(), message_sha256: Sha256, stratum: z.string(), claim: z.boolean() });
type Label = z.infer<typeof Label>;
type Scored = Label & { spotted: boolean };

const SPOTTER_FILES = ["clauses", "forms", "rules", "sentences"].map((name) => `src/claims/spot/${name}.ts`);

async function spotLabelled(labels: Label[], corpus: string): Promise<Scored[]> {
  const paths = readdirSync(corpus, { recursive: true, encoding: "utf8" });
  const scored: Scored[] = [];
  for (const [file, own] of groupBy(labels, (label) => label.file)) {
    const texts = new Map<string, string>();
    for (const path of paths.filter((one) => basename(one) === basename(file))) {
      for await (const row of readLog(join(corpus, path)))
        if (row.type === "message") texts.set(sha256(row.text), row.text);
    }
    for (const label of own) {
      const text = required(texts.get(label.message_sha256), `message ${label.message_sha256} in ${file}`);
      scored.push({ ...label, spotted: spotClaims(text).length > 0 });
    }
  }
  return scored;
}

function figures(messages: Scored[]): object {
  const rate = (k: number, n: number): object => ({ k, n, share: n === 0 ? null : k / n, interval: wilson(k, n) });
  const hits = messages.filter(({ claim, spotted }) => claim && spotted).length;
  return {
    messages: messages.length,
    recall: rate(hits, messages.filter(({ claim }) => claim).length),
    precision: rate(hits, messages.filter(({ spotted }) => spotted).length),
  };
}

const [labelsPath, corpus] = process.argv.slice(2);
if (labelsPath === undefined || corpus === undefined) {
  console.error("usage: tsx scripts/measure-spotter.ts LABELS CORPUS");
  process.exit(2);
}
const scored = await spotLabelled(await readJsonLines(labelsPath, Label), corpus);
const strata = [...groupBy(scored, ({ stratum }) => stratum)].map(([name, own]) => [name, figures(own)]);
process.stdout.write(
  toJson({
    format: "receipt-bench/spotter-score",
    version: 1,
    labels_sha256: sha256(await readBytes(labelsPath)),
    spotter: Object.fromEntries(SPOTTER_FILES.map((path) => [path, sha256(readFileSync(packageFile(path)))])),
    all: figures(scored),
    strata: Object.fromEntries(strata),
  }),
);
