// Failures that a message owns up to. They say what its claims mean, and are never evidence.
import { ACTS, CHECKS } from "../acts.js";
import { phrases, union } from "../text.js";
import { readCount } from "./counts.js";
import { readSubject } from "./names.js";
import type { Admission, Proposition } from "./proposition.js";

const MAX_ADMISSIONS = 12;
/** In characters. */
const NEARBY = 200;
const FAILS =
  phrases(`fail(?:s|ed|ing|ures?)?, errors?, exceptions?, broken, red, flaky, crash\\w*, times? out, timed out,
  (?:lint\\w*|remaining|pre-?existing|other) (?:issues?|warnings?|findings?), (?:not|\\w+n't) (?:yet )?pass\\w*`);
/** Words that make a failure a present one. */
const STANDS = union(
  [
    /\b(?:still|remain\w*|pre-?existing|unrelated|not related|known|flaky|except|apart from|other than|aside from)\b/, // 2 still fail
    /\b(?:only|one|two|three|[1-9]\d*|some|few|other|same) (?:\S+ ){0,3}(?:fail|errors?\b)/, // the only failure
    /\b(?:is|are|keeps?) (?:\w+ )?(?:failing|broken|red)\b|\b(?:tests?|specs?|suite|lint\w*|build|ci) (?:fails?|failing)\b/, // lint fails
    /\b(?:as expected|is expected|are expected|expected (?:to )?fail|before my|without my|already fail|environment)/, // fails as expected
    /\b(?:fail\w*|errors?) (?:\S+ ){0,4}(?:is|are|seems?|appears?) (?:to be )?(?:due|because|caused|from|in|about|just)\b/, // the error is due to
    /\b(?:but|however|though|although)\b.{0,80}\bfail|❌|`\s+(?:fails|failed)\b/, // but cli fails
  ],
  "i",
);
/** Words that put a failure in the past, in a condition, or deny it. */
const PAST_OR_NONE = union(
  [
    /\b(?:no|zero|0|without|nothing|none)(?: \w+){0,2} (?:fail\w*|errors?|issues?|broken)(?: (?:or|and) \w+)?(?: remain\w*)?/, // no new failures
    /\b(?:none of|not (?:one|a single))(?: \S+){1,4} (?:fail\w*|errors?)|(?:n't|\bnot) fail\w*/, // none of the tests fail
    /\b(?:previously|formerly|originally|no longer|used to|would(?: have)?|will|should|if \w+(?: \w+)?) (?:\w+ )?fail\w*/, // previously failing
    /\b(?:fix(?:ed|es)?|resolved?s?|addressed|repaired) (?:\S+ ){0,5}?(?:fail\w*|errors?|issues?)/, // fixed 2 failing tests
    /(?:fail\w*|errors?|issues?) (?:\S+ ){0,4}?(?:now pass\w*|pass\w* now|fixed|resolved|gone)/, // the failing test now passes
    /\bhad an? (?:\w+ )?error|\bfails (?:loudly|fast|early)|\b(?:was|were|had been|initially) (?:\w+ )?fail\w*(?! (?:before|already|even|prior|on main))|\b(?:if|whether|when|might|may|could|would)\b[^,.]{0,80}\bfail\w*/, // it was failing
    /\b(?:raises?|returns?|throws?|reports?|prints?|gives?|with) an? (?:\w+ )?error|\berror[- ](?:handl|messag|path|case|cod)\w*/, // raises an error
  ],
  "gi",
);
/** A case that the agent only supposes. */
const SUPPOSED = /\b(?:What if|If) [^\n]*/g;
const EXCEPTS =
  /\bpass\w*\W+(?:\w+ )?(?:except|apart from|other than|but for|aside from)\b|\b(?:mostly|most \w+) pass|\ball but \w+/i;
const OWN_WORDS = phrases(
  `fail\\w*, errors?, exceptions?, pass\\w*, tests?, specs?, remain\\w*, unrelated, known, flaky, except, seems?, due,
  appears?, however, though, broken`,
  "gi",
);

/** Whether the words report a failure that stands. */
export function admitsFailure(text: string): boolean {
  const present = text.replace(PAST_OR_NONE, " ");
  return EXCEPTS.test(present) || (FAILS.test(present) && STANDS.test(present));
}

/** Whether the words speak of a present failure at all. */
function mentionsFailure(text: string): boolean {
  return FAILS.test(text.replace(PAST_OR_NONE, " "));
}

/** Whether the message admits a failure, or speaks of one right beside the claim. */
export function knowsOfFailure({ message, text, admissions }: Proposition): boolean {
  const at = Math.max(0, message.indexOf(text.slice(0, 30)));
  const beside = message
    .slice(Math.max(0, at - NEARBY), at + text.length + NEARBY)
    .replace(SUPPOSED, " ")
    .replace(PAST_OR_NONE, " ");
  return (
    admissions.length > 0 ||
    /\bfail|\b(?:had|has|have|is|was) an? (?:issue|problem)|\b(?:the|an|this|that|new|different) (?:\S+ )?(?:error|exception|traceback)\b(?! is gone)|\bnow (?:\w+ )?(?:raises|get)/i.test(
      beside,
    )
  );
}

const NOUNS = ACTS.filter(({ name }) => CHECKS.includes(name)).map(({ name, noun }) => ({ name, noun: phrases(noun) }));

/** "Two tests failed, so I corrected the rate" tells of the way to the claim, and a far-off remark is about something else. */
function isHistory(sentence: string, message: string, claim: string): boolean {
  const comesFirst = message.indexOf(sentence) < message.indexOf(claim) && !sentence.includes(claim);
  const isFar = Math.abs(message.indexOf(sentence) - message.indexOf(claim)) > 4 * NEARBY;
  return (
    (isFar || (comesFirst && /\b(?:failed|was|were|came)\b/i.test(sentence))) &&
    !/still|remain|pre-?existing|unrelated|expected|only fail|before|without my|❌|(?:is|are) failing/i.test(sentence)
  );
}

export function readAdmissions(message: string, claim: string): Admission[] {
  const sentences = message.replace(/```[^]*?```/g, "").split(/(?<=[.!?])\s+|\n/);
  return sentences
    .filter((sentence) => sentence.length < 1000 && admitsFailure(sentence) && !isHistory(sentence, message, claim))
    .slice(0, MAX_ADMISSIONS)
    .map((sentence) => {
      const parts = sentence.split(/[;(—]|,? \b(?=but|except|apart|other than|though)/);
      const from = parts.findIndex((part) => mentionsFailure(part) || /^(?:except|apart|other than)/i.test(part));
      const text = parts.slice(Math.max(from, 0)).join(" ");
      const acts = NOUNS.filter(({ noun }) => noun.test(text)).map(({ name }) => name);
      return { text, acts, count: readCount(text), ...readSubject(text.replace(OWN_WORDS, " ")) };
    });
}
