/** The words in a text written with spaces between them. */
export function wordSet(text: string): ReadonlySet<string> {
  return new Set(text.split(/\s+/).filter((word) => word !== ""));
}

/** Both ends of a text that is longer than `limit`, with `gap` between them. */
export function bothEnds(text: string, limit: number, gap = "\n"): string {
  return text.length <= limit ? text : text.slice(0, limit / 2) + gap + text.slice(-limit / 2);
}
