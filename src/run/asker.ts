import type { Outage } from "../checker/index.js";
import type { StoredAnswer } from "../formats/run.js";
import type { Observer } from "../io/progress.js";
import type { Claim, Turn } from "../record/index.js";
import type { HostPlan } from "./process/host-plan.js";

export interface StartOptions extends Observer {
  record: HostPlan["record"];
  /** Paths that the checker must not see, whatever it is granted: the exam, its key, the result. */
  hidden?: string[];
  /** How many cases are asked at once, each in a process of its own. */
  concurrency?: number;
  /** A case whose line would be longer is an error, and is never cut. */
  maxCaseBytes?: number;
  /** Is given whatever the checker prints besides its replies. */
  onOutput?: (text: string) => void;
  /** Hand on, with each answer, what the checker printed during that case. */
  keepPrinted?: boolean;
  /** Stop if the first answers are all errors. */
  stopOnErrors?: boolean;
  /** Wait out an outage that names its end, and ask its case again. */
  waitForModel?: boolean;
  signal?: AbortSignal;
}

/** A claim's window, as the JSON of each turn. */
export interface EncodedWindow {
  turns: readonly Buffer[];
  /** Of all those turns together. */
  bytes: number;
}

/** The claims to ask, and the turns behind them. */
export interface Cases {
  claims: readonly Claim[];
  /** It may give `undefined` as soon as the window passes `limit` bytes. */
  encodedWindow(claim: Claim, limit: number): Promise<EncodedWindow | undefined>;
  /** All of the turns, for a checker that takes a whole folder. */
  turns(): AsyncIterable<Turn> | Iterable<Turn>;
}

export interface EncodedCase {
  claim: Claim;
  turns: readonly Buffer[];
}

export type Answered = StoredAnswer & { printed?: string };

/** Puts one case to a checker, here or through a queue. `onSend` is called before each time that it is sent. */
export interface Asker {
  ask(sent: EncodedCase, onSend: () => void): Promise<Answered | Outage>;
  /** Also ends the asks that are under way. What they then return is not to be used. */
  close(): Promise<void>;
}

/** Is told what becomes of each case, as it happens. */
export interface Listener {
  asked(id: string): void;
  answered(answer: Answered): void;
  outage(id: string, outage: Outage): void;
}

/** A checker that has started, and can be given cases. */
export interface RunningChecker {
  name: string;
  answer(cases: Cases, listener: Listener): Promise<void>;
  close(): Promise<void>;
}
