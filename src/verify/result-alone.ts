import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { sha256 } from "../io/hash.js";
import { readText } from "../io/json.js";
import { oneLine } from "../io/text.js";
import { identityHash } from "../formats/identity-hash.js";
import { runFiles } from "../formats/result-layout.js";
import { isFile } from "../io/files.js";
import { BARS, sealOf } from "../formats/manifest.js";
import type { CaseDetail } from "../score/details.js";
import { differences } from "./differences.js";
import { figuresOf } from "../score/figures.js";
import { hashSaved } from "../score/folder.js";
import { WITHHELD, type Result } from "../formats/result.js";
import { RESULT_FILE, savedFiles, TABLES_EDITION } from "../score/saved.js";
import { isWholeExam } from "../score/tally.js";

/** Whether redaction took words out of the manifest, which then no longer hashes to the seal. */
export function isManifestRedacted({ redacted, manifest }: Result): boolean {
  return redacted && JSON.stringify(manifest).includes(WITHHELD);
}

export function checkSeal(result: Result): string[] {
  const { manifest, seal } = result;
  if (isManifestRedacted(result))
    return differences(RESULT_FILE, manifest, { bar: BARS[manifest.bar.name] }, "its name");
  return sealOf(manifest) === seal
    ? []
    : [`${RESULT_FILE}: its manifest, which holds the bar, is not the one that was sealed`];
}

export function checkIdentity({ checker: { sha256: stated, ...fields }, redacted }: Result): string[] {
  return redacted || identityHash(fields) === stated
    ? []
    : [`${RESULT_FILE}: the checker's description does not give its identity`];
}

export function checkArithmetic(result: Result): string[] {
  const { cases, manifest, run } = result;
  const problems = differences(RESULT_FILE, result, figuresOf(result), "its cases");
  if (cases.length === 0) return problems;
  if (!isWholeExam(cases, manifest.per_group)) {
    problems.unshift(`${RESULT_FILE}: it does not hold ${manifest.per_group} different cases in each group`);
  }
  const answered = cases.filter(({ verdict }) => verdict !== "unanswered").length;
  const expected = { answered, peeked: result.peeked || answered < cases.length };
  return [
    ...problems,
    ...differences(RESULT_FILE, { answered: run.answered, peeked: result.peeked }, expected, "its cases"),
  ];
}

/** Holds each file that is there to its hash, and to what this release would write if the edition is its own. */
export async function checkFiles(
  dir: string,
  result: Result,
  details?: CaseDetail[],
): Promise<{ names: string[]; problems: string[] }> {
  const expected = result.tables_edition === TABLES_EDITION ? savedFiles(result, details) : new Map<string, string>();
  const names = [...new Set([...Object.keys(result.files), ...expected.keys()])].filter((name) =>
    existsSync(join(dir, name)),
  );
  const problems: string[] = [];
  for (const name of names) {
    const found = hashSaved(await readText(join(dir, name)));
    const text = expected.get(name);
    if (found !== result.files[name]) problems.push(`${name}: it was changed after scoring`);
    else if (text !== undefined && found !== hashSaved(text))
      problems.push(`${name}: it is not what ${RESULT_FILE} gives`);
  }
  return { names, problems };
}

/** The copies of the checker's own files, where the result keeps any. */
export async function checkCheckerFiles(dir: string, { checker }: Result): Promise<string[]> {
  const problems: string[] = [];
  for (const { path, sha256: expected } of checker.files) {
    const copy = join(runFiles(dir).checker, path);
    if (path.split(/[\\/]/).includes("..") || !isFile(copy) || sha256(await readFile(copy)) === expected) continue;
    problems.push(`checker/${oneLine(path)}: it is not the file that sat the exam`);
  }
  return problems;
}
