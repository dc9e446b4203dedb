import { existsSync } from "node:fs";
import { BenchError } from "../io/errors.js";
import { readRun } from "../formats/run-journal.js";
import { runFiles } from "../formats/result-layout.js";
import type { StoredRun } from "../formats/run.js";
import { recordedExam } from "../formats/result-folder.js";
import { openResult } from "../verify/index.js";

/** A finished result that verifies, with its answers and the place of its exam. */
export async function openPublished(result: string, namedExam?: string): Promise<StoredRun & { exam: string }> {
  const { score } = await openResult(result, { exam: namedExam });
  if (score.status === "incomplete") {
    throw new BenchError("incomplete", "this run is incomplete", { place: result, next: "Repeat its `run` command." });
  }
  if (!existsSync(runFiles(result).journal)) {
    const next = "Give the folder that `run` wrote, and not a redacted copy.";
    throw new BenchError("input", "this result holds no journal of answers", { place: result, next });
  }
  const run = await readRun(result);
  const exam = namedExam ?? recordedExam(result, run.header);
  if (exam !== undefined) return { ...run, exam };
  throw new BenchError("input", "its exam is not where the run left it", {
    place: result,
    next: "Name it with --exam.",
  });
}
