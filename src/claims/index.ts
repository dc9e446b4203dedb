export type { JudgeOptions, Standing as JudgeStanding } from "./admit.js";
export { auditRecord, type AuditOptions, type UnfinishedAudit } from "./audit/audit.js";
export { formatAudit } from "./audit/documents.js";
export { Audit, AuditedClaim, type AuditTally } from "./audit/stored.js";
export { scoreReview, type ReviewOptions } from "./review/review.js";
export { drawReview, type DrawnReview, type DrawOptions } from "./review/start.js";
export { Review } from "./review/stored.js";
export { spotClaims } from "./spot/rules.js";
