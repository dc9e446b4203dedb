import { join } from "node:path";
import type { CaseDetail } from "../formats/details.js";
import { hashSaved, RESULT_FILE } from "../formats/result-folder.js";
import { Result, type Score } from "../formats/result.js";
import { formatValues, toJson } from "../io/json.js";
import { keepLineEnds } from "../io/line-ends.js";
import { writeWhole } from "../io/output.js";
import { savedFiles, TABLES_EDITION } from "../score/index.js";

/** Writes the tables, and then `result.json`, which names their hashes and holds the `manifest` as it was sealed. */
export async function saveResult(
  dir: string,
  score: Score,
  details?: readonly CaseDetail[],
  manifest: unknown = score.manifest,
): Promise<Result> {
  const files = [...savedFiles(score, details)];
  const hashes = Object.fromEntries(files.map(([name, text]) => [name, hashSaved(text)]));
  const result = Result.parse({ ...score, ...formatValues("result"), tables_edition: TABLES_EDITION, files: hashes });
  for (const [name, text] of files) await writeWhole(join(dir, name), text, { force: true });
  await keepLineEnds(dir);
  await writeWhole(join(dir, RESULT_FILE), toJson({ ...result, manifest }), { force: true });
  return result;
}
