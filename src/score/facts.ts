import type { Facts } from "../formats/result.js";
import type { RunHeader, StoredRun } from "../formats/run.js";
import { hashAnswers } from "./details.js";

type Conditions = Pick<Facts, "seal" | "name" | "isolation" | "checker" | "grants" | "attempt" | "scoring" | "origin">;

export function conditionsOf(header: RunHeader): Conditions {
  const { seal, name, isolation, checker, grants, attempt, scoring, origin } = header;
  return { seal, name, isolation, checker, grants, attempt, scoring, origin };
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
