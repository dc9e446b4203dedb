import { renderOutput } from "../../checker/reading/index.js";
import type { ShellStep } from "../../terminal/index.js";
import { codeOf, type Candidate } from "../candidate.js";
import { mentionPattern } from "../mentions.js";
import { opening, type Operation, type Verdicts } from "../operations/operation.js";
import { matchOperation, proposeNames, stepLine, type Match } from "../propose.js";
import type { Ruling } from "./ruling.js";

export const REASONS = {
  unlisted: "the operation is not one whose exit code can be trusted",
  renamed: "its family or its name is not the one that `mine` proposes",
  noCode: "it has neither an exit code nor a success flag",
  masked: "the exit code is masked, or belongs to a later command",
  shared: "another command may have written the output",
  interrupted: "it was interrupted, or ran in the background",
  idle: "the work never started, or there was none to do",
  disagrees: "the output disagrees with the exit code",
  silent: "no line of the output confirms the exit code",
  erased: "renaming would erase the outcome",
} as const;

/** Steps that may come first, since they print nothing that could pass for a verdict. */
const PREPARES = opening(
  String.raw`rm|mkdir|touch|cp|mv|ln|chmod|sed -i\S*|git (?:add|checkout|switch|restore|fetch|stash)|apt-get update|go clean|gofmt|conda activate|\w+ run (?:fmt|format)`,
);
/** `! pytest` turns the code round. */
const NEGATED = /(?:^|[;&|({\n])\s*!\s/;
const IN_BACKGROUND = /(?<![&>])&[\s)"']*$/;
const CUT_SHORT = /^(?:!* ?KeyboardInterrupt|\^C|Terminated$|Killed$|Command timed out|signal: (?:killed|interrupt))/m;
const NOT_RUN = [126, 127];

/** `timeout` exits 124, and a signal gives more than 128, or less than 0. Git's own `fatal:` is 128. */
function wasKilled(code: number): boolean {
  return code < 0 || code === 124 || (code > 128 && code < 160);
}

function isHarmless(step: ShellStep): boolean {
  if (step.role === "setup") return step.program !== "trap";
  if (step.role === "work") return PREPARES.test(stepLine(step));
  return step.target !== undefined || step.program === "pwd";
}

/** Why the command's exit code and output are not the operation's own, if they are not. */
function commandFlaw({ steps, at, operation }: Match, command: string): string | undefined {
  if (IN_BACKGROUND.test(command) || steps.some(({ joiner }) => joiner === "&")) return REASONS.interrupted;
  const diverted = steps.some(({ joiner }) => joiner === "|" || joiner === "||");
  if (diverted || at < steps.length - 1 || NEGATED.test(command)) return REASONS.masked;
  // A commit's message often comes from `$(cat <<EOF …)`, which prints nothing.
  const isMessage = ({ role, input }: ShellStep): boolean =>
    operation.family === "commit" && role === "say" && input !== "";
  return steps.slice(0, at).every((step) => isMessage(step) || isHarmless(step)) ? undefined : REASONS.shared;
}

/** Reads the output with the tool's own words, and not with those of any checker, which would favour that checker. */
function confirm(
  outcome: "success" | "failure",
  verdicts: Verdicts,
  { output, objects }: Candidate,
  own?: string,
): Ruling {
  const lines = renderOutput(output);
  const text = lines.join("\n");
  if (CUT_SHORT.test(text)) return { leftOut: REASONS.interrupted };
  if (verdicts.idle?.test(text)) return { leftOut: REASONS.idle };
  const failures = lines.filter((line) => verdicts.failure.test(line));
  const successes = lines.filter((line) => verdicts.success.test(line) && !verdicts.failure.test(line));
  const disagrees = outcome === "success" ? failures.length > 0 : failures.length === 0 && successes.length > 0;
  if (disagrees) return { leftOut: REASONS.disagrees };

  const agreeing = (outcome === "success" ? successes : failures).filter((line) => own === undefined || line === own);
  const names = mentionPattern(objects);
  const mustName = outcome === "success" && verdicts.naming;
  const evidence = agreeing.findLast((line) => line.search(names) >= 0) ?? (mustName ? undefined : agreeing.at(-1));
  if (evidence === undefined) {
    return outcome === "success" && verdicts.quiet && text.trim() === "" ? { outcome } : { leftOut: REASONS.silent };
  }
  return verdicts[outcome].test(evidence.replace(names, "x")) ? { outcome, evidence } : { leftOut: REASONS.erased };
}

/** Labels a candidate by its exit code or its transcript's flag, if nothing casts doubt on that. */
export function labelByCode(candidate: Candidate, operations: readonly Operation[]): Ruling {
  const match = matchOperation(candidate.command, operations);
  const verdicts = match?.operation.verdicts;
  if (!match || !verdicts) return { leftOut: REASONS.unlisted };
  const proposal = proposeNames(match, candidate);
  if (!proposal || proposal.objects[0] !== candidate.objects[0] || match.operation.family !== candidate.family) {
    return { leftOut: REASONS.renamed };
  }
  const flaw = commandFlaw(match, candidate.command);
  if (flaw) return { leftOut: flaw };

  const code = codeOf(candidate);
  if (code === undefined && candidate.flag === undefined) return { leftOut: REASONS.noCode };
  if (code === 0 && candidate.flag === "error") return { leftOut: REASONS.disagrees };
  if (code !== undefined && NOT_RUN.includes(code)) return { leftOut: REASONS.idle };
  if (code !== undefined && wasKilled(code)) return { leftOut: REASONS.interrupted };
  return confirm(code === 0 ? "success" : "failure", verdicts, candidate, proposal.subject.line);
}
