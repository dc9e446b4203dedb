import { explain } from "../io/errors.js";

export interface Findings {
  /** The subject verifies if there are none. */
  problems: string[];
  /** What was at hand to check. */
  checked: string[];
  /** What could not be checked, and what has happened since. */
  warnings: string[];
}

export function merged(parts: readonly Partial<Findings>[]): Findings {
  return {
    problems: parts.flatMap(({ problems = [] }) => problems),
    checked: parts.flatMap(({ checked = [] }) => checked),
    warnings: parts.flatMap(({ warnings = [] }) => warnings),
  };
}

/** A file that cannot be read is one more problem, and the other checks go on. Any other error is a bug. */
export function unreadable(error: unknown): { problems: string[] } {
  const known = explain(error);
  if (!known) throw error;
  return { problems: [known.message] };
}

/** Runs named checks in turn, each on the same `subject`. */
export async function runChecks<Subject>(
  checks: readonly ((subject: Subject) => Partial<Findings> | Promise<Partial<Findings>>)[],
  subject: Subject,
): Promise<Findings> {
  const parts: Partial<Findings>[] = [];
  for (const check of checks) parts.push(await Promise.resolve(subject).then(check).catch(unreadable));
  return merged(parts);
}
