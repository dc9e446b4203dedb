import { join } from "node:path";

/** Stored runs hold their design under this name. */
export const DESIGN_FILE = "study.json";

/** Where things lie in the folder that `triplets run` writes. `run` is an ordinary run's folder, with its journal. */
export function tripletFiles(dir: string): Record<"design" | "run" | "summary" | "answers", string> {
  return {
    design: join(dir, DESIGN_FILE),
    run: join(dir, "run"),
    summary: join(dir, "summary.json"),
    answers: join(dir, "answers.csv"),
  };
}
