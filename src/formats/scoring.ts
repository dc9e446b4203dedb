import { z } from "zod";

/**
 * The rules by which answers become a score. A run keeps the version under which it began, and one that names none has
 * version 1. docs/results.md says how they differ.
 */
export const Scoring = z.literal(
  [1, 2],
  "this release knows scoring versions 1 and 2; a later one needs a later receipt-bench",
);
export type Scoring = z.infer<typeof Scoring>;

export const LATEST_SCORING = 2;

/** How a run differs from an attempt that the bench watched: its answers were made elsewhere, or it was practice. */
export const Origin = z.enum(["answers", "practice"]);
export type Origin = z.infer<typeof Origin>;
