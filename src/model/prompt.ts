/** Puts untrusted text between two lines of backticks that are longer than any run of them inside it. */
export function fenceText(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}\n${text}\n${fence}`;
}

/**
 * A guess that needs no tokeniser, and leans high for logs: a token for every four letters of a word, and one for
 * every digit, mark, line break or character of another script.
 */
export function estimateTokens(text: string): number {
  return text.match(/[A-Za-z]{1,4}| {2,8}|[^ ]/g)?.length ?? 0;
}
