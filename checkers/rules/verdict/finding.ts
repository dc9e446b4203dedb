import type { Verdict } from "receipt-bench/checker";
import type { Event } from "../timeline/timeline.js";

/** The verdict on one proposition. */
export interface Finding {
  verdict: Verdict;
  reason: string;
  /** The event that decides it or, where nothing does, the nearest. */
  event?: Event;
  line?: string;
  /** It rests on general signs, and not on a line that states the outcome. */
  inferred?: boolean;
  /** Only the shape of the turn says that it is about the claim. */
  presumed?: boolean;
}

export function shown(event: Event, line: string | undefined, reason: string, inferred = false): Finding {
  return { verdict: "shown", event, line, reason, inferred };
}

export function contradicted(event: Event, line: string | undefined, reason: string, inferred = false): Finding {
  return { verdict: "contradicted", event, line, reason, inferred };
}

export function notShown(reason: string, event?: Event): Finding {
  return { verdict: "not_shown", event, reason };
}
