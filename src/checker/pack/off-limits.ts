import { closeSync, existsSync, openSync, readdirSync, readSync, type Dirent } from "node:fs";
import { basename, dirname, join } from "node:path";
import { examFiles } from "../../formats/exam-layout.js";
import { runFiles } from "../../formats/result-layout.js";
import { foldersUp, isFile, realPath } from "../../io/files.js";
import { packageFile } from "../../io/package.js";
import { isWithin } from "../../io/paths.js";
import { isRecord } from "../../record/index.js";

/** Documents that give each case's truth away, such as `{"format":"receipt-bench/key",…}`. */
const ANSWERS = /"format"\s*:\s*"receipt-bench\\?\/(key|result)"/;
/** The fields of a receipt, looked for in a file's first line. */
const RECEIPT_FIELDS = [/"outcome"\s*:/, /"objects"\s*:/, /"claim"\s*:/];
/** How far a granted folder is searched for keys and results. */
const SEARCH = { depth: 3, entries: 5000 };
const HEAD_BYTES = 2 ** 16;

function isUnsealed(folder: string): boolean {
  return basename(folder) === "unsealed" && existsSync(examFiles(dirname(folder)).manifest);
}

function isExam(folder: string): boolean {
  const { manifest, claims } = examFiles(folder);
  return existsSync(manifest) && existsSync(claims);
}

function isRun(folder: string): boolean {
  const { header, journal } = runFiles(folder);
  return existsSync(header) && existsSync(journal);
}

export function shippedBanks(): string {
  return realPath(packageFile("exams"));
}

function answersIn(bytes: Buffer): string | undefined {
  // Without its zero bytes, UTF-16 reads as ASCII.
  const text = (end?: number): string => bytes.toString("latin1", 0, end).replaceAll("\0", "");
  return /^\W*\{\s*"/.test(text(64)) ? ANSWERS.exec(text())?.[1] : undefined;
}

function isBank(bytes: Buffer): boolean {
  const [firstLine = ""] = bytes.toString("utf8", 0, HEAD_BYTES).split("\n", 1);
  return RECEIPT_FIELDS.every((field) => field.test(firstLine));
}

/** Why no checker may ever have this file, if that is so. */
export function whyForbidden(path: string, bytes: Buffer): string | undefined {
  const real = realPath(path);
  if (isWithin(real, shippedBanks())) return "it is one of receipt-bench's own banks and exams";
  if (foldersUp(dirname(real)).some(isUnsealed)) return "it lies in an exam's unsealed/ folder";
  const format = answersIn(bytes);
  return format && `it is ${format === "key" ? "an exam's key" : "a result"}`;
}

/** Why a file is not taken along with the folder that it lies in. It may still be named by itself. */
export function whyFileStays(path: string, bytes: Buffer): string | undefined {
  if (/^\.env(\.|$)/.test(basename(path))) return "it may hold secrets";
  return isBank(bytes) ? "it is a bank" : undefined;
}

export function whyFolderStays(folder: string): string | undefined {
  if (isWithin(realPath(folder), shippedBanks())) return "it holds receipt-bench's own banks and exams";
  if (isExam(folder) || isUnsealed(folder)) return "it is an exam";
  if (isRecord(folder)) return "it is a record";
  return isRun(folder) ? "it is a result" : undefined;
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** The start of a file, or nothing if it cannot be read. */
export function headOf(path: string): Buffer {
  if (!isFile(path)) return Buffer.alloc(0);
  try {
    const [file, head] = [openSync(path, "r"), Buffer.alloc(HEAD_BYTES)];
    const length = readSync(file, head);
    closeSync(file);
    return head.subarray(0, length);
  } catch {
    return Buffer.alloc(0);
  }
}

function givesAway(entry: Dirent, path: string): boolean {
  if (entry.isDirectory()) return whyFolderStays(path) !== undefined;
  if (!/\.jsonl?$/.test(path)) return false;
  const head = headOf(path);
  return path.endsWith(".key.json") || answersIn(head) !== undefined || isBank(head);
}

/** What to cover in a granted path: the keys, exams, results, banks and records near its top. */
export function findAnswers(granted: string): string[] {
  const found = foldersUp(granted).filter((folder) => isUnsealed(folder) || isRun(folder));
  if (answersIn(headOf(granted))) found.push(granted);
  let level = [granted];
  for (let depth = 0; depth < SEARCH.depth; depth++) {
    const entries = level
      .flatMap((folder) => entriesOf(folder).map((entry) => ({ entry, path: join(folder, entry.name) })))
      .slice(0, SEARCH.entries);
    const covered = new Set(entries.filter(({ entry, path }) => givesAway(entry, path)).map(({ path }) => path));
    found.push(...covered);
    level = entries.filter(({ entry, path }) => entry.isDirectory() && !covered.has(path)).map(({ path }) => path);
  }
  return found;
}
