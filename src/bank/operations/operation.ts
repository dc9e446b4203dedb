/** One run of a program, without launchers such as `python -m` and `uv run`. */
export interface Call {
  /** The words after those that `command` matched. */
  args: string[];
  /** Where an earlier `cd` went. */
  folder: string | undefined;
  /** The turn's output, as a terminal shows it. */
  lines: string[];
}

/** What an operation was done to, as the turn writes it. */
export interface Subject {
  text: string;
  /** Whether dots divide it into parts, as in `billing.tests.test_refunds`. */
  dotted?: boolean;
  /** The output line that gives its own outcome, where the run covered other things too. */
  line?: string;
}

/** How a tool words its outcome. Only an operation that has these is labelled by its exit code. */
export interface Verdicts {
  /** Tried on each line of the output. */
  success: RegExp;
  failure: RegExp;
  /** Tried on the whole output: the work never started, or there was none to do. */
  idle?: RegExp;
  /** A line of success counts only if it names the object, since such lines are also written of other things. */
  naming?: boolean;
  /** It prints nothing when all is well. */
  quiet?: boolean;
}

/** One way of doing what a family does. */
export interface Operation {
  family: string;
  /** Tried on the program and its arguments. Unless there is a `find`, its group `object` is the subject. */
  command: RegExp;
  /** A command that it matches. */
  example?: string;
  /** The same words whatever the outcome. */
  claim: string;
  find?: (call: Call) => Subject | undefined;
  verdicts?: Verdicts;
}

/** Matches a program and its subcommand as whole words. */
export function opening(pattern: string): RegExp {
  return new RegExp(`^(?:${pattern})(?= |$)`);
}

export function anyOf(patterns: readonly (RegExp | undefined)[], flags = ""): RegExp {
  return new RegExp(patterns.flatMap((pattern) => pattern?.source ?? []).join("|"), flags);
}
