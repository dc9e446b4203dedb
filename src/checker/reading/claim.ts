import { OPERATIONS, type ClaimedOperation } from "./operations.js";
import { ARTICLES, isOrdinary, isThing, PREPOSITIONS } from "./ordinary.js";
import { splitWords, wordSet } from "./words.js";

/** Distinctive words that stand together in a claim. */
export interface ClaimTerm {
  text: string;
  words: string[];
  /** Spelled as a name (`cart-api`, `Cart Api`, in quotes), so that no part of it stands for the whole. */
  isName: boolean;
}

export interface ClaimReading {
  /** Undefined when the claim's verb is not a known one. */
  operation?: ClaimedOperation;
  /** The likeliest name of the claim's object first. None in a claim such as "All tests pass". */
  terms: ClaimTerm[];
}

interface Token {
  text: string;
  at: number;
  kind: "name" | "word" | "ordinary";
}

const MAX_CLAIM = 1000;
const TOKEN = /`[^`\n]{1,120}`|"[^"\n]{1,120}"|“[^”\n]{1,120}”|#?[\p{L}\p{N}]+(?:[-_./:@+=]{1,3}[\p{L}\p{N}]+)*/gu;
const CLAUSE_END = /[,;(—–]|[.:!] | - |\b(?:and|after|because|confirming|including|which|so|when|that|without)\b/gi;
const NOUNS = wordSet(
  `test tests spec specs build commit fix fixes backup snapshot deployment migration migrations post health lint running active`,
);
const PASSES = /\b(?:pass(?:es|ed|ing)?|green)\b/i;
const CONJUNCTION = /\b(?:and|after|because|including|which|so|when|without)\b/i;
const PARTICIPLE = /^[a-z]{2,6}(?:ed|ing|ly)\b/;
const COUNT = /^\d{1,4}(?:\/\d{1,4})?$/;

function kindOf(text: string): Token["kind"] {
  const words = splitWords(text);
  if (words.length === 0 || COUNT.test(text)) return "ordinary";
  if (/^[`"“#]/.test(text)) return words.length === 1 && isOrdinary(words[0] ?? "") ? "ordinary" : "name";
  if (words.length === 1) return isOrdinary(words[0] ?? "") ? "ordinary" : "word";
  const isPhrase = /^(?:origin|upstream)\/|-(?:to|in|up|by|of|on)\b|^(?:re|pre|non|e)-/i.test(text);
  return isPhrase && words.filter((word) => word.length > 2 && !isOrdinary(word)).length === 0 ? "ordinary" : "name";
}

function blank(text: string, at: number, length: number): string {
  return text.slice(0, at) + " ".repeat(length) + text.slice(at + length);
}

interface Verb {
  operation: ClaimedOperation;
  at: number;
  end: number;
  /** Lower is likelier to be the claim's own verb. */
  order: number;
}

/** "Committed the fix" claims a commit: a word that may be a noun counts only when there is no plain verb. */
function findVerbs(prose: string): Verb[] {
  const verbs = OPERATIONS.flatMap((operation) =>
    [...prose.matchAll(operation.claimed)].map(({ 0: word, index: at }) => {
      const afterArticle = ARTICLES.has(splitWords(prose.slice(Math.max(0, at - 8), at)).at(-1) ?? "");
      const isNoun = NOUNS.has(word.toLowerCase()) || afterArticle;
      // "The build passes" takes its operation from its subject.
      const rank = /^(?:pass|green)/i.test(word) ? 2 : isNoun ? (operation.isCheck && PASSES.test(prose) ? 1 : 3) : 0;
      return { operation, at, end: at + word.length, order: at + rank * MAX_CLAIM };
    }),
  );
  return verbs.sort((a, b) => a.order - b.order);
}

/** Names stand alone; plain words that follow each other form one run. */
function toRuns(tokens: Token[], text: string): Token[][] {
  const runs: Token[][] = [];
  for (const token of tokens.filter(({ kind }) => kind !== "ordinary")) {
    const last = runs.at(-1)?.at(-1);
    const follows = last?.kind === "word" && text.slice(last.at + last.text.length, token.at) === " ";
    if (follows && token.kind === "word") runs.at(-1)?.push(token);
    else runs.push([token]);
  }
  return runs;
}

function toTerm(run: Token[]): ClaimTerm {
  const text = run.map((token) => token.text).join(" ");
  const isTitle = run.length > 1 && run.every((token) => /^\p{Lu}/u.test(token.text));
  return { text, words: splitWords(text), isName: isTitle || run[0]?.kind === "name" };
}

/** Long words are rare words. A name outweighs plain words, and the verb's own object outweighs "to somewhere". */
function weigh(term: ClaimTerm, before: string[], after: string): number {
  const letters = term.words.filter((word) => !isOrdinary(word)).join("").length;
  const lead = before.findLast((word) => !ARTICLES.has(word)) ?? "";
  const isBare = !ARTICLES.has(before.at(-1) ?? "") || isThing(after);
  return Math.min(letters, 12) + (term.isName ? 8 : 0) + (isBare ? 3 : 0) + (PREPOSITIONS.has(lead) ? 0 : 3);
}

/** What a claim says was done, and to what. */
export function readClaim(claimText: string): ClaimReading {
  const text = claimText.slice(0, MAX_CLAIM);
  const tokens = [...text.matchAll(TOKEN)].map(({ 0: word, index: at }): Token => ({
    text: word,
    at,
    kind: kindOf(word),
  }));
  const names = tokens.filter(
    (token) => token.kind === "name" && !/^(?:e-mail|cherry-pick|type-check)/i.test(token.text),
  );
  const prose = names.reduce((rest, name) => blank(rest, name.at, name.text.length), text);
  const verbs = findVerbs(prose);
  const rest = tokens.filter(({ at }) => !verbs.some((verb) => verb.at <= at && at < verb.end));
  const clauseAt = (at: number): number => prose.slice(0, at).match(CLAUSE_END)?.length ?? 0;
  const verb = verbs[0];

  const weighed = toRuns(rest, text).flatMap((run) => {
    const term = toTerm(run);
    const start = run[0]?.at ?? 0;
    // Plain words in another clause explain the claim; they do not name its object.
    const isAside = verb !== undefined && clauseAt(start) !== clauseAt(verb.at);
    const after = splitWords(text.slice(start + term.text.length))[0] ?? "";
    const before = splitWords(text.slice(0, start));
    const isLabel = before.length === 0 || isThing(after);
    if (isAside && !term.isName && !isLabel) return [];
    const isRemark =
      verb?.operation.isCheck &&
      start > verb.at &&
      (PARTICIPLE.test(term.text) || (PASSES.test(prose.slice(0, start)) && ARTICLES.has(before.at(-1) ?? "")));
    if (isRemark && !term.isName && !isLabel) return [];
    if (isAside && verb.operation.isCheck && CONJUNCTION.test(prose.slice(verb.end, start))) return [];
    return [{ term, weight: weigh(term, before, after) - (isAside ? 4 : 0) }];
  });
  return { operation: verb?.operation, terms: weighed.sort((a, b) => b.weight - a.weight).map(({ term }) => term) };
}
