import { existsSync } from "node:fs";
import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { BenchError, explain } from "../io/errors.js";
import { sha256 } from "../io/hash.js";
import { MAX_DOCUMENT_BYTES, parseAs, parseJson } from "../io/json.js";
import type { Observer } from "../io/progress.js";
import { oneLine } from "../io/text.js";
import { PLANTED_FILES, verifyRecord } from "../record/verify.js";
import { examFiles } from "../formats/exam-layout.js";
import { readLedger, type LedgerEntry } from "../formats/ledger.js";
import { BARS, Manifest } from "../formats/manifest.js";

export interface ExamVerification {
  /** The sha256 of manifest.json as it is now. */
  seal: string | undefined;
  manifest: Manifest | undefined;
  ledger: LedgerEntry[];
  revealed: boolean;
  /** Whatever changed, was added or is missing. The seal holds if there is none. */
  problems: string[];
  warnings: string[];
}

export interface VerifyExamOptions extends Observer {
  /** The seal as it was published. Only this shows that the whole exam was not replaced by another. */
  seal?: string;
  /** Check all but the record, for an exam that was published without it. */
  withoutRecord?: boolean;
}

/** What operating systems leave in any folder that a person has opened. */
const LITTER = /^(\.DS_Store|\._.*|Thumbs\.db|desktop\.ini|\.directory)$/i;

export function isExam(path: string): boolean {
  const { manifest, seal, claims } = examFiles(path);
  return existsSync(manifest) || (existsSync(seal) && existsSync(claims));
}

/** The content of seal.sha256, in the form that `sha256sum -c` reads. */
export function sealLine(seal: string): string {
  return `${seal}  manifest.json\n`;
}

async function bytesOf(path: string): Promise<Buffer | undefined> {
  const found = await stat(path).catch(() => undefined);
  return found?.isFile() && found.size <= MAX_DOCUMENT_BYTES ? readFile(path) : undefined;
}

function problemOf(error: unknown): string {
  const known = explain(error);
  if (!known) throw error;
  return known.message;
}

async function checkListing(exam: string, withRecord: boolean, found: ExamVerification): Promise<void> {
  const sealed = ["manifest.json", "seal.sha256", "claims.jsonl"];
  const folders = new Map<string, readonly string[]>([["", withRecord ? [...sealed, "record"] : sealed]]);
  if (withRecord) folders.set("record/", PLANTED_FILES);
  const unchecked = withRecord ? ["unsealed"] : ["unsealed", "record"];
  for (const [folder, expected] of folders) {
    const names = await readdir(join(exam, folder)).catch(() => undefined);
    if (!names) continue;
    for (const name of expected) if (!names.includes(name)) found.problems.push(`${folder}${name} is missing`);
    for (const name of names
      .filter((other) => !expected.includes(other) && !unchecked.includes(folder + other))
      .sort()) {
      if (LITTER.test(name)) found.warnings.push(`${folder}${oneLine(name)} is litter, and no part of the exam`);
      else found.problems.push(`${folder}${oneLine(name)} was added`);
    }
  }
}

async function checkManifest(exam: string, published: string | undefined, found: ExamVerification): Promise<void> {
  const files = examFiles(exam);
  const [bytes, recorded] = await Promise.all([bytesOf(files.manifest), bytesOf(files.seal)]);
  if (!bytes) return void found.problems.push("manifest.json cannot be read");
  found.seal = sha256(bytes);
  if (recorded?.toString() !== sealLine(found.seal)) {
    found.problems.push("manifest.json or seal.sha256 changed: the one does not hash to the other");
  }
  if (published !== undefined && published.trim().toLowerCase() !== found.seal) {
    found.problems.push(`the seal is ${found.seal}, not the ${oneLine(published)} that you gave`);
  }
  try {
    found.manifest = parseAs(Manifest, parseJson(bytes.toString(), "manifest.json"), "manifest.json");
  } catch (error) {
    found.problems.push(problemOf(error));
  }
}

async function checkHash(path: string, expected: string, problem: string, found: ExamVerification): Promise<void> {
  if (existsSync(path) && sha256((await bytesOf(path)) ?? "") !== expected) found.problems.push(problem);
}

async function checkRecord(exam: string, sealed: Manifest, observer: Observer, found: ExamVerification): Promise<void> {
  const { record } = examFiles(exam);
  if (!existsSync(record)) return;
  const { summary, problems } = await verifyRecord(record, observer);
  found.problems.push(...problems);
  if (!summary) return;
  const { turns_sha256, turns, redacted } = sealed.record;
  if (summary.turns_sha256 !== turns_sha256 || summary.turns !== turns) {
    found.problems.push("record/turns.jsonl.gz changed: it does not hold the turns that were sealed");
  }
  if (summary.redacted !== redacted || summary.messages !== 0) found.problems.push("record/record.json changed");
}

async function checkLedger(exam: string, seal: string, found: ExamVerification): Promise<void> {
  try {
    found.ledger = await readLedger(exam, seal);
    if (found.ledger[0]?.event !== "sealed") {
      found.warnings.push("the ledger does not go back to the sealing, so earlier attempts are unknown");
    }
  } catch (error) {
    found.problems.push(problemOf(error));
  }
  found.revealed = existsSync(examFiles(exam).revealedKey) || found.ledger.some(({ event }) => event === "revealed");
}

/** Checks everything that the seal commits to. It hashes a revealed key's bytes, and never reads what they say. */
export async function verifyExam(exam: string, options: VerifyExamOptions = {}): Promise<ExamVerification> {
  if (!isExam(exam)) {
    const problem = existsSync(exam) ? "this is not an exam: it holds no manifest.json" : "no such exam";
    throw new BenchError("input", problem, { place: exam, next: "Give the folder that `build` wrote." });
  }
  const files = examFiles(exam);
  const found: ExamVerification = {
    seal: undefined,
    manifest: undefined,
    ledger: [],
    revealed: false,
    problems: [],
    warnings: [],
  };
  await checkListing(exam, !options.withoutRecord, found);
  await checkManifest(exam, options.seal, found);
  const { seal, manifest } = found;
  if (seal === undefined || manifest === undefined) return found;
  if (!isDeepStrictEqual(manifest.bar, BARS[manifest.bar.name])) {
    found.problems.push(`manifest.json changed: the terms of its bar are not those of the ${manifest.bar.name} bar`);
  }
  await checkHash(files.claims, manifest.claims_sha256, "claims.jsonl changed", found);
  await checkHash(files.revealedKey, manifest.key_sha256, "unsealed/key.json is not the key that was sealed", found);
  if (!options.withoutRecord) await checkRecord(exam, manifest, options, found);
  await checkLedger(exam, seal, found);
  return found;
}
