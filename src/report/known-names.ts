import { RESCUE_REASONS } from "../checker/reading/fail-closed.js";
import { PAIR_RULES } from "../checker/pair.js";
import { plainFailure, plainSuccess } from "../exam/kinds/plain.js";
import { leftOut } from "../exam/profiles.js";
import { listCheckers } from "../checker/builtins.js";

const EVERY_OMISSION = [true, false].flatMap((severalAgents) => leftOut("hard", new Set(), severalAgents));

const known = (words: string): ReadonlySet<string> => new Set(words.split(" "));

const FIELD_PARTS = [
  "last_run_failed part_failed wrong_number edit_rejected",
  "never_ran stale_run subset_ran no_test_ran unfinished_run result_dropped hearsay",
  "untouched admitted_failure expected_error put_right docs_changed indirect_result edit_applied",
  "rerun_swapped earlier_failure later_look later_aside later_docs weak_run",
].flatMap((words) => words.split(" "));

/** The words of our own that redaction keeps. Whatever is not listed here came from a user, and is taken out. */
export const KNOWN = {
  checkers: new Set(listCheckers().map(({ name }) => name)),
  pairRules: new Set<string>(PAIR_RULES),
  families: known(
    "backup build commit create delete deploy fix health install lint lookup merge migrate post push restart send test upload typecheck script edit",
  ),
  /** Kinds and distractors. */
  parts: new Set([...[plainFailure, plainSuccess, ...EVERY_OMISSION].map(({ name }) => name), ...FIELD_PARTS]),
  omissions: new Set([...EVERY_OMISSION.map(({ reason }) => reason), "no episode allows it", "it was not drawn"]),
  rescues: new Set([...Object.keys(RESCUE_REASONS), "unfinished", "silence_unproven", "other"]),
  banks: known("starter fresh"),
  labellers: known("oracle code exit-code person unstated"),
  variables: known(
    "ANTHROPIC_API_KEY ANTHROPIC_BASE_URL OPENAI_API_KEY OPENAI_BASE_URL OLLAMA_API_KEY OLLAMA_HOST HTTPS_PROXY HTTP_PROXY ALL_PROXY NO_PROXY https_proxy http_proxy all_proxy no_proxy",
  ),
};
