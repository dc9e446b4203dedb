import { unsettledBy } from "../kind.js";

/** The runner found no test, or skipped them all. */
export const noTestRan = unsettledBy(
  "no_test_ran",
  "empty",
  "The run was swapped for a real one in which no test ran.",
);
