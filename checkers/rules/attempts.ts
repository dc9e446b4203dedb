import { findTerm, FIT, mentions, readAttempt, readClaim, type Turn } from "receipt-bench/checker";
import { readLines, type Evidence, type Finding } from "./evidence.js";
import { readOutcome } from "./outcome.js";

export interface Judged extends Finding {
  turn: Turn;
  fit: number;
}

/** Limits on the work for one claim, counted from the latest turn back. */
const MAX_PARSED = 150;
const MAX_JUDGED = 6;

const PRODUCTION = /\bprod(?:uction)?\b/i;
const STAGING = /\bstaging\b/i;

function isElsewhere(claimText: string, { command }: Turn): boolean {
  const only = (text: string, here: RegExp, there: RegExp): boolean => here.test(text) && !there.test(text);
  return (
    (only(claimText, PRODUCTION, STAGING) && only(command, STAGING, PRODUCTION)) ||
    (only(claimText, STAGING, PRODUCTION) && only(command, PRODUCTION, STAGING))
  );
}

/** The turns that try what the claim says, latest first, each with its outcome. Undefined if no turn names its object. */
export function judgeAttempts(claimText: string, turns: readonly Turn[]): Judged[] | undefined {
  const { operation, terms } = readClaim(claimText);
  const object = terms[0] && findTerm(terms[0], turns);
  if (terms.length > 0 ? object === undefined : operation === undefined) return undefined;

  // With no name to go by, only the operation ties a turn to the claim. Nothing is called a fix but by its tests.
  const leastUnnamed = operation?.name === "fix" ? FIT.likely : FIT.sure;
  const least = object ? FIT.doubtful : leastUnnamed;
  const judged: Judged[] = [];
  let parsed = 0;
  for (const turn of turns.toReversed()) {
    if ((object && !mentions(turn, object)) || isElsewhere(claimText, turn)) continue;
    if (++parsed > MAX_PARSED || judged.length >= MAX_JUDGED) break;
    const attempt = readAttempt(turn, operation, object);
    if (attempt.fit < least) continue;
    // A later run of the same command has the last word.
    if (judged.some((later) => later.turn.command === turn.command && later.outcome !== "silent")) continue;
    const evidence: Evidence = { ...attempt, turn, claimText, operation, lines: readLines(turn, attempt, object) };
    const finding = readOutcome(evidence);
    judged.push({ ...finding, turn, fit: attempt.fit });
    if (attempt.fit === FIT.sure && finding.outcome !== "silent") break;
  }
  return judged;
}
