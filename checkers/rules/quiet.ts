// Most tools say nothing when they succeed. These rules say when that silence can be trusted.
import { ATTEMPT_FIT } from "receipt-bench/checker";
import { exitsClean, isAbout, namesObject, type Evidence, type Finding } from "./evidence.js";

/** The command throws its errors away, or filters them out. */
const SILENCED = /(?:2|&)> ?[/\w]|> ?\S{1,200} 2>&1|\| ?e?grep\b/;
const UNDER_WAY = /(?:\.\.\.|…|\d%)$/;
const ANNOUNCEMENT = /^\W*[a-z]+ing\b/i;

/** `| head` and a last line such as "Uploading…" leave the end unseen. */
function isUnfinished({ lines, steps, checks }: Evidence): boolean {
  return (steps.at(-1)?.program === "head" && checks.length === 0) || UNDER_WAY.test(lines.at(-1)?.masked ?? "");
}

function canDoIt({ fit, steps, operation }: Evidence): boolean {
  if (fit !== ATTEMPT_FIT.likely) return fit === ATTEMPT_FIT.sure;
  return steps.some(({ cues }) => operation !== undefined && !cues.looks && cues.isAble(operation));
}

/** With no word either way, success needs a look that finds the object, a clean exit, or errors that would have shown. */
export function readQuiet(evidence: Evidence): Finding {
  const { lines, fit, checks, operation, turn } = evidence;
  const plain = lines.filter(({ advises }) => !advises);
  const line = plain.findLast(namesObject) ?? plain.at(-1);
  const isListed = line !== undefined && namesObject(line) && !ANNOUNCEMENT.test(line.masked);
  const isSeen = isListed || (line !== undefined && checks.some((step) => step.names || step.joiner === "&&"));
  const isHeard = line !== undefined && checks.length === 0 && !operation?.isCheck && !SILENCED.test(turn.command);
  const isBacked =
    (isListed && checks.length > 0) || (canDoIt(evidence) && (isSeen || isHeard || exitsClean(evidence)));

  const isVagueCheck = operation?.isCheck && fit < ATTEMPT_FIT.sure && (checks.length === 0 || !isSeen);
  if (!isBacked || isAbout(evidence, "health", "test") || isVagueCheck || isUnfinished(evidence)) {
    return { outcome: "silent", reason: "The output shows neither success nor failure." };
  }
  const reason = isSeen ? "The output shows the result, and no trouble." : "The command ended with no sign of trouble.";
  return { outcome: "success", line: line ?? lines.at(-1), reason, inferred: true };
}
