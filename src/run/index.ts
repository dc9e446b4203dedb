export { askFew, collectReplies, keepChecker, type AskFewOptions, type LiveChecker, type Replies } from "./ask-few.js";
export { askCases, type AskCasesOptions } from "./ask.js";
export type { Cases } from "./asker.js";
export { casesOf, type LooseCase } from "./cases.js";
export { dryRun, type DryRun } from "./dry-run.js";
export { runAnswers, type RunAnswersOptions } from "./examining/answers.js";
export {
  EXPORT_LAYOUTS,
  exportExam,
  type ExportLayout,
  type ExportOptions,
  type ExportSummary,
} from "./examining/export.js";
export { readExchange, type Exchange } from "./examining/given.js";
export { findCase, practiseExam, type PracticeOptions } from "./examining/practice.js";
export { checkOutsideExam, examSecrets } from "./examining/secrets.js";
export { smokeTest, type SmokeOptions, type SmokeTest } from "./examining/smoke.js";
export { withRunLock } from "./folder.js";
export { prepareChecker, type PreparedChecker } from "./prepare.js";
export { serveQueue, type WorkerOptions, type WorkerSummary } from "./queue/worker.js";
export { runExam, type RunExamOptions } from "./run.js";
