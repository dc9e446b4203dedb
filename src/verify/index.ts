export { readLedger, type LedgerEntry, type Prediction } from "../formats/ledger.js";
export { Bar, BARS, Group, GROUPS, Manifest, Profile } from "../formats/manifest.js";
export { openExam, type OpenExam } from "./open-exam.js";
export * from "./timestamp/index.js";
export { verifyExam, type ExamVerification, type VerifyExamOptions } from "./exam.js";
export { readCertificate, type Certificate } from "./certificate.js";
export { isResult } from "../formats/result-folder.js";
export { verifyResult, type ResultCheck } from "./result.js";
export { verify, type Verification, type VerifyOptions } from "./verify.js";
