import { join } from "node:path";

export const RUN_MARKER = "run.json";

/** Where a run's own files lie in a result's folder. `checker` holds copies of the checker's files. */
export function runFiles(dir: string): Record<"header" | "journal" | "checker", string> {
  return { header: join(dir, RUN_MARKER), journal: join(dir, "journal.jsonl"), checker: join(dir, "checker") };
}
