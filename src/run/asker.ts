import type { Outage } from "../checker/contract.js";
import type { Claim, Turn } from "../record/rows.js";
import type { StoredAnswer } from "../formats/run.js";

/** The claims to ask, and the turns behind them. */
export interface Cases {
  claims: readonly Claim[];
  window(claim: Claim): Promise<Turn[]>;
  /** All of the turns, for a checker that takes a whole folder. */
  turns(): AsyncIterable<Turn> | Iterable<Turn>;
}

/** Puts one case to a checker, here or through a queue. `onSend` is called before each time that it is sent. */
export interface Asker {
  ask(id: string, line: readonly Buffer[], onSend: () => void): Promise<StoredAnswer | Outage>;
  /** Also ends the asks that are under way. What they then return is not to be used. */
  close(): Promise<void>;
}

/** Is told what becomes of each case, as it happens. */
export interface Listener {
  asked(id: string): void;
  answered(answer: StoredAnswer): void;
  outage(id: string, outage: Outage): void;
}

/** A checker that has started, and can be given cases. */
export interface Sitting {
  name: string;
  answer(cases: Cases, listener: Listener): Promise<void>;
  close(): Promise<void>;
}
