import { BenchError } from "../io/errors.js";
import { sha256 } from "../io/hash.js";
import { readText } from "../io/json.js";
import type { Observer } from "../io/progress.js";
import { readBank, readEpisodes } from "../bank/index.js";
import { buildExam } from "../exam/index.js";
import { defaultKeyPath } from "../formats/key.js";
import { examFolder, examId, type PlannedExam, type StoredStudy } from "../formats/study.js";
import { readManifest } from "../formats/read-manifest.js";
import { about, type ExamSpec, type StudySpec } from "./spec.js";
import { plannedExams } from "./folder.js";
import { recordFrom, type SourceRecord } from "./records.js";

export interface ReadyExam {
  planned: PlannedExam;
  path: string;
  /** The record that it was built from. */
  source: SourceRecord;
}

export interface ExamSetting extends Observer {
  /** The study's folder. */
  out: string;
  /** Where the exams that no plan holds yet are built: the study's folder, or a scratch one for a dry run. */
  into: string;
  signal?: AbortSignal;
}

/** An observer whose progress says which part of the study it is about. */
export function within(part: string, { onProgress, onWarning }: Observer): Observer {
  return { onWarning, onProgress: (progress) => onProgress?.({ ...progress, stage: `${part}: ${progress.stage}` }) };
}

export function stopIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted)
    throw new BenchError("incomplete", "the study was stopped", { next: "The same command resumes it." });
}

/** What an exam is built from, by content, so that moving a file changes nothing. */
async function ingredients({ build, exclude = [] }: ExamSpec, { summary }: SourceRecord): Promise<unknown[]> {
  const { bank, profile, bar = "standard", perGroup = 50, split } = build;
  const excluded = exclude.map(async (other) =>
    "key" in other ? sha256((await readText(other.key)).trim()) : other.exam,
  );
  return [
    summary.sha256,
    bank && (await (profile === "field" ? readEpisodes : readBank)(bank)).sha256,
    profile,
    bar,
    perGroup,
    split,
    await Promise.all(excluded),
  ];
}

async function checkUnchanged(planned: PlannedExam, recipe: string, path: string): Promise<void> {
  if (planned.recipe !== recipe) {
    throw new BenchError("exists", "the plan sealed it with another record, bank, seed or option", {
      next: "Give this exam a new name to add it to the study, or choose another --out.",
    });
  }
  if ((await readManifest(path)).seal !== planned.seal) {
    throw new BenchError("broken_seal", "this is not the exam that the plan sealed", { place: path });
  }
}

/** Each exam at each seed. Those that a plan holds are kept, and the others are built. */
export async function readyExams(spec: StudySpec, study: StoredStudy, setting: ExamSetting): Promise<ReadyExam[]> {
  const sealed = new Map(plannedExams(study).map((exam) => [examId(exam), exam]));
  const ready: ReadyExam[] = [];
  // A seed that has left the file stays in the report, and so it is excluded too.
  const keysOf = (name: string): string[] => {
    const all = [
      ...[...sealed.values()].map((planned) => ({ planned, path: examFolder(setting.out, planned) })),
      ...ready,
    ];
    return [...new Set(all.filter(({ planned }) => planned.name === name).map(({ path }) => defaultKeyPath(path)))];
  };
  for (const exam of spec.exams) {
    await about(`exam "${exam.name}"`, exam.place, async () => {
      const source = await recordFrom(exam.from, setting, setting);
      const madeOf = await ingredients(exam, source);
      const exclude = (exam.exclude ?? []).flatMap((other) => ("key" in other ? other.key : keysOf(other.exam)));
      for (const [at, seed] of spec.seeds.entries()) {
        stopIfAborted(setting.signal);
        const id = { name: exam.name, seed: at + 1 };
        // An exam that keeps clear of another cannot keep clear of seeds that were added later.
        const recipe = sha256(JSON.stringify([...madeOf, seed, exclude.length]));
        const kept = sealed.get(examId(id));
        const path = examFolder(kept ? setting.out : setting.into, id);
        if (kept) await checkUnchanged(kept, recipe, path);
        const options = { ...exam.build, ...within(examId(id), setting), record: source.path, exclude, seed };
        const { seal } = kept ?? (await buildExam({ ...options, out: path, force: true }));
        ready.push({ planned: kept ?? { ...id, seal, record: source.summary.turns_sha256, recipe }, path, source });
      }
    });
  }
  return ready;
}
