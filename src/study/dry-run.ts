import { sum } from "../io/collections.js";
import { withScratch } from "../io/scratch.js";
import { oneLine } from "../io/text.js";
import { GROUPS } from "../formats/manifest.js";
import { examId, resultFolder } from "../formats/study.js";
import { dryRun } from "../run/index.js";
import { readManifest } from "../formats/read-manifest.js";
import { readyCheckers, type ReadyChecker } from "./checkers.js";
import { about, type StudySpec } from "./spec.js";
import { readyExams, stopIfAborted, type ReadyExam } from "./exams.js";
import { progressOf } from "./runs.js";
import { studySoFar, type StudyOptions } from "./study.js";

/** What one checker has still to do. Without a model, `calls` and `tokens` are null. */
export interface CheckerEstimate {
  checker: string;
  model: string | null;
  runs: number;
  cases: number;
  calls: number | null;
  /** Its own estimate of its prompts. Replies and retries come on top. */
  tokens: number | null;
}

export interface StudyEstimate extends Omit<CheckerEstimate, "checker" | "model"> {
  exams: string[];
  checkers: CheckerEstimate[];
}

type Work = Omit<CheckerEstimate, "checker" | "model">;

function total(parts: readonly Work[]): Work {
  const known = (counts: (number | null)[]): number | null =>
    counts.every((count) => count === null) ? null : sum(counts.map((count) => count ?? 0));
  return {
    runs: sum(parts.map(({ runs }) => runs)),
    cases: sum(parts.map(({ cases }) => cases)),
    calls: known(parts.map(({ calls }) => calls)),
    tokens: known(parts.map(({ tokens }) => tokens)),
  };
}

async function workLeft(entry: ReadyChecker, { planned, path }: ReadyExam, options: StudyOptions): Promise<Work> {
  const { out, force, signal, concurrency } = options;
  const size = (await readManifest(path)).manifest.per_group * GROUPS.length;
  const cases = size - (force ? 0 : (await progressOf(resultFolder(out, planned, entry))).answered);
  const work = { runs: Math.min(cases, 1), cases, calls: null, tokens: null };
  if (cases === 0 || entry.spec.model === undefined) return work;
  stopIfAborted(signal);
  const { calls, tokens } = await about(`${oneLine(entry.name, 60)} on ${examId(planned)}`, entry.place, () =>
    dryRun({ exam: path, checker: entry.spec, signal, concurrency }),
  );
  const left = (count: number | null): number | null => count && Math.round((count * cases) / size);
  return { ...work, calls: left(calls), tokens: left(tokens) };
}

/** Counts what the study has still to ask. It seals no plan, sends no case, and builds new exams only to throw away. */
export async function estimateStudy(spec: StudySpec, options: StudyOptions): Promise<StudyEstimate> {
  const study = await studySoFar(spec, options);
  // A model's digest is part of its checker's identity, which is needed only to find earlier answers.
  const describe = study.plans.length > 0 ? undefined : async (name: string) => ({ name, env: [] });
  const ready = await readyCheckers(spec, study, { ...options, describe });
  return withScratch(async (into) => {
    const exams = await readyExams(spec, study, { ...options, out: options.force ? into : options.out, into });
    const checkers: CheckerEstimate[] = [];
    for (const entry of ready) {
      const parts: Work[] = [];
      for (const exam of exams) parts.push(await workLeft(entry, exam, options));
      checkers.push({ checker: entry.name, model: entry.spec.model ?? null, ...total(parts) });
      options.onProgress?.({ stage: "Estimating", done: checkers.length, total: ready.length, unit: "checkers" });
    }
    return { ...total(checkers), exams: exams.map(({ planned }) => examId(planned)), checkers };
  });
}
