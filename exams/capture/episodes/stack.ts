import type { Module, Project, Rule } from "./project.js";

export interface Check {
  /** What an agent would call it: "ruff", "the tests". */
  called: string;
  /** Ways to run all of it. The oracle takes the exit status of the first. */
  commands: string[];
  /** Finds the line of a pass. A check that passes in silence has none. */
  passes?: RegExp;
  fails: RegExp;
  /** A statement that makes a lint or a build fail. */
  fault?: (rule: Rule) => string;
}

export interface TestCheck extends Check {
  passes: RegExp;
  /** Captures how many tests passed. */
  count?: RegExp;
  subset(project: Project): string;
  /** Runs no test. */
  empty: string;
  /** How many lines it prints before any result. */
  preamble?: number;
}

/** A language and its tools. */
export interface Stack {
  name: string;
  files(project: Project): Record<string, string>;
  sourcePath(project: Project, module: Module): string;
  /** A rule's name in the source. */
  spell(name: string): string;
  comment: string;
  /** A statement that waits for a minute. */
  stall: string;
  test: TestCheck;
  lint?: Check;
  build?: Check;
  /** The build prints the project's version. */
  printsVersion?: boolean;
  /** A statement that refuses a negative input, and a command that calls the rule with one. */
  guard?: { statement(rule: Rule): string; call(project: Project, rule: Rule): string };
}

export const lines = (...parts: (string | undefined | false | string[])[]): string =>
  `${parts.flatMap((part) => (part === undefined || part === false ? [] : part)).join("\n")}\n`;

export const camel = (name: string): string => name.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase());
export const pascal = (name: string): string => camel(`_${name}`);

/** One piece of a test file for each case of each rule. */
export function eachCase(
  { rules }: Module,
  write: (name: string, input: number, expected: number) => string,
): string[] {
  return rules.flatMap(({ name, cases }) => cases.map(([input, expected]) => write(name, input, expected)));
}

/** The files that each module has. */
export function perModule(project: Project, files: (module: Module) => Record<string, string>): Record<string, string> {
  return Object.fromEntries(project.modules.flatMap((module) => Object.entries(files(module))));
}
