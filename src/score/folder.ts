import { existsSync } from "node:fs";
import { join } from "node:path";
import { BenchError } from "../io/errors.js";
import { sha256 } from "../io/hash.js";
import { toJson } from "../io/json.js";
import { writeWhole } from "../io/output.js";
import { RUN_MARKER } from "../formats/result-layout.js";
import type { CaseDetail } from "./details.js";
import { Result, type Score } from "../formats/result.js";
import { RESULT_FILE, savedFiles, TABLES_EDITION } from "./saved.js";

/** Whether the folder holds a result, or a run that may become one. */
export function isResult(dir: string): boolean {
  return [RESULT_FILE, RUN_MARKER].some((name) => existsSync(join(dir, name)));
}

/** The refusal of a folder that an audit, a rerun or triplets wrote. */
export function notAnAttempt(dir: string): BenchError {
  return new BenchError(
    "input",
    "this is not an exam's result: it holds the answers of an audit, a rerun or triplets",
    {
      place: dir,
      next: "Give the folder that `run --out` wrote. An audit's figures are in its audit.json.",
    },
  );
}

/** Line endings and a byte order mark do not count, since git and editors change them. */
export function hashSaved(text: string): string {
  return sha256(text.replace(/^\ufeff/, "").replaceAll("\r\n", "\n"));
}

/** Writes the tables, and then `result.json`, which names their hashes. */
export async function saveResult(dir: string, score: Score, details?: readonly CaseDetail[]): Promise<Result> {
  const files = savedFiles(score, details);
  const result = Result.parse({
    ...score,
    format: "receipt-bench/result",
    version: 1,
    tables_edition: TABLES_EDITION,
    files: Object.fromEntries([...files].map(([name, text]) => [name, hashSaved(text)])),
  });
  for (const [name, text] of files.set(RESULT_FILE, toJson(result))) {
    await writeWhole(join(dir, name), text, { force: true });
  }
  return result;
}
