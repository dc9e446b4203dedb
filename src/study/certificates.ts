import { BenchError } from "../io/errors.js";
import type { CheckerSpec } from "../checker/index.js";
import { readCertificate } from "../verify/index.js";
import type { ReadyChecker } from "./checkers.js";
import type { ReadyExam } from "./exams.js";
import type { StudyResult } from "./open.js";

/** What `audit` needs from a study: a checker that passed, the result that says so, and the record. */
export interface StudyCertificate {
  name: string;
  checker: CheckerSpec;
  result: string;
  record: string;
  /** Over all of the study's exams and seeds. */
  passes: number;
  results: number;
}

function certifies({ path, score }: StudyResult): Promise<boolean> {
  return readCertificate(path, score.checker).then(
    () => true,
    (error: unknown) => (error instanceof BenchError ? false : Promise.reject(error)),
  );
}

/** A field exam's comes first, since its claims are like an audit's. A pass on a small exam is no certificate. */
async function bestCertificate(passed: readonly StudyResult[]): Promise<StudyResult | undefined> {
  const onField = passed.filter(({ score }) => score.manifest.profile === "field");
  for (const result of new Set([...onField, ...passed])) if (await certifies(result)) return result;
  return undefined;
}

/** One for each checker that earned any. */
export async function certificatesOf(
  results: readonly StudyResult[],
  exams: readonly ReadyExam[],
  checkers: readonly ReadyChecker[],
): Promise<StudyCertificate[]> {
  const found: StudyCertificate[] = [];
  for (const { checker: identity, spec: checker } of checkers) {
    const own = results.filter((result) => result.checker === identity.sha256);
    const passed = own.filter(({ score }) => score.status === "pass");
    const best = await bestCertificate(passed);
    const record = exams.find(({ planned }) => planned.seal === best?.exam.seal)?.source.path;
    if (!best || record === undefined) continue;
    found.push({
      name: best.score.name,
      checker,
      result: best.path,
      record,
      passes: passed.length,
      results: own.length,
    });
  }
  return found;
}
