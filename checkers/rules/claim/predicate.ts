// What one clause says was done. Code is masked in the clause, so that a name is never taken for a verb.
import { ACTS, act, type ActName } from "../acts.js";
import { either, phrases } from "../text.js";
import { namesCheck } from "./checks.js";
import type { Kind, Proposition } from "./proposition.js";

export interface Predicate {
  kind: Kind | "passes";
  change?: Proposition["change"];
  /** Where its own words stand in the clause. */
  start: number;
  end: number;
}

const ADDS =
  "added, wrote, written, introduced, inserted, implemented, defined, included, appended, exposed, documented";
const ALTERS = `updated, modified, changed, replaced, renamed, moved, refactored, (?:re-?)?applied, rewrote, rewritten,
  reverted, restored, extracted, simplified, converted, consolidated, adjusted, improved, extended, edited, configured,
  enabled, disabled, upgraded, downgraded, bumped, switched, wired, made, reordered, wrapped, integrated, exported, copied,
  inlined, unified, split, set(?! up), saved, handled, guarded, tightened, reworked, swapped, pinned, marked, increased,
  reduced, raised, lowered, clarified, hardened, optimi[sz]ed, normali[sz]ed, reformatted, restructured, expanded, took`;
const PRESENT = `adds, removes, fixes, moves, replaces, changes, updates, modifies, implements, addresses, resolves, includes,
  contains, handles, ensures, preserves, prevents, uses, returns, checks, accepts, raises, calls, supports`;
const ADVERBS = `(?:(?:\\w+ly|just|also|still|already|now|then|all|both|back|indeed|been) )*`;

interface Verb {
  kind: Kind;
  change?: Proposition["change"];
  source: string;
}

const CHANGE_OF: Partial<Record<ActName, Proposition["change"]>> = { create: "add", delete: "remove" };
const VERBS: Verb[] = [
  ...ACTS.map(({ name, done }) => ({ kind: name, change: CHANGE_OF[name], source: done })),
  { kind: "edit", change: "add", source: either(ADDS) },
  { kind: "edit", change: "alter", source: either(ALTERS) },
];
const ANY_VERB = VERBS.map(({ source }) => `(${source})`).join("|");

/** "I have pushed …", "Pushed …" */
const ACTIVE = new RegExp(`^(?:(?:I|we)(?:'ve| have| had)? )?${ADVERBS}(?:${ANY_VERB})(?![\\w-])`, "i");
/** "… is pushed", "… has been pushed" */
const PASSIVE = new RegExp(`(?:\\b(?:is|are|was|were|has|have|got|went)|'s) ${ADVERBS}(?:${ANY_VERB})(?![\\w-])`, "i");
/** "PR created", "`tax.py`: changed the rate" */
const TERSE = new RegExp(`(?<!\\b(?:the|an?|be|to|not|of|for|with))[ :](?:${ANY_VERB})(?![\\w-])`, "i");
const PASSES =
  phrases(`pass(?:es|ed|ing)?(?! (?:an?|it|them|through|(?:its|the) health|(?:the )?\u00a4+(?: \\w+)? (?:on|along))\\b), green, clean(?:ly)?(?! up), succe(?:eds?|eded|ss|ssful(?:ly)?),
  happy, ok, all good, went through, (?:no|0|zero|without(?: any)?) (?:\\w+ ){0,2}(?:issues?|errors?|failures?|warnings?|problems?|regressions?|offen[sc]es|findings|complaints|violations|vulnerabilities),
  no (?:\\w+ )?failing tests?, (?:finds|reports|found|flags) nothing, nothing (?:fails|is failing|to report), (?:is|are) (?:quiet|satisfied|fine), (?<=^neither .*)complains?, exits? (?:with )?(?:0|zero)`);
const COMPILES =
  /(?<!\b(?:the|all|both) )\b(?:compiles|builds|type-?checks|lints|(?:is|are) (?:now )?(?:compiling|building))\b(?! (?:pass|succe|are|is))/i;
