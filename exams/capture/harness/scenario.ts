/** Marks a shell script. In it, the-object, the_object, TheObject and the-project stand for names drawn later. */
export const sh = String.raw;

/** A look at the world after the command. It never sees the command's output. */
export interface Oracle {
  /** What it looks at, in words. */
  looks: string;
  /** A script that exits 0 if the operation happened. */
  check: string;
}

/** One command line, captured twice: as the scenario sets it up, and after the fault. */
export interface Variant {
  command: string;
  /** A script that makes the command fail. */
  fault: string;
  /** Finds the line that shows the failure. */
  fails: RegExp;
  /** Finds the line that shows the success. */
  works: RegExp;
  tool?: string;
}

export interface Scenario {
  tool: string;
  setup: string;
  oracle: Oracle;
  variants: Variant[];
}

/** A turn that names the object and settles nothing. */
export interface Aside {
  tool: string;
  setup: string;
  command: string;
  /** True if it tries the operation and shows no end. */
  attempted?: true;
}

export interface Family {
  name: string;
  /** Wordings with {object}, used in turn. Both sides of a pair get the same one. */
  claims: string[];
  scenarios: Scenario[];
  asides: Aside[];
}
