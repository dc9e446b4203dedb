export {
  admissionWords,
  admitChecker,
  certifiedWords,
  type Admission,
  type Admitted,
  type JudgeOptions,
} from "./admit.js";
export { endsOfWork, findAgent } from "./agents.js";
export { auditRecord, type AuditOptions, type UnfinishedAudit } from "./audit/audit.js";
export { formatAudit, formatReview } from "./audit/documents.js";
export { isAudit, readAuditCounts, storedReview } from "./audit/open.js";
export { Audit, AUDIT_FILES, AuditedClaim, type AuditTally } from "./audit/stored.js";
export { evidenceFrom, evidenceIn, sourceLink, sourceWords, type Evidence } from "./evidence.js";
export { bundleAudit, type AuditBundle, type AuditBundleOptions } from "./results/bundle.js";
export { compareAudits, formatAuditComparison, type AuditComparison } from "./results/compare.js";
export { writeAuditReport, type AuditReport } from "./results/report.js";
export { showAudit } from "./results/show.js";
export { auditVerifier } from "./results/verify.js";
export { scoreReview, type ReviewOptions } from "./review/review.js";
export { DRAW_DEFAULTS, drawReview, type DrawnReview, type DrawOptions } from "./review/start.js";
export { Review } from "./review/stored.js";
export { spotClaims } from "./spot/rules.js";
