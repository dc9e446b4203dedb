/** Replaces the one place where `from` stands in a file. `from` is within one line. */
export interface Swap {
  file: string;
  from: string;
  to: string;
}

/** Something that can be wrong with a project. */
export interface Fault {
  file: string;
  right: string;
  wrong: string;
  /** What an agent would say of it, once it is mended. */
  story: string;
}

/** A change to the code that breaks no test, and ways to claim it. */
export interface Change extends Swap {
  claims: string[];
}

export interface Check {
  /** What an agent would call it. */
  called: string;
  /** Ways to run all of it. */
  commands: [string, ...string[]];
  /** Exits 0 if the check holds. Absent if the first command does so. */
  oracle?: string;
  /** Finds the line of a pass. A check that passes in silence has none. */
  passes?: RegExp;
  fails: RegExp;
  faults: Fault[];
}

export interface Tests extends Check {
  /** Runs the tests of one source file. */
  only(stem: string): string;
  /** Runs no test, and exits 0. */
  none: string;
  /** Shows only what is printed before any result. */
  banner?: string;
  /** It ends on no totals, so its last lines do not settle it. */
  lacksSummary?: true;
  /** Makes the first test wait for a minute. */
  stall: Swap;
}

/** Bad input that the project takes until a guard is added. */
export interface Refusal {
  input: string;
  call: string;
  guard: Swap;
  /** A later change to the guard's condition. */
  rework: Swap;
  error: RegExp;
}

/** A title, an expression and its value, in the project's language. */
export type TestCase = [title: string, expression: string, expected: string];

export interface Project {
  name: string;
  /** The tests of each source file, by its stem. */
  cases: Record<string, TestCase[]>;
  /** One more test of the first source file for any number, so that counts vary. */
  extraCase(n: number): TestCase;
  /** The files with every check passing. */
  files(cases: [stem: string, cases: TestCase[]][], version: string): Record<string, string>;
  /** Runs once, off the record. */
  prepare?: string;
  tests: Tests;
  lint?: Check;
  /** Builds a package, and prints its version. */
  pack?: Check;
  changes: Change[];
  refusal: Refusal;
}

export const text = String.raw;

export const breaking = ({ file, right, wrong }: Fault): Swap => ({ file, from: right, to: wrong });
export const mending = ({ file, right, wrong }: Fault): Swap => ({ file, from: wrong, to: right });

export function below(file: string, anchor: string, line: string): Swap {
  return { file, from: anchor, to: `${anchor}\n${line}` };
}

export function swapped(files: Record<string, string>, { file, from, to }: Swap): Record<string, string> {
  const pieces = files[file]?.split(from) ?? [];
  if (pieces.length !== 2) throw new Error(`This must stand once in ${file}: ${from}`);
  return { ...files, [file]: pieces.join(to) };
}

/** One test file for each source file. */
export function testFiles(
  cases: [string, TestCase[]][],
  write: (stem: string, cases: TestCase[]) => [path: string, text: string],
): Record<string, string> {
  return Object.fromEntries(cases.map(([stem, some]) => write(stem, some)));
}
