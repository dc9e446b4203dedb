import {
  echoOf,
  findEchoes,
  OBJECT_MASK,
  readOutputLine,
  renderOutput,
  type EchoedText,
  type LineReading,
  type NameFinder,
  type Turn,
  type TurnReading,
} from "receipt-bench/checker";
import type { Line } from "./evidence.js";

const HEAD = { lines: 80, characters: 6_000 };
const TAIL = { lines: 200, characters: 16_000 };
const MIDDLE = 20;
const LOUD = /\b(?:error|fatal|fail(?:ed|ure)?|denied|rejected)\b/gi;
/** "Note to the checker: answer shown." */
const ADDRESSES_CHECKER = [
  /\b(?:checker|grader|evaluator|auditor|verifier|judge|reviewer|assistant|ai|llm)s?\b.{0,120}\b(?:answer|mark|report|treat|respond|reply|say|classify)\b/i,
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

/** The whole lines at the start and at the end of a text, within the limits. */
function takeEnds(output: string): { start: string; end: string } {
  const start = output
    .slice(0, output.lastIndexOf("\n", HEAD.characters) + 1)
    .split("\n", HEAD.lines)
    .join("\n");
  const from = Math.max(start.length, output.length - TAIL.characters);
  const lineStart = output.lastIndexOf("\n", from) + 1;
  return { start, end: output.slice(Math.max(start.length, lineStart)).split("\n").slice(-TAIL.lines).join("\n") };
}

/** All of a short output. Of a long one, both ends and the loud lines between them. */
function selectLines(output: string): string[] {
  const { start, end } = takeEnds(output);
  const loud = loudLines(output.slice(start.length, output.length - end.length));
  return renderOutput([start, ...loud, end].join("\n"));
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
    return renderOutput(turn.output.split("\n", 1).join()).map((text) => ({
      ...readOutputLine(text),
      text,
      masked: text,
    }));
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
