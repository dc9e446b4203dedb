import { existsSync } from "node:fs";
import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { examFiles } from "../formats/exam-layout.js";
import { readLedger, type LedgerEntry } from "../formats/ledger.js";
import { BARS, Manifest } from "../formats/manifest.js";
import { decodeText } from "../io/decode.js";
import { BenchError } from "../io/errors.js";
import { sha256 } from "../io/hash.js";
import { MAX_DOCUMENT_BYTES, parseAs, parseJson } from "../io/json.js";
import { GIT_ATTRIBUTES, lineEndsWarning, withoutAddedReturns } from "../io/line-ends.js";
import type { Observer } from "../io/progress.js";
import { oneLine } from "../io/text.js";
import { PLANTED_FILES, verifyRecord } from "../record/index.js";
import { merged, runChecks, unreadable, type Findings } from "./findings.js";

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

/** An exam's small files, as they were before any change of line ends. One that cannot be read is absent. */
interface ExamBytes {
  bytes: Map<string, Buffer>;
  /** Those whose line ends were changed. */
  converted: string[];
}

interface Exam extends ExamBytes {
  path: string;
  seal: string;
  manifest: Manifest;
  options: VerifyExamOptions;
}

const SEALED_FILES = ["manifest.json", "seal.sha256", "claims.jsonl"];
const REVEALED_KEY = "unsealed/key.json";
const LATE_LEDGER = "the ledger does not go back to the sealing, so earlier attempts are unknown";

async function readExamBytes(exam: string): Promise<ExamBytes> {
  const read: ExamBytes = { bytes: new Map(), converted: [] };
  for (const name of [...SEALED_FILES, REVEALED_KEY, GIT_ATTRIBUTES.name]) {
    const found = await stat(join(exam, name)).catch(() => undefined);
    if (!found?.isFile() || found.size > MAX_DOCUMENT_BYTES) continue;
    const bytes = await readFile(join(exam, name));
    const original = withoutAddedReturns(bytes);
    read.bytes.set(name, original);
    if (original !== bytes) read.converted.push(name);
  }
  return read;
}

async function checkFolder(
  exam: string,
  folder: string,
  expected: readonly string[],
  allowed: string[],
): Promise<Partial<Findings>> {
  const names = await readdir(join(exam, folder)).catch(() => undefined);
  if (!names) return {};
  const others = names.filter((name) => !expected.includes(name) && !allowed.includes(name)).sort();
  return {
    problems: [
      ...expected.filter((name) => !names.includes(name)).map((name) => `${folder}${name} is missing`),
      ...others.filter((name) => !LITTER.test(name)).map((name) => `${folder}${oneLine(name)} was added`),
    ],
    warnings: others
      .filter((name) => LITTER.test(name))
      .map((name) => `${folder}${oneLine(name)} is litter, and no part of the exam`),
  };
}

async function checkListing({ path, bytes, options }: Omit<Exam, "seal" | "manifest">): Promise<Partial<Findings>> {
  // The seal does not cover .gitattributes, so it may say one thing only.
  const forGit = bytes.get(GIT_ATTRIBUTES.name)?.equals(Buffer.from(GIT_ATTRIBUTES.text)) ? [GIT_ATTRIBUTES.name] : [];
  if (options.withoutRecord) return checkFolder(path, "", SEALED_FILES, ["unsealed", "record", ...forGit]);
  return merged([
    await checkFolder(path, "", [...SEALED_FILES, "record"], ["unsealed", ...forGit]),
    await checkFolder(path, "record/", PLANTED_FILES, []),
  ]);
}

function checkSeal({ bytes, seal, options }: Omit<Exam, "manifest">): Partial<Findings> {
  const problems = [
    !bytes.get("seal.sha256")?.equals(Buffer.from(sealLine(seal))) &&
      "manifest.json or seal.sha256 changed: the one does not hash to the other",
    options.seal !== undefined &&
      options.seal.trim().toLowerCase() !== seal &&
      `the seal is ${seal}, not the ${oneLine(options.seal)} that you gave`,
  ];
  return { problems: problems.filter((problem) => problem !== false) };
}

function checkBar({ manifest: { bar } }: Exam): Partial<Findings> {
  if (isDeepStrictEqual(bar, BARS[bar.name])) return {};
  return { problems: [`manifest.json changed: the terms of its bar are not those of the ${bar.name} bar`] };
}

function checkClaimsAndKey({ path, bytes, manifest }: Exam): Partial<Findings> {
  const differs = (name: string, hash: string): boolean =>
    existsSync(join(path, name)) && sha256(bytes.get(name) ?? "") !== hash;
  const problems = [
    differs("claims.jsonl", manifest.claims_sha256) && "claims.jsonl changed",
    differs(REVEALED_KEY, manifest.key_sha256) && `${REVEALED_KEY} is not the key that was sealed`,
  ];
  return { problems: problems.filter((problem) => problem !== false) };
}

async function checkRecord({ path, manifest, options }: Exam): Promise<Partial<Findings>> {
  const { record } = examFiles(path);
  if (options.withoutRecord || !existsSync(record)) return {};
  const { summary, problems } = await verifyRecord(record, options);
  const { turns_sha256, turns, redacted } = manifest.record;
  if (summary && (summary.turns_sha256 !== turns_sha256 || summary.turns !== turns)) {
    problems.push("record/turns.jsonl.gz changed: it does not hold the turns that were sealed");
  }
  if (summary && (summary.redacted !== redacted || summary.messages !== 0)) problems.push("record/record.json changed");
  return { problems };
}

/** Checks everything that the seal commits to. It hashes a revealed key's bytes, and never reads what they say. */
export async function verifyExam(path: string, options: VerifyExamOptions = {}): Promise<ExamVerification> {
  if (!isExam(path)) {
    const problem = existsSync(path) ? "this is not an exam: it holds no manifest.json" : "no such exam";
    throw new BenchError("input", problem, { place: path, next: "Give the folder that `build` wrote." });
  }
  const files = { path, options, ...(await readExamBytes(path)) };
  const bytes = files.bytes.get("manifest.json");
  const seal = bytes && sha256(bytes);
  const parts = [await checkListing(files)];
  let manifest: Manifest | undefined;
  let ledger: LedgerEntry[] = [];
  try {
    if (!bytes || seal === undefined) throw new BenchError("input", "manifest.json cannot be read");
    parts.push(checkSeal({ ...files, seal }));
    manifest = parseAs(Manifest, parseJson(decodeText(bytes, "manifest.json"), "manifest.json"), "manifest.json");
    parts.push(await runChecks([checkBar, checkClaimsAndKey, checkRecord], { ...files, seal, manifest }));
    ledger = await readLedger(path, seal);
    if (ledger[0]?.event !== "sealed") parts.push({ warnings: [LATE_LEDGER] });
  } catch (error) {
    parts.push(unreadable(error));
  }
  const { problems, warnings } = merged(parts);
  if (files.converted.length > 0 && problems.length === 0) warnings.push(lineEndsWarning(files.converted));
  const revealed = existsSync(examFiles(path).revealedKey) || ledger.some(({ event }) => event === "revealed");
  return { seal, manifest, ledger, revealed, problems, warnings };
}
