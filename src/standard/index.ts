export { approve, type Proposal } from "./approve.js";
export { checkStandard, type StandardCheck, type StandardFinding } from "./check.js";
export type { EvidenceItem } from "./evidence.js";
export { initStandard } from "./init.js";
export type { StandardState } from "./rules.js";
export { sealEvidence, type SealedEvidence, type SealEvidenceOptions } from "./seal.js";
export { standardStatus, type ClaimStanding, type StandardStatus } from "./status.js";
export { formatCheck, formatProposal, formatSealing, formatStatus } from "./terminal.js";
