/** The words of a text that has white space between them. */
export function words(text: string): ReadonlySet<string> {
  return new Set(text.match(/\S+/g));
}

/** The source of a pattern for any of the phrases. Each is a pattern too, and a comma and white space part them. */
export function either(list: string): string {
  return `(?:${list.trim().replace(/,\s+/g, "|")})`;
}

/** Matches any of the phrases as whole words, in any letter case. */
export function phrases(list: string, flags = "i"): RegExp {
  return new RegExp(`\\b${either(list)}\\b`, flags);
}

/** Matches wherever one of the patterns does. */
export function union(patterns: RegExp[], flags = ""): RegExp {
  return new RegExp(patterns.map((pattern) => pattern.source).join("|"), flags);
}

/** Lower-case words, however they were joined: `CartAPI.test_total` gives cart, api, test, total. */
export function wordsIn(text: string): string[] {
  return (text.match(/\p{Lu}+\d*(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}]+\d*(?:\p{Ll}+\d*)?|\d+/gu) ?? []).map((word) =>
    word.toLowerCase(),
  );
}

/** What a word shares with its other forms: "validation", "validates" and "validated" all give "validat". */
export function stem(word: string): string {
  const cut = word.replace(/(?:ions?|ings?|ers?|ors?|ies|ed|es|ly|[sey])$/, "").replace(/([^aeiouls])\1$/, "$1");
  return cut.length >= 3 ? cut : word.replace(/s$/, "");
}

/** A text's start and end, if it is longer than `limit`. Cuts fall between lines where there are any. */
export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const [start, end] = [text.slice(0, limit / 2), text.slice(-limit / 2)];
  return `${start.slice(0, Math.max(start.lastIndexOf("\n"), 0) || undefined)}\n${end.slice(end.indexOf("\n") + 1)}`;
}

export function baseName(path: string): string {
  return path.replace(/[/\\]+$/, "").replace(/^.*[/\\]/s, "");
}

/** Works a value out when it is first asked for. */
export function lazy<T>(make: () => T): () => T {
  let made: { value: T } | undefined;
  return () => (made ??= { value: make() }).value;
}
