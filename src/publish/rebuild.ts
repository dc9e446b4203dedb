import { existsSync } from "node:fs";
import { mkdir, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { BenchError } from "../io/errors.js";
import { sha256 } from "../io/hash.js";
import { readText, toJsonLines } from "../io/json.js";
import { writeFolder, type Overwrite } from "../io/output.js";
import type { Observer } from "../io/progress.js";
import { counted } from "../io/text.js";
import { locateKey, readKey, type Key } from "../formats/key.js";
import { importAdvice, openRecord, plantRecord, readImporters, type RecordReader } from "../record/index.js";
import { examFiles } from "../formats/exam-layout.js";
import { appendToLedger, readLedger } from "../formats/ledger.js";
import { manifestText, type Manifest } from "../formats/manifest.js";
import { readManifestFile } from "../formats/read-manifest.js";
import { openExam } from "../verify/index.js";
import { writeSeal } from "../exam/index.js";
import { publishKey } from "./reveal.js";

export interface RebuildOptions extends Observer, Overwrite {
  /** A manifest.json, or the folder that holds it. */
  manifest: string;
  /** By default, the key beside that folder or revealed in it. */
  key?: string;
  /** The reader's own import of the data. */
  record: string;
  out: string;
}

async function checkSource({ path, summary }: RecordReader, { source }: Key, manifest: Manifest): Promise<void> {
  if (summary.turns_sha256 === source.turns_sha256 && summary.redacted === manifest.record.redacted) return;
  const describe = ({ turns, turns_sha256 }: Key["source"]): string => `${counted(turns, "turn")} (${turns_sha256})`;
  const flag = `${manifest.record.redacted ? "with" : "without"} --redact-secrets`;
  const advice = importAdvice(source.importers, await readImporters(path));
  throw new BenchError(
    "broken_seal",
    `the record differs: it holds ${describe(summary)}, and the exam was built from ${describe(source)}`,
    { place: path, next: `${advice} Give the same files as the exam's author did, no more and no fewer, ${flag}.` },
  );
}

/** Carries the exam's history over if it came with the manifest, and else starts one. */
async function carryLedger(from: string, to: string, seal: string): Promise<boolean> {
  const entries = await readLedger(from, seal);
  await mkdir(examFiles(to).unsealed);
  if (entries.length === 0) await appendToLedger(to, seal, { event: "sealed" });
  else await writeFile(examFiles(to).ledger, await readText(examFiles(from).ledger));
  return entries.some(({ event }) => event === "revealed");
}

/** Replays the key's plants, removals and claims on the reader's record. It arrives at the same seal, or names what differs. */
export async function rebuildExam(options: RebuildOptions): Promise<{ seal: string; exam: string }> {
  const isFolder = existsSync(options.manifest) && (await stat(options.manifest)).isDirectory();
  const manifestPath = isFolder ? join(options.manifest, "manifest.json") : options.manifest;
  const published = dirname(manifestPath);
  const { manifest, stored } = await readManifestFile(manifestPath);
  const keyPath = locateKey(published, options.key);
  const key = await readKey(keyPath, manifest);
  const seal = sha256(manifestText(stored));
  const sealFile = examFiles(published).seal;
  const claims = toJsonLines(key.claims);
  if (
    sha256(claims) !== manifest.claims_sha256 ||
    (existsSync(sealFile) && !(await readText(sealFile)).includes(seal))
  ) {
    throw new BenchError("broken_seal", "the manifest differs from the one that was sealed", { place: manifestPath });
  }

  const record = await openRecord(options.record);
  try {
    await checkSource(record, key, manifest);
    await writeFolder(options.out, { force: options.force, marker: "manifest.json" }, async (exam) => {
      await plantRecord(record, key.plants, examFiles(exam).record, { ...options, removed: key.removed });
      await writeFile(examFiles(exam).claims, claims);
      await writeSeal(exam, stored);
      // Whoever rebuilds has seen the key, so the copy is spent.
      await publishKey(exam, seal, keyPath, await carryLedger(published, exam, seal));
      await openExam(exam, options);
    });
  } finally {
    await record.close();
  }
  return { seal, exam: options.out };
}
