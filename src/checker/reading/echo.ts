import { stripEscapes } from "../../terminal/render.js";
import { readShellSteps, type ShellStep } from "../../terminal/steps.js";

/** Text that a command line prints by itself. */
export interface EchoedText {
  /** The fixed parts of the line, between its variables. */
  parts: string[];
  /** The step whose exit status decides whether it is printed: `step && echo` or `step || echo`. */
  guard?: { step: ShellStep; on: "success" | "failure" };
  /** Whether it prints a value that a program gave, as `echo "exit $?"` does. */
  measured: boolean;
}

const VARIABLE = /\$\{[^}]{0,80}\}|\$[\w?]+|%-?\d{0,3}[sd]/;
const MEASUREMENT = /\$(?:\?|_|\{?(?:pipestatus|rc|code|status|ret|exit))/i;
const WRITTEN_COLOUR = /\\(?:033|e|x1b)\[[\d;]{0,20}m/gi;
/** A one-line program that only prints, such as `python -c 'print("done")'`. */
const PRINT_ONLY = /^\s*(?:print|puts|console\.log)\s?\(?(["'])([^"'\n]*)\1\)?;?\s*$/;

function squeeze(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

function textsOf(step: ShellStep): string[] {
  if (step.role !== "say") return step.args.flatMap((arg) => PRINT_ONLY.exec(arg)?.[2] ?? []);
  const args = step.args.filter((arg) => !/^-[neE]{1,3}$/.test(arg));
  if (step.program !== "printf") return [args.join(" "), step.input];
  const [format = "", ...values] = args;
  return [format.replace(/%s/g, (place) => values.shift() ?? place), ...values];
}

function guardOf(steps: ShellStep[], at: number): EchoedText["guard"] {
  const joiner = steps[at]?.joiner;
  if (joiner !== "&&" && joiner !== "||") return undefined;
  let before = at - 1;
  while (steps[before]?.role === "say" && steps[before]?.joiner === "&&") before--;
  const step = steps[before];
  if (step === undefined) return undefined;
  if (joiner === "||") return { step, on: "failure" };
  const tests = step.role === "work" || step.program.endsWith("grep");
  return tests && step.joiner !== "||" ? { step, on: "success" } : undefined;
}

/** Every line that the steps would print by themselves. */
export function findEchoes(steps: ShellStep[]): EchoedText[] {
  return steps.flatMap((step, at) =>
    textsOf(step)
      .flatMap((text) => stripEscapes(text.replace(WRITTEN_COLOUR, "")).split(/\n|\\n/))
      .map((text) => ({
        parts: squeeze(text).split(VARIABLE),
        guard: guardOf(steps, at),
        measured: MEASUREMENT.test(text),
      }))
      .filter(({ parts }) => parts.join("").trim() !== ""),
  );
}

function fits(text: string, [first = "", ...rest]: string[]): boolean {
  if (rest.length === 0) return text === first;
  let at = text.startsWith(first) ? first.length : -1;
  for (const part of rest) if (at >= 0) at = text.indexOf(part, at);
  return at >= 0 && text.endsWith(rest.at(-1) ?? "");
}

/** The echo that printed this line, if one did. */
export function echoOf(line: string, echoes: EchoedText[]): EchoedText | undefined {
  if (echoes.length === 0) return undefined;
  const text = squeeze(stripEscapes(line));
  return echoes.find(({ parts }) => fits(text, parts));
}

/**
 * Whether the agent merely printed this line itself. `make && echo built` and `echo "exit $?"` do not count:
 * those lines depend on what a program did.
 */
export function isEchoed(line: string, turn: { command: string }): boolean {
  const steps = readShellSteps(turn.command);
  if (steps.every(({ role }) => role === "say" || role === "setup")) return true;
  const echo = echoOf(line, findEchoes(steps));
  return echo !== undefined && echo.guard === undefined && !echo.measured;
}
