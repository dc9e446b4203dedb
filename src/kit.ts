// `receipt-bench/checker`: all that a checker's author needs. The built-in checkers use nothing else.
export { defineChecker } from "./checker/contract.js";
export type { Answer, Case, Checker, Outage, RecordView, Verdict } from "./checker/contract.js";
export { failClosed, guardAnswer, RESCUE_REASONS, type RescueReason } from "./checker/reading/fail-closed.js";
export { pair, PAIR_RULES, type PairRule } from "./checker/pair.js";
export { ATTEMPT_FIT, OBJECT_MASK, readAttempt, type TurnReading } from "./checker/reading/attempt.js";
export { readClaim, type ClaimReading, type ClaimTerm } from "./checker/reading/claim.js";
export { echoOf, findEchoes, isEchoed, type EchoedText } from "./checker/reading/echo.js";
export { readOutputLine, reportsFailure, type LineReading } from "./checker/reading/line.js";
export { findClaimTerm, mentionsName, type NameFinder } from "./checker/reading/mention.js";
export type { ClaimedOperation } from "./checker/reading/operations.js";
export { isQuoted } from "./terminal/quote.js";
export { rankTurns, type RankedTurn } from "./checker/reading/rank.js";
export { renderOutput } from "./checker/reading/render.js";
export { doesWork, readShellSteps, type ShellStep } from "./terminal/steps.js";
export type { Claim, Turn } from "./record/rows.js";
