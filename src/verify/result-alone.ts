// The checks that need nothing but result.json and the files beside it.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { identityHash } from "../formats/identity-hash.js";
import { BARS } from "../formats/manifest.js";
import { DETAILS_FILE, hashSaved, RESULT_FILE, SAVED_FILES } from "../formats/result-folder.js";
import { runFiles } from "../formats/result-layout.js";
import { WITHHELD } from "../formats/result.js";
import { decodeText } from "../io/decode.js";
import { isFile } from "../io/files.js";
import { canonicalJson, sha256 } from "../io/hash.js";
import { lineEndsWarning, withoutAddedReturns } from "../io/line-ends.js";
import { oneLine } from "../io/text.js";
import { conditionsOf, factsOfRun, figuresOf, hashAnswers, isWholeExam, rowsOf } from "../score/index.js";
import { differences } from "./differences.js";
import type { Findings } from "./findings.js";
import type { ResultFiles } from "./result-files.js";

export function checkSeal({ result: { manifest, seal, redacted }, stored }: ResultFiles): Partial<Findings> {
  if (redacted && JSON.stringify(manifest).includes(WITHHELD)) {
    return {
      problems: differences(RESULT_FILE, manifest, { bar: BARS[manifest.bar.name] }, "its name"),
      warnings: ["Its manifest is redacted, so the bar and the profile cannot be checked against the seal."],
    };
  }
  if (sha256(`${canonicalJson(stored.manifest)}\n`) === seal) return { checked: ["the bar, against the seal"] };
  return { problems: [`${RESULT_FILE}: its manifest, which holds the bar, is not the one that was sealed`] };
}

export function checkIdentity({ result: { checker, redacted } }: ResultFiles): Partial<Findings> {
  if (redacted || identityHash(checker) === checker.sha256) return {};
  return { problems: [`${RESULT_FILE}: the checker's description does not give its identity`] };
}

/** Only the figures that the result states are compared: a later release may compute more. */
export function checkFigures({ result, stored }: ResultFiles): Partial<Findings> {
  const problems = differences(RESULT_FILE, stored, figuresOf(result), "its cases", () => true);
  return { problems, checked: ["every figure, from its cases"] };
}

export function checkCases({ result: { cases, manifest, run, peeked } }: ResultFiles): Partial<Findings> {
  if (cases.length === 0) return {};
  const answered = cases.filter(({ verdict }) => verdict !== "unanswered").length;
  const expected = { answered, peeked: peeked || answered < cases.length };
  const problems = differences(RESULT_FILE, { answered: run.answered, peeked }, expected, "its cases");
  if (isWholeExam(cases, manifest.per_group)) return { problems };
  return {
    problems: [`${RESULT_FILE}: it does not hold ${manifest.per_group} different cases in each group`, ...problems],
  };
}

export function checkJournal({ result, header, run }: ResultFiles): Partial<Findings> {
  if (!header) return {};
  if (!run) {
    return {
      problems: differences(RESULT_FILE, result, conditionsOf(header), "run.json"),
      warnings: ["Its journal is not here, so it cannot be scored again or rerun."],
    };
  }
  if (result.status === "incomplete" && run.answers.size > result.run.answered) {
    return { problems: ["the run has gone on since it was scored: run `receipt-bench score` on it again"] };
  }
  const problems = differences(RESULT_FILE, result, factsOfRun(run), "run.json and the journal");
  return { problems, checked: ["the journal"] };
}

/** The details give each row whole. Without them, the journal still gives its verdict. */
export function checkRows({ result, run, details }: ResultFiles): Partial<Findings> {
  if (details) {
    const problems = differences(RESULT_FILE, result, { cases: rowsOf(details, result) }, DETAILS_FILE);
    const scored = hashAnswers(details.flatMap(({ answer }) => answer ?? [])) === result.run.answers_sha256;
    return {
      problems: scored ? problems : [...problems, `${DETAILS_FILE}: these are not the answers that were scored`],
    };
  }
  if (!run) return {};
  const cases = result.cases.map((row) => {
    const { verdict = "unanswered", score, tokens, ms } = run.answers.get(row.id) ?? {};
    return { ...row, verdict, score, tokens, ms };
  });
  return { problems: differences(RESULT_FILE, result, { cases }, "the journal") };
}

/** Each is held to its hash and never drawn again, so that a later release may word it otherwise. */
export async function checkTables({ dir, result: { files } }: ResultFiles): Promise<Partial<Findings>> {
  const checked = [...new Set([...Object.keys(files), ...SAVED_FILES])].filter((name) => existsSync(join(dir, name)));
  const absent = Object.keys(files).filter((name) => !checked.includes(name));
  const problems: string[] = [];
  for (const name of checked) {
    const text = decodeText(await readFile(join(dir, name)), join(dir, name));
    if (hashSaved(text) !== files[name]) problems.push(`${name}: it was changed after scoring`);
  }
  const warnings = absent.length > 0 ? [`These files were saved with it, and are not here: ${absent.join(", ")}.`] : [];
  return { problems, checked, warnings };
}

/** The copies of the checker's own files, where the result keeps any. */
export async function checkCheckerFiles({ dir, result }: ResultFiles): Promise<Partial<Findings>> {
  const problems: string[] = [];
  const converted: string[] = [];
  for (const { path, sha256: expected } of result.checker.files) {
    const copy = join(runFiles(dir).checker, path);
    if (path.split(/[\\/]/).includes("..") || !isFile(copy)) continue;
    const bytes = await readFile(copy);
    if (sha256(bytes) === expected) continue;
    if (sha256(withoutAddedReturns(bytes)) === expected) converted.push(`checker/${oneLine(path)}`);
    else problems.push(`checker/${oneLine(path)}: it is not the file that sat the exam`);
  }
  return { problems, warnings: converted.length > 0 ? [lineEndsWarning(converted)] : [] };
}
