import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { packageFile } from "../../base/package.js";
import { examFiles } from "../../seal/layout.js";
import { runFiles } from "../layout.js";
import { foldersUp, isWithin, realPath } from "../paths.js";

/** Documents that give each case's truth away, such as `{"format":"receipt-bench/key",…}`. */
const ANSWERS = /"format"\s*:\s*"receipt-bench\\?\/(key|result)"/;
/** The fields of a receipt, looked for in a file's first line. */
const RECEIPT_FIELDS = [/"outcome"\s*:/, /"objects"\s*:/, /"claim"\s*:/];
/** How far a granted folder is searched for keys and results. */
const SEARCH = { depth: 3, folders: 2000 };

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

/** Why no checker may ever have this file, if that is so. */
export function whyForbidden(path: string, bytes: Buffer): string | undefined {
  const real = realPath(path);
  if (isWithin(real, shippedBanks())) return "it is one of receipt-bench's own banks and exams";
  if (foldersUp(dirname(real)).some(isUnsealed)) return "it lies in an exam's unsealed/ folder";
  // Without the zero bytes, UTF-16 reads as ASCII.
  const isJson = /^\W{0,8}\{\W*"/.test(bytes.toString("latin1", 0, 64).replaceAll("\0", ""));
  const format = isJson ? ANSWERS.exec(bytes.toString("latin1").replaceAll("\0", ""))?.[1] : undefined;
  return format && `it is ${format === "key" ? "an exam's key" : "a result"}`;
}

/** Why a file is not taken along with the folder that it lies in. It may still be named by itself. */
export function whyFileStays(path: string, bytes: Buffer): string | undefined {
  if (/^\.env(\.|$)/.test(basename(path))) return "it may hold secrets";
  const [firstLine = ""] = bytes.toString("utf8", 0, 2 ** 18).split("\n", 1);
  return RECEIPT_FIELDS.every((field) => field.test(firstLine)) ? "it is a bank" : undefined;
}

export function whyFolderStays(folder: string): string | undefined {
  if (isWithin(realPath(folder), shippedBanks())) return "it holds receipt-bench's own banks and exams";
  if (isExam(folder) || isUnsealed(folder)) return "it is an exam";
  return isRun(folder) ? "it is a result" : undefined;
}

function entriesOf(folder: string): { path: string; isFolder: boolean }[] {
  try {
    const entries = readdirSync(folder, { withFileTypes: true });
    return entries.map((entry) => ({ path: join(folder, entry.name), isFolder: entry.isDirectory() }));
  } catch {
    return [];
  }
}

/** The keys, unsealed folders and results near the top of a folder that a checker is allowed to read. */
export function findAnswers(granted: string): string[] {
  const found = foldersUp(granted).filter(isUnsealed);
  let level = [granted];
  for (let depth = 0; depth < SEARCH.depth; depth++) {
    const entries = level.slice(0, SEARCH.folders).flatMap(entriesOf);
    const folders = entries.filter(({ isFolder }) => isFolder).map(({ path }) => path);
    found.push(...entries.map(({ path }) => path).filter((path) => path.endsWith(".key.json")));
    found.push(...folders.filter((folder) => isUnsealed(folder) || isRun(folder)));
    level = folders;
  }
  return found;
}
