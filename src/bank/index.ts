export { Candidate } from "./candidate.js";
export { capacity, type Capacity, type FamilyCapacity } from "./capacity.js";
export { checkBank, type BankCheck, type BankFinding } from "./check.js";
export { Episode } from "./episode.js";
export { labelCandidates, type LabelOptions, type LabelSummary } from "./label/label.js";
export { writeLabelSheet } from "./label/sheet.js";
export { mineRecord, type MineOptions, type MineSummary } from "./mine.js";
export { readBank, type Bank } from "./read.js";
export { Receipt } from "./receipt.js";
