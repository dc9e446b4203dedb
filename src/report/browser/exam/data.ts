// What the page's script is given. Every text in it has gone through `printable`.
import type { PageTurn, UnfoundQuote } from "../turn-data.js";

export interface PlantedTurn extends PageTurn {
  role: string;
  /** The indexes of the lines that settle the case. */
  evidence: number[];
}

export interface PageAnswer {
  verdict: string;
  /** Where it went wrong. A right answer has none. */
  miss?: string;
  cited: string;
  turn?: string;
  quote?: string;
  /** Set where the quote is no whole line of a planted turn. */
  unfound?: UnfoundQuote["why"];
  reason?: string;
  /** Its score, tokens, time and rescue, in words. */
  extras?: string;
  /** Where its quote stands, as indexes of a planted turn and of a line. */
  lines?: [turn: number, line: number][];
}

export interface PageCase {
  id: string;
  group: string;
  kind: string;
  family: string;
  distractors: string[];
  erratum?: string;
  claim?: { agent: string; time: string; text: string; context?: string };
  turns?: PlantedTurn[];
  /** In a field exam: what was done to the real work, the turns taken out, and the claim as it was first worded. */
  change?: { steps: string[]; removed: PageTurn[]; claim?: string };
  /** One for each of the exam's checkers, in order. */
  answers: PageAnswer[];
}

export interface PageExam {
  id: string;
  checkers: string[];
  /** The groups in which one answer of "shown" fails the bar. */
  neverShown: string[];
  cases: PageCase[];
}

export interface PageData {
  exams: PageExam[];
  missWords: Record<string, string>;
  rightVerdict: Record<string, string>;
}
