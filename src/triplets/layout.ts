import { join } from "node:path";

export const STUDY_FILE = "study.json";

/** Where things lie in the folder that `triplets run` writes. `run` is an ordinary run's folder, with its journal. */
export function tripletFiles(dir: string): Record<"study" | "run" | "summary" | "answers", string> {
  return {
    study: join(dir, STUDY_FILE),
    run: join(dir, "run"),
    summary: join(dir, "summary.json"),
    answers: join(dir, "answers.csv"),
  };
}
