export type { StudyChecker, ExamSpec, RecordOrigin, StudySpec } from "./spec.js";
export { estimateStudy, type CheckerEstimate, type StudyEstimate } from "./dry-run.js";
export { readStudyFile } from "./file.js";
export { openStudyFolder, type OpenStudy, type StudyResult } from "./open.js";
export { poolResults, type Pooled, type PooledPair, type PooledRow, type PooledShare } from "./pool.js";
export { writeStudyReport, type StudyReport, type StudyReportOptions } from "./report.js";
export { studyVerifier } from "./verify.js";
export { runStudy, type FinishedStudy, type StudyOptions } from "./study.js";
