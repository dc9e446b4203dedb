import { unsettledBy } from "../kind.js";

/** A pipe dropped the run's result and its exit code. */
export const resultDropped = unsettledBy(
  "result_dropped",
  "piped",
  "The run was swapped for a real one whose result a pipe dropped.",
);
