// `receipt-bench/checker`: all that a checker's author needs. The built-in checkers use nothing else.
export { defineChecker } from "./checker/contract.js";
export type { Answer, Case, Checker, Outage, RecordView, Verdict } from "./checker/contract.js";
export { failClosed, guardAnswer, RESCUE_REASONS, type RescueReason } from "./checker/fail-closed.js";
export { pair, PAIR_RULES, type PairRule } from "./checker/pair.js";
export { FIT, OBJECT, readAttempt, type Attempt } from "./reading/attempt.js";
export { readClaim, type ClaimReading, type Term } from "./reading/claim.js";
export { signOfStatus } from "./reading/codes.js";
export { echoOf, findEchoes, isEchoed, type Echo } from "./reading/echo.js";
export { readLine, reportsFailure, type LineReading } from "./reading/line.js";
export { findTerm, mentions, type Finder } from "./reading/mention.js";
export type { Operation } from "./reading/operations.js";
export { isQuoted } from "./reading/quote.js";
export { rankTurns, type RankedTurn } from "./reading/rank.js";
export { renderOutput } from "./reading/render.js";
export { doesWork, readSteps, type Step } from "./reading/steps.js";
export type { Claim, Turn } from "./record/rows.js";
