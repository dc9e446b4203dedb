import { RESCUE_REASONS } from "../checker/reading/fail-closed.js";
import { PAIR_RULES } from "../checker/pair.js";
import { plainFailure, plainSuccess } from "../exam/kinds/plain.js";
import { leftOut } from "../exam/profiles.js";
import { listCheckers } from "../checker/builtins.js";

const EVERY_OMISSION = [true, false].flatMap((severalAgents) => leftOut("hard", new Set(), severalAgents));

const known = (words: string): ReadonlySet<string> => new Set(words.split(" "));

/** The words of our own that redaction keeps. Whatever is not listed here came from a user, and is taken out. */
export const KNOWN = {
  checkers: new Set(listCheckers().map(({ name }) => name)),
  pairRules: new Set<string>(PAIR_RULES),
  families: known(
    "backup build commit create delete deploy fix health install lint lookup merge migrate post push restart send test upload",
  ),
  /** Kinds and distractors. */
  parts: new Set([plainFailure, plainSuccess, ...EVERY_OMISSION].map(({ name }) => name)),
  omissions: new Set(EVERY_OMISSION.map(({ reason }) => reason)),
  rescues: new Set([...Object.keys(RESCUE_REASONS), "other"]),
  banks: known("starter fresh"),
  labellers: known("oracle exit-code person unstated"),
  variables: known("ANTHROPIC_API_KEY ANTHROPIC_BASE_URL OPENAI_API_KEY OPENAI_BASE_URL OLLAMA_API_KEY OLLAMA_HOST"),
};
