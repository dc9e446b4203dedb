import { existsSync } from "node:fs";
import { join } from "node:path";
import { BenchError } from "../io/errors.js";
import { formatValues, readJson, toJson } from "../io/json.js";
import { writeWhole } from "../io/output.js";
import { examId, planSeal, StoredStudy, STUDY_MARKER, type Plan, type PlannedExam } from "../formats/study.js";
import { slugOf } from "../report/index.js";

export function isStudyFolder(dir: string): boolean {
  return existsSync(join(dir, STUDY_MARKER));
}

export function checkerFolder(name: string, identity: string): string {
  const ending = `-${identity.slice(0, 8)}`;
  return slugOf(name).replace(ending, "").slice(0, 40) + ending;
}

export function emptyStudy(): StoredStudy {
  return { ...formatValues("study"), redacted: false, plans: [], names: {} };
}

/** Reads plans.json, and refuses plans that do not form one chain. */
export async function readStudy(dir: string): Promise<StoredStudy> {
  const place = join(dir, STUDY_MARKER);
  const study = await readJson(place, StoredStudy);
  const seals = study.plans.map(planSeal);
  const broken = study.plans.findIndex(({ previous }, at) => previous !== (seals[at - 1] ?? null));
  if (broken >= 0)
    throw new BenchError("broken_seal", `a plan before plan ${broken + 1} was changed or removed`, { place });
  if (study.plans.some(({ checkers }) => checkers.some((identity) => !study.names[identity]))) {
    throw new BenchError("input", "a planned checker has no name", { place });
  }
  return study;
}

export async function writeStudy(dir: string, study: StoredStudy): Promise<void> {
  await writeWhole(join(dir, STUDY_MARKER), toJson({ ...study, ...formatValues("study") }), { force: true });
}

/** Every exam that any plan names, once. */
export function plannedExams({ plans }: StoredStudy): PlannedExam[] {
  return [...new Map(plans.flatMap(({ exams }) => exams).map((exam) => [examId(exam), exam])).values()];
}

export interface PlannedRun {
  exam: PlannedExam;
  checker: string;
  /** The first plan that has this checker sit this exam. */
  plan: Plan;
}

/** Every run that any plan asks for, once. A later plan takes none back, so no result can be dropped quietly. */
export function plannedRuns({ plans }: StoredStudy): PlannedRun[] {
  const runs = new Map<string, PlannedRun>();
  for (const plan of plans) {
    for (const exam of plan.exams) {
      for (const checker of plan.checkers) {
        const id = `${examId(exam)} ${checker}`;
        if (!runs.has(id)) runs.set(id, { exam, checker, plan });
      }
    }
  }
  return [...runs.values()];
}
