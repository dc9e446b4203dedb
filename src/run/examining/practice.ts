import { existsSync } from "node:fs";
import { examFiles } from "../../formats/exam-layout.js";
import { runFiles } from "../../formats/result-layout.js";
import { readRun } from "../../formats/run-journal.js";
import type { StoredRun } from "../../formats/run.js";
import { BenchError } from "../../io/errors.js";
import { oneLine } from "../../io/text.js";
import { openExam } from "../../verify/index.js";
import { askCases } from "../ask.js";
import { settleRevealed } from "../attempt.js";
import { prepareFor, type RunExamOptions } from "../run.js";
import { checkOutsideExam, examSecrets } from "./secrets.js";

export interface PracticeOptions extends RunExamOptions {
  /** Only these cases: each an id, or the start of one. */
  cases?: string[];
  /** Only the first so many. */
  limit?: number;
}

/** The one of `cases` that has this id, or whose id starts so. */
export function findCase<T extends { id: string }>(
  cases: readonly T[],
  wanted: string,
  place: string,
  next: string,
): T {
  const starting = cases.filter(({ id }) => id.toLowerCase().startsWith(wanted.trim().toLowerCase()));
  const found = cases.find(({ id }) => id === wanted) ?? (starting.length === 1 ? starting[0] : undefined);
  if (found) return found;
  const problem = starting.length > 0 ? `${starting.length} cases start with` : "no case starts with";
  throw new BenchError("input", `${problem} "${oneLine(wanted)}"`, { place, next });
}

/**
 * Asks some or all cases of an exam whose key is out. It spends no attempt. Earlier practice in `out` is replaced,
 * unless it is this same practice, unfinished.
 */
export async function practiseExam(given: PracticeOptions): Promise<StoredRun> {
  const { exam, checker: spec, key, cases, limit, ...options } = given;
  checkOutsideExam(options.out, exam);
  const { seal, manifest, ledger, claims: all } = await openExam(exam, options);
  if (!(await settleRevealed(exam, seal, ledger))) {
    throw new BenchError("usage", "this exam is sealed, and practice would be a free look at it", {
      place: exam,
      next: "Build another with `build --practice`, or spend this one with `reveal`. `run --smoke` works on any exam.",
    });
  }
  const named = cases?.map((id) => findCase(all, id, exam, "Its claims.jsonl lists every id."));
  const claims = [...new Set(named?.length ? named : all)].slice(0, limit);
  const checker = await prepareFor(spec, options);
  const earlier = existsSync(runFiles(options.out).header) && !options.force ? await readRun(options.out) : undefined;
  const resumes =
    earlier?.header.seal === seal &&
    earlier.header.checker.sha256 === checker.identity.sha256 &&
    earlier.header.cases === claims.length &&
    earlier.answers.size < claims.length &&
    [...earlier.answers.keys()].every((id) => claims.some((claim) => claim.id === id));
  return askCases({
    ...options,
    ...{ checker, claims, seal, exam, origin: "practice" },
    force: options.force || (earlier?.header.origin === "practice" && !resumes),
    record: examFiles(exam).record,
    hidden: examSecrets(exam, key),
    redacted: manifest.record.redacted,
  });
}
