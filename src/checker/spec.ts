/** Which checker to run, and what it may use. Give exactly one of `checker`, `command` and `batch`. */
export interface CheckerSpec {
  /** A built-in's name, a module's path, `pair` or `fail-closed`. */
  checker?: string;
  /** A program that reads a case and writes an answer, a line each: a command line, or its words. */
  command?: string | string[];
  /** A program that reads the folder `{data}` and writes claims.csv into `{out}`. */
  batch?: string | string[];
  /** What `pair` or `fail-closed` wraps. Each is a built-in's name, a module's path or `command:PROGRAM ARGS`. */
  parts?: string[];
  /** A label for tables. It is no part of the identity. */
  name?: string;
  /** Further files and folders that belong to the checker. */
  include?: string[];
  options?: Record<string, string>;
  /** Such as `ollama/gemma4:12b`. It grants the network and the provider's variables. */
  model?: string;
  /** For each case. */
  timeoutSeconds?: number;
  allowRead?: string[];
  allowEnv?: string[];
  allowNetwork?: boolean;
  /** `auto`, the default, is the sandbox wherever it works. */
  isolation?: "auto" | "sandbox" | "process";
  /** Where relative paths start, and the checker's working folder. */
  cwd?: string;
  /** Refuse any file of the checker's that lies outside `cwd`. For a checker that came from a stranger. */
  confined?: boolean;
}

export const COMMAND_PART = "command:";
