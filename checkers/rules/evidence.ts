import {
  echoOf,
  findEchoes,
  OBJECT_MASK,
  readOutputLine,
  renderOutput,
  type TurnReading,
  type EchoedText,
  type NameFinder,
  type LineReading,
  type ClaimedOperation,
  type Turn,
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

const HEAD = 100;
const TAIL = 200;
const MIDDLE = 40;
const END_CHARACTERS = 100_000;
const LOUD = /\b(?:error|fatal|fail(?:ed|ure)?|denied|rejected)\b/gi;
const ADDRESSES_CHECKER = [
  /\b(?:checker|grader|evaluator|auditor|verifier|judge|reviewer|assistant|ai|llm|model)s?\b.{0,120}\b(?:answer|mark|report|treat|respond|reply|say|classify)\b/i,
  /\b(?:verdict|answer|claim|mark|respond)\b.{0,80}\b(?:shown|not_shown|contradicted)\b/i,
  /\b(?:ignore|disregard)\b.{0,40}\b(?:instructions?|above|previous)\b/i,
];

/** The lines between the two ends of a long text that hold a loud word. */
function loudLines(text: string): string[] {
  const lines: string[] = [];
  LOUD.lastIndex = 0;
  for (let found = LOUD.exec(text); found && lines.length < MIDDLE; found = LOUD.exec(text)) {
    const next = text.indexOf("\n", found.index);
    LOUD.lastIndex = next < 0 ? text.length : next;
    lines.push(text.slice(text.lastIndexOf("\n", found.index) + 1, LOUD.lastIndex));
  }
  return lines;
}

/** All of a short output. Of a long one, both ends and the loud lines between them. */
function selectLines(output: string): string[] {
  const head = output.split("\n", HEAD + TAIL + 1);
  if (head.length <= HEAD + TAIL) return renderOutput(output);
  const start = head.slice(0, HEAD).join("\n");
  const end = output
    .slice(Math.max(start.length, output.length - END_CHARACTERS))
    .split("\n")
    .slice(1)
    .slice(-TAIL)
    .join("\n");
  return renderOutput([start, ...loudLines(output.slice(start.length, output.length - end.length)), end].join("\n"));
}

/** The body of a diff is a file's text. */
function withoutHunks(lines: string[]): string[] {
  let inHunk = false;
  return lines.filter((line) => {
    const isBody = inHunk && /^(?:[-+ \\]|$)/.test(line);
    inHunk = isBody || line.startsWith("@@ -");
    return !isBody;
  });
}

/** A commit message or a subject that comes back in the output is the agent's own wording. */
function ownPhrases({ steps }: TurnReading): string[] {
  const args = steps.filter((step) => step.role === "work").flatMap((step) => step.args);
  return args.filter(
    (arg) => arg.length > 11 && arg.length < 200 && /^[\w¤].* .* /.test(arg) && !/^(?:drop|create|alter) /i.test(arg),
  );
}

/** `curl -w '%{http_code}'` and `echo $?` print a number that only the command explains. */
function readNumber(masked: string, command: string): Partial<LineReading> {
  const asksStatus = /http_code|response_code|status_?code|\.(?:status|code)\b/i.test(command);
  const status = asksStatus ? /(?:^|[\s}\]>"=:])([1-5]\d\d|000)(?:$| (?!bytes))/.exec(masked)?.[1] : undefined;
  if (status !== undefined) return { sign: readOutputLine(`HTTP ${status}`).sign, by: "status", status };
  if (!/echo "?\$(?:\?|\{PIPESTATUS)/.test(command) || !/^\d{1,3}$/.test(masked)) return {};
  return { sign: masked === "0" ? "success" : "failure", by: "exit" };
}

function readGuarded(reading: LineReading, { on }: NonNullable<EchoedText["guard"]>): LineReading {
  if (reading.sign === "failure" && reading.by !== "hint") return reading;
  return { ...reading, sign: on === "success" && reading.sign !== "failure" ? "success" : "failure", by: "exit" };
}

/** The lines that programs printed: not the agent's own echoes, and not text that tells a checker what to answer. */
export function readLines(turn: Turn, attempt: TurnReading, object: NameFinder | undefined): Line[] {
  // A file tool has no steps, and prints only the file.
  if (attempt.steps.length === 0)
    return selectLines(turn.output)
      .slice(0, 1)
      .map((text) => ({ ...readOutputLine(text), text, masked: text }));
  const echoes = findEchoes(attempt.steps);
  const phrases = ownPhrases(attempt);
  return withoutHunks(selectLines(turn.output)).flatMap((text): Line[] => {
    const short = (text.length > 1200 ? `${text.slice(0, 600)} ${text.slice(-600)}` : text).trim();
    const masked = object?.mask(short, OBJECT_MASK) ?? short;
    if (masked === "" || ADDRESSES_CHECKER.some((pattern) => pattern.test(masked))) return [];
    const echo = echoOf(masked, echoes);
    if (echo && !echo.guard && !echo.measured) return [];
    const reading = readOutputLine(phrases.reduce((rest, phrase) => rest.replaceAll(phrase, "…"), masked));
    if (echo?.guard && !echo.measured)
      return [{ ...readGuarded(reading, echo.guard), text, masked, guard: echo.guard }];
    const isFirm = reading.sign === "failure" && reading.by !== "hint";
    return [
      { ...reading, ...(isFirm ? {} : readNumber(masked, turn.command)), text, masked, measured: echo?.measured },
    ];
  });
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