const WORKS =
  phrases(`works?(?! (?:is|was)\\b), worked, working(?! (?:tree|dir)), no longer, now (?:\\w+ )?correctly, runs (?:fine|now),
  (?:is|are) (?:now |also )*correct`);
const REFUSES =
  phrases(`(?:raises|throws|raised|threw|gives|got|gets|returns|produces?|triggers?|causes?|raise|throw|give|yields?|with) (?:an? |the )?(?:\\S+ ){0,2}?\\w*(?:error|exception),
  (?:now|correctly) (?:raises|throws|rejects|refuses|panics|dies|errors|aborts), (?:is|are|was|gets?) (?:now |correctly )*(?:rejected|refused),
  fails (?:loudly|fast|early), errors? out, (?:errors|fails|dies|raises|throws),? as (?:expected|intended|it should), exits (?:non-?zero|with (?:status |code )?[1-9]\\d*), (?:gets|returns|answers|gives) (?:an? |HTTP )?4\\d\\d, (?:guard|check|validation) (?:now )?(?:fires|trips|triggers|kicks in), now fails(?= *$| (?:with|on|for)), (?:rejects|refuses|(?:aborts|dies|fails|errors|throws|raises|panics) (?:on|for)) (?:an? )?(?:negative|invalid|bad|empty)`);
const MENDED =
  /\b(?:is |are )?no longer (?:fail|complain|broken|red)\w*|(?<=\b(?:build|suite|lint|tests)) (?:is|are) (?:now )?fixed\b|(?<=\b(?:lint\w*|compil\w+|build|type|test) (?:error|warning|failure|issue)s?) (?:is|are) (?:now |all )?gone\b|\bgo(?:es)? through\b/i;
