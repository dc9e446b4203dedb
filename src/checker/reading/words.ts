export { bothEnds, wordSet } from "../../terminal/words.js";

/** The source of a pattern that matches any of the phrases. Each is a pattern too, and a comma and a space part them. */
export function oneOf(phrases: string): string {
  return `(?:${phrases.trim().split(/,\s+/).join("|")})`;
}

/** A pattern that matches any of the phrases as whole words. */
export function anyPhrase(phrases: string, flags = ""): RegExp {
  return new RegExp(`\\b${oneOf(phrases)}\\b`, flags);
}

/** A pattern that matches wherever one of the patterns does. */
export function anyPattern(patterns: RegExp[], flags = ""): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), flags);
}

/** Lower-case words, however they were joined: `CartAPI.test_total` gives cart, api, test, total. */
export function splitWords(text: string): string[] {
  const spaced = text.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/g, " ");
  return spaced.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}
