import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { BenchError } from "../io/errors.js";
import { sha256 } from "../io/hash.js";
import { examFiles } from "./exam-layout.js";
import { RUN_MARKER } from "./result-layout.js";
import type { RunHeader } from "./run.js";

export const RESULT_FILE = "result.json";
export const DETAILS_FILE = "details.jsonl";

/** The files that scoring may save beside `result.json`. */
export const SAVED_FILES = ["table.md", "table.csv", "cases.csv", DETAILS_FILE, "details.csv", "misses.md"] as const;
export type SavedFile = (typeof SAVED_FILES)[number];

/** The hash of such a file. Line ends and a byte order mark do not count, since git and editors change them. */
export function hashSaved(text: string): string {
  return sha256(text.replace(/^\ufeff/, "").replaceAll("\r\n", "\n"));
}

/** Whether the folder holds a result, or a run that may become one. */
export function isResult(dir: string): boolean {
  return [RESULT_FILE, RUN_MARKER].some((name) => existsSync(join(dir, name)));
}

/** The refusal of a folder that an audit, a rerun or triplets wrote. */
export function notAnAttempt(dir: string): BenchError {
  const problem = "this is not an exam's result: it holds the answers of an audit, a rerun or triplets";
  const next = "Give the folder that `run --out` wrote. An audit's figures are in its audit.json.";
  return new BenchError("input", problem, { place: dir, next });
}

export interface ExamPlaces {
  /** The exam's folder, if it is no longer where the run found it. */
  exam?: string;
  /** The key's file. By default, the one beside the exam, or the one revealed with it. */
  key?: string;
}

/** The exam's folder as the run recorded it, if an exam is still there. */
export function recordedExam(dir: string, header: RunHeader | undefined): string | undefined {
  const path = header?.exam === undefined ? undefined : resolve(dir, header.exam);
  return path !== undefined && existsSync(examFiles(path).manifest) ? path : undefined;
}
