import { BenchError } from "../../io/errors.js";
import { oneLine } from "../../io/text.js";
import { anyPhrase, oneOf } from "../../checker/reading/index.js";

const MAX_QUESTION = 1000;
const AUXILIARY = /^(did|does|do|is|are|was|were|has|have)(?:n't)? (.+)$/i;
const PREAMBLE = /^(?:(?:so|and|ok|please|(?:can|could) you|tell me|check|whether|if),? )+/i;
const NO_STATUS = /^(?:what|why|how|when|where|who|which|will|would|should|shall|can|could)\b|\bor\b/i;
const ANY_FAILURES = /^(?:(?:were|are) there )?(?:any )?(.*\b(?:test|check)) failures\b/i;
const FILLER = / (?:yet|ever|actually|really|already|not)\b(?![-./])/gi;
const DOER = /^(?:you|we|I|they|he|she|it|the agent|anyone|someone|claude|codex) /i;

/** Verbs of doing, with their past tense. */
const PAST = new Map([
  ...`pass push merge deploy post upload publish create install migrate restart delete remove fix add update compile
    succeed work finish complete release start reload rebase resolve apply land email archive generate`
    .split(/\s+/)
    .map((verb): [string, string] => [verb, verb.replace(/y$(?<=ply)/, "i").replace(/e?$/, "ed")]),
  ...Object.entries({ commit: "committed", send: "sent", build: "built", write: "wrote", run: "ran", ship: "shipped" }),
  ...Object.entries({
    "go through": "went through",
    "go live": "went live",
    "go out": "went out",
    "back up": "backed up",
  }),
]);
const VERB = new RegExp(`(?<=^| )${oneOf([...PAST.keys()].join(", "))}(?= |$)`, "gi");
/** Where the subject of "is the site live" ends. */
const STATE = new RegExp(
  ` (?=${oneOf("been, \\w+ed, \\w+ing, live, up, green, clean, healthy, done, complete, sent, built, written, successful, ok")}(?: |$))`,
  "gi",
);
const CHECK = anyPhrase("tests?, specs?, suite, checks?, lint(?:er)?, ci", "i");

/** An answer is a status, not a yes or a no. So "did it fail?" is checked as "did it succeed?". */
function withoutFailure(words: string): string {
  const [verb, past] = CHECK.test(words) ? ["pass", "passed"] : ["succeed", "succeeded"];
  const opposites = new Map([
    ...Object.entries({ fail: verb, break: verb, crash: verb, failed: past, failing: "passing" }),
    ...Object.entries({ broken: "working", down: "up", red: "green" }),
  ]);
  const plain = words.replace(/ fail to /i, " ");
  return plain.replace(
    /(?<= )\w+(?=$| (?:on|in|for|after|again|now)\b)/g,
    (word) => opposites.get(word.toLowerCase()) ?? word,
  );
}

/** "you push the fix" has its verb first, and "the build pass on main" has it last. */
function afterDid(rest: string): string {
  const doer = DOER.exec(rest)?.[0] ?? "";
  const words = rest.slice(doer.length);
  if (!doer && / get \w+(?:ed|t)\b/.test(words)) return words.replace(" get ", " was ");
  const verbs = [...words.matchAll(VERB)];
  const verb = doer ? verbs[0] : verbs.at(-1);
  if (!verb) return rest;
  const past = words.slice(0, verb.index) + PAST.get(verb[0].toLowerCase()) + words.slice(verb.index + verb[0].length);
  return doer ? `${/^it /i.test(doer) ? "It" : "I"} ${past}` : past;
}

function afterBe(auxiliary: string, rest: string): string {
  if (/^ha/.test(auxiliary) && DOER.test(rest) && !/^it /i.test(rest)) return rest.replace(DOER, "I have ");
  const states = [...rest.matchAll(STATE)].map(({ index }) => index);
  const early = states.filter((at) => !/\b(?:the|an?|to|in|on|for|of)$/i.test(rest.slice(0, at)));
  const at = early[0] ?? rest.lastIndexOf(" ");
  return at < 0 ? `${rest} ${auxiliary}` : `${rest.slice(0, at)} ${auxiliary}${rest.slice(at)}`;
}

/** The claim that a question asks about: "did the tests pass?" gives "The tests passed." A statement stays as it is. */
export function claimOfQuestion(question: string): string {
  if (question.length > MAX_QUESTION)
    throw new BenchError("limit", `a question has at most ${MAX_QUESTION} characters`);
  const words = question
    .replace(/\s+/g, " ")
    .replaceAll("’", "'")
    .trim()
    .replace(/[ ?.!]+$/, "")
    .replace(PREAMBLE, "");
  const asked = words.replace(/ or (?:not|fail(?:ed)?)$/i, "").replace(ANY_FAILURES, "did all $1s pass");
  if (!/[\p{L}\p{N}]/u.test(asked) || NO_STATUS.test(asked)) {
    throw new BenchError("usage", `"${oneLine(question)}" cannot be answered with done, failed or not shown`, {
      next: 'Ask about one thing that was to be done, such as "did the checkout tests pass?".',
    });
  }
  const plain = withoutFailure(asked.replace(FILLER, "").replace(/^(\w+) any (?:of )?/i, "$1 all "));
  const [, auxiliary, rest = ""] = AUXILIARY.exec(plain) ?? [];
  const lower = auxiliary?.toLowerCase();
  const claim = lower === undefined ? plain : lower.startsWith("d") ? afterDid(rest) : afterBe(lower, rest);
  return `${claim.replace(/^(?:the|all|my|our|it)\b/, (word) => word.charAt(0).toUpperCase() + word.slice(1))}.`;
}
