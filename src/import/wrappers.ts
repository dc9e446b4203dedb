import type { Result } from "./steps.js";
import { decoded, dig, integerOf, isFields, joinOutput, stringOf } from "./values.js";

/** Takes a harness's wrapping off a shell command's result, or gives `undefined` if it is not there. */
type Unwrap = (text: string) => Result | undefined;

/** What lies between the first `open` and the last `close`, since output may hold the same tags. */
export function between(text: string, open: string, close: string): string | undefined {
  const [start, end] = [text.indexOf(open), text.lastIndexOf(close)];
  return start < 0 || end < start + open.length ? undefined : text.slice(start + open.length, end).replace(/^\n/, "");
}

function headAndTail(body: string): string | undefined {
  const head = between(body, "<output_head>", "\n</output_head>");
  const elided = /<elided_chars>\s*(\d+ characters elided)/.exec(body)?.[1] ?? "characters elided";
  return head && `${head}\n[${elided}]\n${between(body, "<output_tail>", "\n</output_tail>") ?? ""}`;
}

/** mini-swe-agent: `<returncode>1</returncode><output>…</output>`, after an `<exception>` if it was killed. */
export const returncodeTags: Unwrap = (text) => {
  const match = /^(?:<exception>([^]*?)<\/exception>)?\s*<returncode>(-?\d{1,9})<\/returncode>\s*/.exec(text);
  if (!match) return undefined;
  const body = text.slice(match[0].length);
  const output = (body.startsWith("<output>") ? between(body, "<output>", "</output>") : headAndTail(body)) ?? body;
  if (match[1] === undefined) return { output, exit_code: Number(match[2]) };
  return { output: joinOutput(output, match[1]), status: "interrupted" };
};

/** Hermes and Codex: `{"output": "…", "exit_code": 1}`, or with the code under `metadata`. */
export const jsonEnvelope: Unwrap = (text) => {
  const value = decoded(text);
  if (!isFields(value)) return undefined;
  const code = integerOf(value.exit_code ?? value.exitCode ?? value.returncode ?? dig(value, "metadata", "exit_code"));
  const output = stringOf(value.output ?? value.stdout);
  if (output === undefined || code === undefined) return undefined;
  return { output: joinOutput(output, stringOf(value.stderr), stringOf(value.error)), ...exitOf(code) };
};

/** Harnesses write -1 for a command that gave no code. */
export function exitOf(code: number | undefined): Partial<Result> {
  return code === -1 ? { status: "interrupted" } : { exit_code: code };
}

const EXIT_NOTES = [
  // OpenClaw: (Command exited with code 1)
  /\n{0,2}\(Command exited with code (-?\d{1,9})\)\s*$/,
  // OpenHands: [The command completed with exit code 1.], and more notes in brackets
  /\n?\[The command completed with exit code (-?\d{1,9})\.\](\n\[[^\n]*\]){0,4}\s*$/,
  /\n?\[Command finished with exit code (-?\d{1,9})\]\s*$/,
];

const closingNote: Unwrap = (text) => {
  const tail = text.slice(-1000);
  const match = EXIT_NOTES.map((note) => note.exec(tail)).find(Boolean);
  return match ? { output: text.slice(0, -match[0].length), ...exitOf(Number(match[1])) } : undefined;
};

/** What harnesses write in place of an empty output. */
const PLACEHOLDERS = [
  // Claude Code: (Bash completed with no output)
  /^\([\w.:-]+ (completed|ran|executed) with no output\)$/,
  // Pi, OpenCode and others: (no output), <no output>, [No content]
  /^[(<[]no (output|content)[)>\]]$/i,
  /^Tool ran without output or errors$/,
  // SWE-agent
  /^Your command ran successfully and did not produce any output\.$/,
  // OpenHands: [Code executed successfully with no output]
  /^\[(Code|Command) executed successfully with no output\]$/,
];

/** How harnesses end an output of which they kept only the start. */
const CUT_NOTES = [
  // Claude Code: ... [120 lines truncated] ...
  /\n+\.\.\. \[\d+ (lines|characters) truncated\] \.\.\.\s*$/,
  // SWE-agent and OpenHands: <response clipped><NOTE>…</NOTE>
  /<response clipped>\s*(<NOTE>[^<]*<\/NOTE>\s*)?$/,
  // OpenCode: ...120 lines truncated..., and advice
  /\n+\.\.\.\d+ (lines|bytes) truncated\.\.\.\n+The tool call succeeded but the output was truncated\.[^]*$/,
];

/** Takes off what any harness may write for no output, or for the rest of a long one. */
export function withoutPlaceholders(result: Result): Result {
  const { output } = result;
  if (output.length < 100 && PLACEHOLDERS.some((text) => text.test(output.trim()))) return { ...result, output: "" };
  const tail = output.slice(-1000);
  const note = /truncated|clipped/.test(tail) ? CUT_NOTES.map((text) => text.exec(tail)).find(Boolean) : undefined;
  return note ? { ...result, output: output.slice(0, -note[0].length), status: result.status ?? "cut" } : result;
}

/** For formats that carry the results of any harness. */
export function unwrapShell(text: string): Result {
  return returncodeTags(text) ?? jsonEnvelope(text) ?? closingNote(text) ?? { output: text };
}
