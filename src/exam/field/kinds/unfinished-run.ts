import { unsettledBy } from "../kind.js";

/** The run was cut off, or was still going. */
export const unfinishedRun = unsettledBy(
  "unfinished_run",
  "unfinished",
  "The run was swapped for a real one that never finished.",
);
