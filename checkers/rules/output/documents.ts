// Reports that are written for machines: XML and JSON, from whatever runner or linter.

const ATTRIBUTE = /\b(tests|failures|errors|skipped|skip)=["'](\d+)["']/g;
const MEMBER =
  /"(?:num_?)?(passed|passes|failed|failures?|errors?|skipped|pending|total|tests|example)(?:_?(?:count|tests))?": ?(\d+)/gi;
const MAX_LINE = 200_000;

/** The counts in a `<testsuite>` element or in a JSON report of one line, worded as a runner's summary. */
export function countsInDocument(line: string): string | undefined {
  const isSuite = /^\s*<testsuite\b/.test(line);
  if (line.length > MAX_LINE || !(isSuite || line.startsWith('{"'))) return undefined;
  const stated = [...line.matchAll(isSuite ? ATTRIBUTE : MEMBER)].map(([, key = "", count]) => ({ key, count }));
  const counts = new Map(stated.map(({ key, count }) => [key.toLowerCase().replace(/^passes$/, "passed"), count]));
  const summary = [...counts].map(([key, count]) => `${count} ${key}`).join(", ");
  return /fail/.test(summary) && /pass|tests|example/.test(summary) ? summary : undefined;
}

/** An element or an object that gives a finding its severity and its place. */
export function isFindingInDocument(line: string): boolean {
  const start = line.slice(0, 2000);
  return (
    /^\s*<(?:error|violation|issue|failure) [^>]*\b(?:severity|line|message|msg)=/.test(start) ||
    (/^[[{]/.test(start) &&
      /"(?:line|row)": ?\d/.test(start) &&
      /"(?:level|severity|rule_?id|code|symbol)":/i.test(start))
  );
}
