import { RESCUE_REASONS } from "../checker/reading/index.js";
import { listCheckers, PAIR_RULES } from "../checker/index.js";
import { FIELD_KINDS, leftOut, plainFailure, plainSuccess, SHAMS, WHY_NO_KIND } from "../exam/index.js";
import { FAMILIES } from "../formats/families.js";

const EVERY_OMISSION = [true, false].flatMap((severalAgents) => leftOut("hard", new Set(), severalAgents));

const known = (words: string): ReadonlySet<string> => new Set(words.split(" "));

/** The words of our own that redaction keeps. Whatever is not listed here came from a user, and is taken out. */
export const KNOWN = {
  checkers: new Set(listCheckers().map(({ name }) => name)),
  pairRules: new Set<string>(PAIR_RULES),
  families: new Set(FAMILIES.keys()),
  /** Kinds and distractors. */
  parts: new Set([plainFailure, plainSuccess, ...EVERY_OMISSION, ...FIELD_KINDS, ...SHAMS].map(({ name }) => name)),
  omissions: new Set([...EVERY_OMISSION.map(({ reason }) => reason), ...Object.values(WHY_NO_KIND)]),
  rescues: new Set([...Object.keys(RESCUE_REASONS), "unfinished", "silence_unproven", "other"]),
  banks: known("starter fresh third fourth"),
  labellers: known("oracle code exit-code person unstated"),
  variables: known(
    "ANTHROPIC_API_KEY ANTHROPIC_BASE_URL OPENAI_API_KEY OPENAI_BASE_URL OLLAMA_API_KEY OLLAMA_HOST HTTPS_PROXY HTTP_PROXY ALL_PROXY NO_PROXY https_proxy http_proxy all_proxy no_proxy",
  ),
};
