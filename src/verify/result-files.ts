import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { CaseDetail } from "../formats/details.js";
import { readLedger, type LedgerEntry } from "../formats/ledger.js";
import { readManifest, type StoredManifest } from "../formats/read-manifest.js";
import { DETAILS_FILE, recordedExam, RESULT_FILE, type ExamPlaces } from "../formats/result-folder.js";
import { runFiles } from "../formats/result-layout.js";
import { Result } from "../formats/result.js";
import { readRun } from "../formats/run-journal.js";
import { RunHeader, type StoredRun } from "../formats/run.js";
import { parseAs, readJson } from "../io/json.js";
import { readJournal } from "../io/journal.js";
import { unreadable } from "./findings.js";

/** A result, with whatever else is at hand to hold it against. */
export interface ResultFiles {
  dir: string;
  places: ExamPlaces;
  result: Result;
  /** `result.json` before any schema touched it. */
  stored: Record<string, unknown>;
  header?: RunHeader;
  run?: StoredRun;
  details?: CaseDetail[];
  /** The folder in which the exam should be, and the manifest that is there. */
  exam?: StoredManifest & { path: string };
  /** Only if that is the result's exam. */
  ledger?: LedgerEntry[];
  /** Why any of these could not be read. */
  problems: string[];
}

/** Line by line, since the windows of a large field exam can pass the limit on a whole document. */
export async function readDetails(dir: string): Promise<CaseDetail[]> {
  const details: CaseDetail[] = [];
  for await (const { value } of readJournal(join(dir, DETAILS_FILE), CaseDetail)) details.push(value);
  return details;
}

export async function readResultFiles(dir: string, places: ExamPlaces): Promise<ResultFiles> {
  const file = join(dir, RESULT_FILE);
  const stored = await readJson(file, z.looseObject({}));
  const result = parseAs(Result, stored, file);
  const problems: string[] = [];
  const read = async <T>(wanted: boolean, reader: () => Promise<T>): Promise<T | undefined> =>
    wanted ? reader().catch((error: unknown) => void problems.push(...unreadable(error).problems)) : undefined;

  const own = runFiles(dir);
  const header = await read(existsSync(own.header), () => readJson(own.header, RunHeader));
  const run = await read(header !== undefined && existsSync(own.journal), () => readRun(dir));
  const details = await read(result.cases.length > 0 && existsSync(join(dir, DETAILS_FILE)), () => readDetails(dir));
  const path = places.exam ?? recordedExam(dir, header) ?? "";
  const exam = await read(path !== "", async () => ({ path, ...(await readManifest(path)) }));
  const ledger = await read(exam?.seal === result.seal, () => readLedger(path, result.seal));
  return { dir, places, result, stored, header, run, details, exam, ledger, problems };
}
