export { meetsBar, neededRight } from "./bar.js";
export { describeCase } from "./case-text.js";
export { detailsOf, hashAnswers, rowOf, rowsOf } from "./details.js";
export { conditionsOf, factsOfRun } from "./facts.js";
export { figuresOf, scoreOf } from "./figures.js";
export { casesForBound, chanceOfPassing } from "./power.js";
export { brierScore, isHit, parseStatement, STATEMENT_FORMS, wordForecast } from "./predictions.js";
export { CASE_COLUMNS, caseCells, savedFiles, SHARE_COLUMNS, shareRows, TABLES_EDITION } from "./saved.js";
export { clusteredDifference, signFlipTest } from "./stats/clustered-pair.js";
export { clusteredInterval } from "./stats/clustered.js";
export { exactUpperBound, wilson, wilsonOfShare, type Interval } from "./stats/intervals.js";
export { holm, mcnemar, pairedDifference, type PairedCounts } from "./stats/paired.js";
export {
  LEAST_CLUSTERS,
  sampleToHalve,
  stratifiedShare,
  type Estimate,
  type Known,
  type Unit,
} from "./stats/stratified.js";
export {
  breakdownsOf,
  correctedTable,
  detectionTable,
  errataTable,
  furtherTables,
  GROUP_NAMES,
  groupTable,
  predictionTable,
} from "./tables.js";
export { isRight, isWholeExam, missPlace, perGroup, RIGHT_VERDICT, withErrata, type CorrectedRow } from "./tally.js";
export {
  answeredWords,
  attemptWords,
  bareModel,
  barWords,
  boundWords,
  cautionsOf,
  checkerCautions,
  correctedWords,
  costWords,
  duration,
  examCautions,
  GROUP_WORDS,
  isolationWords,
  labellingWords,
  marginWords,
  MISS_WORDS,
  missWords,
  ORIGIN_WORDS,
  outOf,
  progressWords,
  rescueWords,
  rightWords,
  shownWords,
  verdictWords,
} from "./wording.js";
