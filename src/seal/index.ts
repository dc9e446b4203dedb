export { readLedger, type LedgerEntry, type Prediction } from "./ledger.js";
export { Bar, BARS, Group, GROUPS, Manifest, Profile } from "./manifest.js";
export { openExam, type OpenExam } from "./open.js";
export * from "./timestamp/index.js";
export { verifyExam, type ExamVerification, type VerifyExamOptions } from "./verify.js";
