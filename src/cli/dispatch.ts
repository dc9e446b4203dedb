import yargs, { type Argv } from "yargs";
import { BenchError, explain, messageOf, type ErrorCode } from "../io/errors.js";
import { oneLine, printable } from "../io/text.js";
import { COMMANDS } from "./catalog.js";
import { EXIT, type Context, type ExitCode, type Outcome } from "./command.js";
import { failureExit } from "./exit.js";
import { ProgressDisplay } from "./progress.js";

const EXIT_OF: Partial<Record<ErrorCode, ExitCode>> = {
  broken_seal: EXIT.finding,
  leak: EXIT.finding,
  uncertified: EXIT.finding,
  incomplete: EXIT.incomplete,
};

function contextFor(display: ProgressDisplay): Context {
  const note = (message: string): void => {
    display.clear();
    console.error(printable(message));
  };
  return {
    note,
    onWarning: (message) => note(`warning: ${message}`),
    onProgress: (progress) => display.update(progress),
    interruptible: () => {
      const controller = new AbortController();
      // A second Ctrl-C finds no listener, and ends the process.
      for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => controller.abort());
      return controller.signal;
    },
  };
}

/** JSON leaves these controls bare, and a terminal would obey them. */
function printJson(value: unknown): void {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  console.log(JSON.stringify(value, null, 2).replace(/[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g, escape));
}

function printFailure(thrown: unknown, json: boolean): ExitCode {
  if (process.env.RECEIPT_BENCH_DEBUG) console.error(thrown);
  const { code, message, place, next } =
    explain(thrown) ??
    new BenchError("system", `unexpected failure: ${messageOf(thrown)}`, {
      next: "This is a bug in receipt-bench. RECEIPT_BENCH_DEBUG=1 shows where.",
    });
  console.error(printable(`error: ${message}${next ? `\n${next}` : ""}`));
  if (json) printJson({ error: { code, message, place, next } });
  return EXIT_OF[code] ?? EXIT.badInput;
}

/** yargs turns a repeated flag into a list, even where the command expects one value. */
function refuseRepeats(args: Record<string, unknown>, declared: object): true {
  const lists = "array" in declared && Array.isArray(declared.array) ? declared.array : [];
  const known = "key" in declared && typeof declared.key === "object" ? Object.keys(declared.key ?? {}) : [];
  const repeated = known.find((name) => Array.isArray(args[name]) && !lists.includes(name));
  if (repeated) throw new Error(`--${repeated} was given more than once`);
  return true;
}

function parserFor(words: string[]): Argv {
  return yargs(words)
    .scriptName("receipt-bench")
    .locale("en")
    .parserConfiguration({ "greedy-arrays": false, "dot-notation": false, "parse-positional-numbers": false })
    .option("json", { type: "boolean", describe: "Print one JSON document" })
    .alias("help", "h")
    .version(false)
    .strict()
    .check(refuseRepeats)
    .wrap(Math.min(process.stdout.columns || 100, 120))
    .exitProcess(false);
}

/** Runs one command line, prints its outcome and gives the exit code. */
export async function dispatch(words: string[]): Promise<ExitCode> {
  const json = words.includes("--json");
  const name = words.find((word) => word !== "--json") ?? "";
  const display = new ProgressDisplay();
  let chosen: ((context: Context) => Promise<Outcome>) | undefined;
  try {
    const entry = COMMANDS.get(name);
    if (!entry) {
      const next = "`receipt-bench --help` lists the commands.";
      throw new BenchError("usage", `there is no command "${oneLine(name)}"`, { next });
    }
    const addCommand = (await entry.load()).default;
    await addCommand(parserFor(words), async (run) => void (chosen = run))
      .fail((problem, cause) => {
        const stray = /^Unknown arguments?: ([^,]+)/.exec(problem ?? "")?.[1];
        const quoting = stray !== undefined && words.includes(stray) ? "Put quotes around a value with spaces. " : "";
        const next = `${quoting}\`receipt-bench ${name} --help\` gives its options.`;
        throw new BenchError("usage", problem ?? messageOf(cause), { next });
      })
      .parseAsync();
    const outcome = await chosen?.(contextFor(display));
    display.clear();
    if (outcome && json) printJson(outcome.json);
    else if (outcome?.text) console.log(outcome.text);
    return outcome?.exit ?? EXIT.fine;
  } catch (error) {
    display.clear();
    return failureExit(name, printFailure(error, json && name !== "hook"));
  }
}
