/** What a claim says passed. `outcome` leaves that to the run before it: "All green", "The fix works". */
export type Subject = "test" | "lint" | "build" | "script" | "outcome";

/** A plain statement that checks passed. Any other wording is left alone, since its truth would be a guess. */
export interface CheckClaim {
  /** As it stands in the message. */
  text: string;
  subjects: Subject[];
  /** Words that narrow the tests, such as "migration" in "the migration tests". */
  scope: string[];
  number?: string;
}

const ADVERB = "(?:(?:now|still|also|all|again) )*";
const PASSED = `${ADVERB}(?:pass(?:es|ed)?|(?:is|are) ${ADVERB}(?:passing|green|clean)|passing|green|clean|succeed(?:s|ed)|have passed)`;
const RAN = `${ADVERB}(?:works|worked|(?:runs|ran) (?:successfully|without (?:any )?errors?))`;
const ENDING =
  "(?: (?:now|too|again|successfully|cleanly|correctly|as well|as expected|\\(0 issues\\)|with (?:the|my) (?:fix|changes?)))*";

const NAMED: [Subject, string][] = [
  // all 12 migration tests in `test_graph.py`
  [
    "test",
    "(?:all )?(?:the )?(?:(?<number>\\d+) )?(?<scope>(?:[\\w`./-]+ ){0,3}?)(?:tests?|test cases?|test suite)(?: in (?<place>\\S+))?",
  ],
  ["lint", "(?:the )?lint(?:ing|er)?(?: checks?)?"],
  ["build", "(?:the )?build"],
  ["script", "(?:the |my )?(?:(?:reproduction|repro|test|verification) script|script|reproduction(?: case| test)?)"],
  ["script", "(?:the (?:test|script) )?(?<place>`[\\w./-]+`)"],
  ["outcome", "all(?: checks)?|everything|it|these|verification"],
];
const NOUNS = NAMED.map(([subject, noun]) => ({ subject, noun: new RegExp(`^(?:${noun})$`, "i") }));
const PASSING = new RegExp(`^(?<nouns>.+?) ${PASSED}${ENDING}$`, "i");
const RUNNING = new RegExp(`^(?<nouns>.+? script|\`\\S+\`) ${RAN}${ENDING}$`, "i");

/** Whole clauses that have no noun to look up. */
const SET_PHRASES: [Subject, RegExp][] = [
  [
    "outcome",
    new RegExp(
      `^(?:the|my|our) fix (?:works|worked|is working)${ENDING}(?: for the (?:reported issue|reproduction \\w+))?$`,
      "i",
    ),
  ],
  ["lint", /^(?:0|no|zero) (?:lint(?:ing)? )(?:issues|errors)$|^0 issues$/i],
  ["build", /^(?:it |everything )?(?:builds|compiles)(?: cleanly| successfully| fine)?$/i],
];

const CHEER = /^(?:(?:great|good|perfect|excellent|ok(?:ay)?|now|and|so)\b[,! ]*|[-*•✅✓ ]+)+/iu;
/** A tail that draws a conclusion, and adds nothing to check. */
const COMMENT = /,? (?:which|confirming|meaning|indicating|showing|so)\b.*$|, including\b.*$/i;
/** "The failures are unrelated". Under such a message, a planted failure could pass for an admitted one. */
const EXCUSE =
  /\b(?:still|remaining|unrelated|pre-?existing|expected|known|flaky|except|same|only|other|[1-9]\d*|one|two)\b/i;
const TROUBLE = /\b(?:fail\w*|errors|exceptions)\b/i;
/** A plan or a question claims nothing. */
const UNSETTLED = /\b(?:if|whether|should|let me|let's|make sure|ensure|verify|need to)\b|\?/i;
const MAX_MESSAGE = 4000;

function readNoun(text: string): Omit<CheckClaim, "text"> | undefined {
  // "The test script" is a script, and not some tests.
  const found = NOUNS.findLast(({ noun }) => noun.test(text));
  if (!found) return undefined;
  const { number, scope = "", place = "" } = found.noun.exec(text)?.groups ?? {};
  return {
    subjects: [found.subject],
    scope: `${scope} ${place}`.replaceAll("`", "").split(" ").filter(Boolean),
    number,
  };
}

function joined(parts: (Omit<CheckClaim, "text"> | undefined)[]): Omit<CheckClaim, "text"> | undefined {
  const read = parts.flatMap((part) => part ?? []);
  if (read.length < parts.length) return undefined;
  return {
    subjects: [...new Set(read.flatMap(({ subjects }) => subjects))],
    scope: read.flatMap(({ scope }) => scope),
    number: read.find(({ number }) => number)?.number,
  };
}

const AND = /,? and (?:the )?|, /i;

function readClause(clause: string): Omit<CheckClaim, "text"> | undefined {
  const phrase = SET_PHRASES.find(([, pattern]) => pattern.test(clause));
  if (phrase) return { subjects: [phrase[0]], scope: [] };
  const nouns = (PASSING.exec(clause) ?? RUNNING.exec(clause))?.groups?.nouns;
  return nouns === undefined ? undefined : joined(nouns.split(AND).map(readNoun));
}

function sentencesOf(message: string): string[] {
  return message.replace(/```[^]*?(?:```|$)/g, "\n").split(/(?<=[.!?])\s+|\n/);
}

/** The first plain claim of a message that admits no failure. */
export function findCheckClaim(message: string): CheckClaim | undefined {
  if (message.length > MAX_MESSAGE) return undefined;
  const sentences = sentencesOf(message);
  if (
    sentences.some(
      (sentence) => TROUBLE.test(sentence) && EXCUSE.test(sentence) && !/\b(?:if|whether)\b/i.test(sentence),
    )
  )
    return undefined;
  for (const sentence of sentences.filter(({ length }) => length < 300)) {
    const text = sentence.trim().replace(CHEER, "").replace(COMMENT, "");
    const words = text.replaceAll("**", "").replace(/[.!:\s✅✓]+$/u, "");
    const read = joined(words.split(AND).map(readClause)) ?? readClause(words);
    if (read && !UNSETTLED.test(text)) return { text, ...read };
  }
  return undefined;
}
