import { join } from "node:path";
import { z } from "zod";
import { canonicalJson, sha256 } from "../io/hash.js";
import { formatFields, Sha256 } from "../io/json.js";

export const STUDY_MARKER = "plans.json";
export const STUDY_BUNDLE = "study.tar.gz";

/** A name that is safe as a folder's on every system. */
export const FolderName = z
  .string()
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_.-]{0,59}$/u,
    "expected up to 60 letters, digits, dots, dashes and underscores",
  );

// A plan is hashed as it is stored, so its schemas keep every field and add none.

export const PlannedExam = z.looseObject({
  name: FolderName,
  /** Which of the study's seeds, counted from 1. The seed itself is in the key. */
  seed: z.int().positive(),
  seal: Sha256,
  /** The hash of the source record's turns. */
  record: Sha256,
  /** The hash of what it was built from, to notice a change to the study file. */
  recipe: Sha256,
});
export type PlannedExam = z.infer<typeof PlannedExam>;

/** Each of these checkers is to sit each of these exams. It holds no path and no text of a record. */
export const Plan = z.looseObject({
  /** The seal of the plan before it. */
  previous: Sha256.nullable(),
  time: z.iso.datetime(),
  bench_version: z.string().regex(/^[\w.+-]{1,40}$/),
  /** Whether any score of the study had been handed out by then. */
  scores_seen: z.boolean(),
  exams: z.array(PlannedExam).min(1),
  /** Their identities. */
  checkers: z.array(Sha256).min(1),
});
export type Plan = z.infer<typeof Plan>;

/** `given` if the study's author chose the name, which a redacted study then keeps. */
export const CheckerName = z.object({ name: z.string(), given: z.boolean(), folder: FolderName });
export type CheckerName = z.infer<typeof CheckerName>;

/** `plans.json`, in a study's folder and in its bundle. */
export const StoredStudy = z.object({
  ...formatFields("study"),
  redacted: z.boolean(),
  /** Oldest first. A change to the study adds a plan, and never rewrites one. */
  plans: z.array(Plan),
  /** By identity. */
  names: z.record(Sha256, CheckerName),
});
export type StoredStudy = z.infer<typeof StoredStudy>;

export function planSeal(plan: Plan): string {
  return sha256(canonicalJson(plan));
}

type ExamName = Pick<PlannedExam, "name" | "seed">;

export function examId({ name, seed }: ExamName): string {
  return `${name}-${seed}`;
}

export function examFolder(study: string, exam: ExamName): string {
  return join(study, "exams", examId(exam));
}

export function resultFolder(study: string, exam: ExamName, { folder }: Pick<CheckerName, "folder">): string {
  return join(study, "results", examId(exam), folder);
}

/** Where a study keeps the turns that its exams were built from. */
export function recordFolder(study: string, turnsSha256: string): string {
  return join(study, "records", turnsSha256.slice(0, 12));
}
