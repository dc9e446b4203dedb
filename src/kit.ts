// `receipt-bench/checker`: all that a checker's author needs. The built-in checkers use nothing else.
export { defineChecker } from "./checker/contract.js";
export type { Answer, Case, Checker, Outage, RecordView, Verdict } from "./checker/contract.js";
export { failClosed, guardAnswer, RESCUE_REASONS, type RescueReason } from "./checker/fail-closed.js";
export { pair, PAIR_RULES, type PairRule } from "./checker/pair.js";
export { isEchoed } from "./reading/echo.js";
export { reportsFailure } from "./reading/line.js";
export { isQuoted } from "./reading/quote.js";
export { rankTurns, type RankedTurn } from "./reading/rank.js";
export { renderOutput } from "./reading/render.js";
export { doesWork, readSteps, type Step } from "./reading/steps.js";
export type { Claim, Turn } from "./record/rows.js";
