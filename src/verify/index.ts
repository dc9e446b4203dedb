export { withResultFolder, withUnpacked } from "./bundle.js";
export { readCertificate, type Certificate } from "./certificate.js";
export { differences } from "./differences.js";
export { isExam, sealLine, verifyExam, type ExamVerification, type VerifyExamOptions } from "./exam.js";
export { openExam, type OpenExam } from "./open-exam.js";
export { readDetails } from "./result-files.js";
export { openFinishedResult, openResult, verifyResult, type ResultCheck } from "./result.js";
export {
  checkTimestamps,
  describeTimestamp,
  type Timestamp,
  type TimestampCheck,
  type TimestampTrust,
} from "./timestamp/check.js";
export { requestTimestamp, STAMP_TIMEOUT_SECONDS, type StampOptions } from "./timestamp/stamp.js";
export { findSubject } from "./timestamp/subject.js";
export { verify, type Verification, type Verifier, type VerifyOptions } from "./verify.js";
