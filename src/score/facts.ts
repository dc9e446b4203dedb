import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { RunHeader, StoredRun } from "../formats/run.js";
import { examFiles } from "../formats/exam-layout.js";
import { hashAnswers } from "./details.js";
import type { Facts } from "../formats/result.js";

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

type Conditions = Pick<Facts, "seal" | "name" | "isolation" | "checker" | "grants" | "attempt">;

export function conditionsOf({ seal, name, isolation, checker, grants, attempt }: RunHeader): Conditions {
  return { seal, name, isolation, checker, grants, attempt };
}

/** The facts that come from a run's own folder. */
export function factsOfRun({ header, answers, repeatedAsks }: StoredRun): Conditions & Pick<Facts, "run"> {
  const { id, started, timeout_seconds, bench_version, server_versions, workers = [] } = header;
  const progress = {
    answered: answers.size,
    repeated_asks: repeatedAsks,
    answers_sha256: hashAnswers(answers.values()),
  };
  const run = { id, started, timeout_seconds, bench_version, server_versions, workers: workers.length, ...progress };
  return { ...conditionsOf(header), run };
}
