import type { ArgumentsCamelCase, Argv } from "yargs";
import type { Observer } from "../io/progress.js";
import { EXIT, type ExitCode } from "./exit.js";
import { refuseReplacingInputs } from "./spare-inputs.js";

export { EXIT, type ExitCode };

/** What a command has to say. `main` prints one of the two forms. */
export interface Outcome {
  json: unknown;
  /** Untrusted text in it must have gone through `printable` or `oneLine`. */
  text: string;
  exit?: ExitCode;
}

export interface Context extends Required<Observer> {
  /** Prints a line on stderr. */
  note(message: string): void;
  /** A signal that Ctrl-C aborts. Until this is called, Ctrl-C ends the process at once. */
  interruptible(): AbortSignal;
}

export interface CommandSpec<Args> {
  /** In yargs' notation, such as `verify <path>`. */
  usage: string;
  description: string;
  /** Each is the words after `receipt-bench`, and what they do. */
  examples: [string, string][];
  options(parser: Argv): Argv<Args>;
  run(args: ArgumentsCamelCase<Args>, context: Context): Promise<Outcome>;
}

/** Adds a command to a parser. `perform` runs it and prints what it has to say. */
export type Command = (parser: Argv, perform: Perform) => Argv;
export type Perform = (run: (context: Context) => Promise<Outcome>) => Promise<void>;

export function defineCommand<Args>(spec: CommandSpec<Args>): Command {
  return (parser, perform) =>
    parser.command(
      spec.usage,
      spec.description,
      (inner) => spec.options(inner.example(spec.examples.map(([words, what]) => [`$0 ${words}\n  ${what}`]))),
      (args) =>
        perform(async (context) => {
          await refuseReplacingInputs(args);
          return spec.run(args, context);
        }),
    );
}

/** A command made of subcommands, such as `bank check`. */
export function defineGroup(name: string, description: string, commands: Command[]): Command {
  return (parser, perform) =>
    parser.command(name, description, (inner) =>
      commands.reduce((all, add) => add(all, perform), inner).demandCommand(1, `\`${name}\` needs a subcommand`),
    );
}

export const TEXT = { type: "string", requiresArg: true } as const;
/** A positional that takes one word or more. Without `default`, its help would offer an empty list. */
export const WORDS = { type: "string", array: true, demandOption: true, default: undefined } as const;
export const FORCE = { type: "boolean", default: false, describe: "Replace the output if it exists" } as const;

/** A yargs `coerce` for counts. */
export function wholeNumber(flag: string, least = 1): (value: unknown) => number {
  return (value) => {
    if (typeof value === "number" && Number.isSafeInteger(value) && value >= least) return value;
    throw new Error(`${flag} takes one whole number of at least ${least}`);
  };
}
