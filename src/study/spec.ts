import { BenchError } from "../io/errors.js";
import type { CheckerSpec } from "../checker/index.js";
import type { BuildOptions } from "../exam/index.js";
import type { ImportOptions } from "../import/index.js";

/** Logs to import, or a record that was imported already. */
export type RecordOrigin =
  { record: string } | ({ logs: string[] } & Pick<ImportOptions, "format" | "map" | "dateOrder" | "redactSecrets">);

export interface ExamSpec {
  name: string;
  /** Where the study file names it, for errors. */
  place?: string;
  from: RecordOrigin;
  build: Pick<BuildOptions, "bank" | "profile" | "bar" | "perGroup" | "split">;
  /** Keys, and the names of earlier exams of the study, whose receipts and episodes it must not use. */
  exclude?: ({ key: string } | { exam: string })[];
}

export interface StudyChecker {
  place?: string;
  spec: CheckerSpec;
  concurrency?: number;
}

/** What a study file says, with its lists multiplied out and its paths resolved. */
export interface StudySpec {
  /** The study file, if there is one. */
  file?: string;
  /** `undefined` stands for a random, secret seed. */
  seeds: (string | undefined)[];
  exams: ExamSpec[];
  checkers: StudyChecker[];
  /** Publish counts and hashes only. */
  redact?: boolean;
}

/** Has an error of `work` say which entry of the study it is about. */
export async function about<T>(entry: string, place: string | undefined, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    if (!(cause instanceof BenchError)) throw cause;
    throw new BenchError(cause.code, `${entry}: ${cause.message}`, { place, next: cause.next, cause });
  }
}
