export { Candidate } from "./candidate.js";
export { capacity, sift, type Capacity, type FamilyCapacity } from "./capacity.js";
export { checkBank, checkEpisodes, type BankCheck, type BankFinding } from "./check.js";
export {
  Episode,
  numberPattern,
  Step,
  WORD,
  wordsIn,
  type EpisodeTurn,
  type Role,
  type Spare,
  type SpareRole,
} from "./episode.js";
export { isShell, mayEdit } from "./episodes/changes.js";
export { MAX_EPISODES, mineEpisodes } from "./episodes/mine.js";
export { isNeeded } from "./episodes/names.js";
export { hasShippedEpisodes, holdsEpisodes, readEpisodes, type EpisodeBank } from "./episodes/read.js";
export { writeEpisodes, type MinedEpisodes } from "./episodes/write.js";
export type { Fill } from "./fill.js";
export { agreementOf, type Agreement } from "./label/agreement.js";
export { labelEpisodes, writeEpisodeSheet, type LabelledEpisodes } from "./label/episodes.js";
export { labelCandidates, type LabelOptions, type LabelSummary } from "./label/label.js";
export { writeLabelSheet } from "./label/sheet.js";
export { claimedName, COLOUR_CODES, mentionPattern } from "./mentions.js";
export { MINE_DEFAULTS, mineRecord, type MineOptions, type MineSummary } from "./mine.js";
export { BANK_CHOICES, PUBLIC_BANKS, readBank, readShippedBank, turnText, type Bank } from "./read.js";
export { Receipt, type Outcome } from "./receipt.js";
export { episodeIsIn, isInPart, parseSplit, receiptIsIn, type Split } from "./split.js";
