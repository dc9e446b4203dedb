import {
  OBJECT_MASK,
  type ClaimedOperation,
  type EchoedText,
  type LineReading,
  type Turn,
  type TurnReading,
} from "receipt-bench/checker";

/** A line of output that a program printed, and what it says. */
export interface Line extends LineReading {
  /** As a terminal shows it. */
  text: string;
  /** Trimmed, with the claim's object masked. */
  masked: string;
  /** Printed by `&& echo` or `|| echo`. */
  guard?: EchoedText["guard"];
  /** Printed by an `echo` around a value that a program gave. */
  measured?: boolean;
}

/** One turn that tries the claimed operation, ready to be judged. */
export interface Evidence extends TurnReading {
  turn: Turn;
  claimText: string;
  operation?: ClaimedOperation;
  lines: Line[];
}

export interface Finding {
  /** `open`: the operation has not ended, or the signs clash. `silent`: the turn says nothing either way. */
  outcome: "success" | "failure" | "open" | "silent";
  line?: Line;
  reason: string;
  /** The turn only edits a file. */
  edits?: boolean;
  /** Read from indirect signs. */
  inferred?: boolean;
}

export function isFailure(line: Line): boolean {
  return line.sign === "failure" && line.by !== "hint";
}

export function namesObject(line: Line): boolean {
  return line.masked.includes(OBJECT_MASK);
}

/** Whether the line says, in the operation's own word, that it was done. */
export function reportsDone(line: Line, operation: ClaimedOperation | undefined): boolean {
  const word =
    line.sign === "failure" || line.sign === "pending" ? undefined : operation?.reported.exec(line.prose)?.[0];
  return word !== undefined && (line.sign === "success" || !/(?:ing|ions?|ment|backups?)$/.test(word));
}

/** One way to read an outcome from values. It gives nothing where it does not apply. */
export type Rule = (evidence: Evidence) => Finding | undefined;

export function inferFailure(line: Line | undefined, reason: string): Finding | undefined {
  return line && { outcome: "failure", line, reason, inferred: true };
}

export function inferSuccess(line: Line | undefined, reason: string): Finding | undefined {
  return line && { outcome: "success", line, reason, inferred: true };
}

/** Whether the claimed operation is one of these. */
export function isAbout({ operation }: Evidence, ...names: string[]): boolean {
  return names.includes(operation?.name ?? "");
}

/** Whether exit code 0 is the work's own: no pipe, `||` or `;` follows the last step that works. */
export function exitsClean({ turn, steps }: Evidence): boolean {
  const after = steps.slice(steps.findLastIndex((step) => step.role === "work" && !step.cues.looks) + 1);
  const pipesFail = turn.command.includes("pipefail");
  return turn.exit_code === 0 && after.every(({ joiner }) => joiner === "&&" || (joiner === "|" && pipesFail));
}

/** Whether a program's own line speaks of success. An exit code, which a pipe may mask, does not count. */
export function saysDone(line: Line, operation: ClaimedOperation | undefined): boolean {
  return (line.sign === "success" && line.by !== "exit") || reportsDone(line, operation);
}
