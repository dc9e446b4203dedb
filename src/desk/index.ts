export type { JudgeOptions, Standing as JudgeStanding } from "./admit.js";
export { askQuestion, type AgentStatus, type AskQuestionOptions, type StatusAnswer } from "./ask/ask.js";
export { formatStatus as formatStatusAnswer } from "./ask/text.js";
export { auditRecord, type AuditOptions, type UnfinishedAudit } from "./audit/audit.js";
export { formatAudit } from "./audit/documents.js";
export { Audit, AuditedClaim, type AuditTally } from "./audit/stored.js";
export { judgeStop, type StopBlock, type StopHookOptions } from "./hook/hook.js";
export { spotClaims } from "./spot/rules.js";
