/** The rarer kinds come first, since most outputs that have one also say "error". */
const TROUBLE_WORDS: [word: string, pattern: RegExp][] = [
  ["conflict", /\bconflicts?\b/i], // CONFLICT (content)
  ["denied", /\b(?:denied|refused|rejected|forbidden|unauthorized)\b/i], // Permission denied
  ["timeout", /\btimed out\b/i], // Connection timed out
  ["missing", /\b(?:not found|no such|no module named)\b/i], // command not found
  ["crash", /\b(?:traceback|panic|fatal|exception occurred|segmentation fault)\b/i], // panic: nil map
  ["fail", /(?<!\b0 |expected to )\bfail(?:s|ed|ing|ures?)?\b/i], // 2 failed
  ["error", /(?<!\b0 )\berrors?\b/i], // error: pathspec
];

/** The kind of trouble word in an output. It spreads the draw, and never decides a label. */
export function troubleWord(output: string): string | undefined {
  return TROUBLE_WORDS.find(([, pattern]) => pattern.test(output))?.[0];
}
