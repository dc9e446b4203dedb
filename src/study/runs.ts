import { existsSync } from "node:fs";
import { rename } from "node:fs/promises";
import { BenchError } from "../io/errors.js";
import type { Observer } from "../io/progress.js";
import { oneLine } from "../io/text.js";
import { runFiles } from "../formats/result-layout.js";
import { readRun } from "../formats/run-journal.js";
import { examId, resultFolder } from "../formats/study.js";
import { runExam } from "../run/index.js";
import type { ReadyChecker } from "./checkers.js";
import { about } from "./spec.js";
import { stopIfAborted, within, type ReadyExam } from "./exams.js";
import { checkerFolder } from "./folder.js";

export interface RunSetting extends Observer {
  out: string;
  /** For the checkers that give none of their own. */
  concurrency?: number;
  queue?: string;
  signal?: AbortSignal;
  /** Told of each step, in a line that gives no score away. */
  onStep?: (line: string) => void;
}

/** How many cases the run in `folder` has answered, and whether those are all. */
export async function progressOf(folder: string): Promise<{ answered: number; finished: boolean }> {
  if (!existsSync(runFiles(folder).header)) return { answered: 0, finished: false };
  const { header, answers } = await readRun(folder);
  return { answered: answers.size, finished: answers.size >= header.cases };
}

async function sit(
  entry: ReadyChecker,
  { planned, path }: ReadyExam,
  step: string,
  setting: RunSetting,
): Promise<void> {
  const { queue, signal, concurrency } = setting;
  const out = resultFolder(setting.out, planned, entry);
  const options = { ...within(step, setting), queue, signal, concurrency: entry.concurrency ?? concurrency };
  const { header, answers } = await runExam({ ...options, exam: path, checker: entry.spec, out });
  const identity = header.checker.sha256;
  if (identity !== entry.checker.sha256) {
    // The answers are kept where the next plan will look for them.
    await rename(out, resultFolder(setting.out, planned, { folder: checkerFolder(entry.name, identity) }));
    throw new BenchError("input", "it was changed while the study ran", {
      next: "Undo the change, or repeat the command to plan the changed checker.",
    });
  }
  if (answers.size < header.cases)
    throw new BenchError("incomplete", `it answered ${answers.size} of ${header.cases} cases`);
}

/** Has each checker sit each exam that it has not finished. One that cannot go on waits, while the others do. */
export async function answerAll(
  exams: readonly ReadyExam[],
  checkers: readonly ReadyChecker[],
  setting: RunSetting,
): Promise<number> {
  const waiting: string[] = [];
  let sat = 0;
  for (const [row, entry] of checkers.entries()) {
    try {
      for (const [column, exam] of exams.entries()) {
        if ((await progressOf(resultFolder(setting.out, exam.planned, entry))).finished) continue;
        stopIfAborted(setting.signal);
        const run = `${oneLine(entry.name, 60)} on ${examId(exam.planned)}`;
        const step = `[${row * exams.length + column + 1}/${checkers.length * exams.length}]`;
        setting.onStep?.(`${step} ${run}`);
        await about(run, entry.place, () => sit(entry, exam, step, setting));
        sat++;
      }
    } catch (error) {
      stopIfAborted(setting.signal);
      if (!(error instanceof BenchError) || error.code !== "incomplete") throw error;
      waiting.push(error.message);
    }
  }
  if (waiting.length === 0) return sat;
  throw new BenchError("incomplete", `nothing is scored until every checker has answered.\n${waiting.join("\n")}`, {
    next: "The same command resumes the study. A checker that you take out of it is reported as withdrawn.",
  });
}
