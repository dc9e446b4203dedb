export { askCases, type AskCasesOptions } from "./ask.js";
export { askFew, type AskFewOptions, type LooseCase, type Replies } from "./ask-few.js";
export { listCheckers, type BuiltInChecker } from "../checker/builtins.js";
export { dryRun, type DryRun } from "./dry-run.js";
export { exportExam, type ExportLayout, type ExportOptions, type ExportSummary } from "./export.js";
export { readRun } from "../formats/run-journal.js";
export { prepareChecker, type PreparedChecker } from "./prepare.js";
export { serveQueue, type WorkerOptions, type WorkerSummary } from "./queue/worker.js";
export { restoreChecker } from "../checker/restore.js";
export { runExam, type RunExamOptions } from "./run.js";
export { smokeTest, type SmokeTest } from "./smoke.js";
export type { CheckerSpec } from "../checker/spec.js";
export type {
  Attempt as RunAttempt,
  Grants,
  Identity,
  Isolation,
  RunHeader,
  StoredAnswer,
  StoredRun,
} from "../formats/run.js";
