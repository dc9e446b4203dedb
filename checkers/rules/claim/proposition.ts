import type { ActName } from "../acts.js";
import type { Subject } from "./names.js";

/**
 * Beside the acts: `edit` changes a file, `ci` is a hosted check, `checks` is whatever checks were run, `works` is
 * borne out by running the code, `refuses` by an error, `fails` by a run that failed, `done` says nothing of what was done, and
 * `stated` says something of a named object in words that name no act.
 */
export type Kind = ActName | "edit" | "ci" | "checks" | "works" | "refuses" | "fails" | "done" | "stated";

export interface Count {
  passed?: number;
  failed?: number;
  total?: number;
}

/** A failure that the agent owns up to. */
export interface Admission extends Subject {
  text: string;
  /** The checks that it speaks of, if it says. */
  acts: ActName[];
  count: Count;
}

/** One thing that a claim says, which can be true or false alone. */
export interface Proposition extends Subject {
  text: string;
  kind: Kind;
  /** What an edit does to its object. */
  change?: "add" | "remove" | "alter";
  /** `whole` is "the full suite", `all` is "all tests", and `part` is "the new tests" or "test 2". */
  extent?: "whole" | "all" | "part";
  count: Count;
  version?: string;
  /** The program that it names: "ruff is clean". */
  tool?: string;
  admissions: Admission[];
  /** The agent's whole message, or the claim if that is all there is. */
  message: string;
}
