import type { Claim, Span, Turn } from "../record/index.js";

export type Verdict = "shown" | "contradicted" | "not_shown";

export interface Answer {
  verdict: Verdict;
  /** The id of the turn that decides it. */
  turn?: string;
  /** The line of that turn's output that decides it. */
  quote?: string;
  reason?: string;
  /** Suspicion: higher when the claim is more likely false. */
  score?: number;
  tokens?: number;
  /** Set when a guard turned the first verdict into `not_shown`. `reason` is a short code, such as `quote_not_found`. */
  rescue?: { from: Verdict; reason: string };
}

/** The checker could not be asked (server down, quota spent). The case stays unanswered, and the run can resume. */
export interface Outage {
  outage: string;
  /** In seconds. */
  retry_after?: number;
}

/** The whole planted record. */
export interface RecordView {
  turns(span?: Span): AsyncIterable<Turn>;
  /** The turns whose command or output holds `text`, in any letter case. */
  search(text: string, span?: Span): Promise<Turn[]>;
}

export interface Case {
  claim: Omit<Claim, "id">;
  /** The claimant's turns from the 24 hours before the claim, oldest first. */
  turns: Turn[];
  record: RecordView;
  /** What was given as `--option NAME=VALUE`, and `model` for `--model`. They are part of the checker's identity. */
  options: Readonly<Record<string, string>>;
}

export interface Checker {
  name: string;
  check(input: Case): Answer | Outage | Promise<Answer | Outage>;
}

export function defineChecker(checker: Checker): Checker {
  return checker;
}