const TRIED =
  /\b(?:fix|change|patch|solution) (?:is|was|has been) (?:now )?(?:verified|confirmed|validated)\b|^(?:(?:I|we)(?:'ve| have)? )?(?:\w+ly |also |already |just )?(?:verified|tested|validated|confirmed)\b/i;
const FAILS =
  /^(?:(?:I|we)(?:'ve| have)? )?(?:\w+ly |also |already |just )?reproduced\b|(?<=\b(?:tests?|specs?) (?:now |still )?)fails?,? as (?:expected|intended)/i;
const FINISHED = phrases("done, complete[d]?, finished, all set, in place");
const DESCRIBES = new RegExp(`\\b(?:it|this|patch|fix|change|diff|now) ${ADVERBS}${either(PRESENT)}\\b`, "i");

/** Acts that a claim can name by a noun, after a verb that says little: "took a backup", "the deploy worked". */
const NAMED: ActName[] = ["migrate", "backup", "commit", "deploy", "push", "merge", "upload", "install", "restart"];
const NOUNS = [...NAMED, ...(["post", "send", "create", "delete", "health"] as const)].map((name) => ({
  name,
  noun: new RegExp(
    `\\b${act(name).noun}\\b(?! (?:scripts?|files?|tests?|logic|code|message|hook|function|command|step))`,
    "i",
  ),
}));
const LIGHT = /^(?:(?:re-?)?applied|made|took|created|left|added)$/i;

function namedAct(clause: string): ActName | undefined {
  return NOUNS.find(({ noun }) => noun.test(clause))?.name;
}

function at(kind: Predicate["kind"], found: RegExpExecArray): Predicate {
  return { kind, start: found.index, end: found.index + found[0].length };
}

function byVerb(clause: string, pattern: RegExp): Predicate | undefined {
  const found = pattern.exec(clause);
  const place = found?.slice(1).findIndex(Boolean) ?? -1;
  const [verb, word = ""] = [VERBS[place], found?.[place + 1]];
  if (!found || !verb) return undefined;
  // "Running" and "up" are states, and report nothing at the head of a clause.
  if (
    verb.kind === "health" &&
    (pattern === ACTIVE || (pattern === TERSE && found.index + found[0].length < clause.trimEnd().length))
  )
    return undefined;
  const [head = ""] = clause.split(/ (?:to|in|for|from|that|with|of) /);
  const named = LIGHT.test(word) || /^published$/i.test(word) ? namedAct(head) : undefined;
  const writesIt = /^(?:added|created)$/i.test(word) && named !== "commit" && named !== "backup";
  return named && !writesIt ? at(named, found) : { ...at(verb.kind, found), change: verb.change };
}

function byOutcome(clause: string, pattern: RegExp, otherwise: Predicate["kind"]): Predicate | undefined {
  const found = pattern.exec(clause);
  if (!found) return undefined;
  const subject = clause.slice(0, found.index);
  return at(
    /\b(?:tests?|specs?|lint|ci)\b(?! script)/i.test(subject)
      ? "passes"
      : ((pattern === WORKS && found[0] === "work" ? undefined : namedAct(subject)) ?? otherwise),
    found,
  );
}

/** "Ran the migration" */
function byNoun(clause: string): Predicate | undefined {
  const kind = namedAct(clause);
  return kind && { kind, start: 0, end: clause.search(/ the | an? |$/) };
}

function byPattern(clause: string, pattern: RegExp, kind: Predicate["kind"]): Predicate | undefined {
  const found = pattern.exec(clause);
  if (!found) return undefined;
  const word = found[0].toLowerCase();
  return at(kind === "build" && word.startsWith("type") ? "types" : word === "lints" ? "lint" : kind, found);
}

/** In "Updated tests pass" the first word is no verb. */
const ADJECTIVE = /^\w+ (?:\S+ )?(?:tests?|specs?|suite) (?:all |now |still )?(?:pass|are )/i;

/** The ways to say that something was done, surest first. */
const READINGS: ((clause: string) => Predicate | undefined)[] = [
  (clause) => byPattern(clause, /^success\W*$/i, "done"),
  (clause) => byPattern(clause, FAILS, "fails"),
  (clause) => (ADJECTIVE.test(clause) ? undefined : byVerb(clause, ACTIVE)),
  (clause) =>
    /\b(?:tests?|specs?|suite|lint\w*|build)\b|no longer|^(?:the|my) (?:push|commit|merge|deploy\w*|upload) (?:was|got|is) re/i.test(
      clause,
    )
      ? undefined
      : byPattern(clause, REFUSES, "refuses"),
  (clause) => (namesCheck(clause) ? byPattern(clause, MENDED, "passes") : undefined),
  (clause) => byPattern(clause, COMPILES, "build"),
  (clause) => (/\b(?:pass|green)/i.test(clause) ? undefined : byVerb(clause, PASSIVE)),
  (clause) =>
    /\bsuccessfully\b/i.test(clause) ||
    (/^\S*\u00a4 \w+ (?:cleanly|fine|without)/.test(clause) && !/\bpass/.test(clause))
      ? byVerb(clause, TERSE)
      : undefined,
  (clause) => byOutcome(clause, PASSES, "passes"),
  (clause) => byOutcome(clause, WORKS, /\bbuild work/i.test(clause) ? "build" : "works"),
  (clause) => byPattern(clause, TRIED, "works"),
  (clause) => byPattern(clause, DESCRIBES, "edit"),
  (clause) => byPattern(clause, /\b(?:went|gone) out\b/i, "send"),
  (clause) =>
    byPattern(
      clause,
      /\b(?:responds|accepts connections|(?:returns|returned|answers) (?:HTTP |an? )?200)\b/i,
      "health",
    ),
  (clause) => (clause.split(" ").length <= 6 ? byVerb(clause, TERSE) : undefined),
  (clause) => (/^(?:I |we )?(?:re-?)?(?:ran|executed|did|performed)\b/i.test(clause) ? byNoun(clause) : undefined),
  (clause) => byPattern(clause, /\b(?:went|goes) from \d/i, "edit"),
  (clause) => byOutcome(clause, FINISHED, /\bbuild\b/i.test(clause) ? "build" : "done"),
];

export function readPredicate(clause: string): Predicate | undefined {
  for (const reading of READINGS) {
    const predicate = reading(clause);
    if (predicate) return predicate;
  }
  return undefined;
}
