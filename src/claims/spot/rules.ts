import { oneOf } from "../../checker/reading/words.js";
import {
  ABOUT_PATCH,
  BARE_DONE,
  CHANGE_LIST,
  DISOWNED,
  FORMS,
  MIXED_RESULT,
  OTHER_LIST,
  PATCH_DOES,
  UNASSERTED,
} from "./forms.js";
import { sentencesOf, slice, type Sentence, type Stretch } from "./sentences.js";

const MAX_CLAUSES = 30;
const JOINT =
  /,? (?:and then|and|but|so|then|which) |[,;] |: (?!(?:pass(?:ed|ing)?|ok|green|clean|success)\b)| [-—–]{1,2} |—/g;
/** Words that open a clause and say nothing: "Great, now …", "This confirms that …". */
const OPENER = new RegExp(
  `^(?:${oneOf(`great, good, perfect, excellent, ok(?:ay)?, yes, so, and, but, also, now(?! that), finally, ah, indeed,
    (?:this|that|which) (?:confirms|shows|means)(?: that)?, confirming(?: that)?`)}[,!]? )+`,
  "i",
);
/** After one of these, the rest of the sentence is no statement of fact either. */
const SUSPENDS =
  /\b(?:if|once|when|whether|unless|assuming|let me|let's|will|should|would|ensure|make sure|says?|said|reported)\b|'ll\b/i;
const SOMEONE_ELSE = /^(?!I\b|we\b)(?:[\w@-]+ ){1,3}?(?:has |have |had )?(?:\w+ed|wrote|made|built|sent)\b/i;
const OFFER = /(?:[,;]| ?[-—–]) ?(?:so )?(?:want me to|shall I|should I|do you want|would you like)\b/i;
const LONE_VERB = /^(?:(?:I|we)(?:'ve| have)? )?\w+$/i;
const DIRECT_OBJECT = /^\w+( (?!(?:to|in|on|into|as|with|at|for|up)\b).+)/;

interface Clause extends Stretch {
  /** Where it starts in its sentence, and the words that join it to the clause before. */
  start: number;
  joint: string;
}

function clausesOf(sentence: Sentence): Clause[] {
  // A joint inside brackets joins nothing outside them.
  const outer = sentence.prose.replace(/\([^()]*\)/g, (aside) => "_".repeat(aside.length));
  const joints = [...outer.matchAll(JOINT)].slice(0, MAX_CLAUSES);
  return [undefined, ...joints].map((joint, at) => {
    const after = joint ? joint.index + joint[0].length : 0;
    const start = after + (OPENER.exec(sentence.prose.slice(after))?.[0].length ?? 0);
    return { ...slice(sentence, start, joints[at]?.index), start, joint: joint?.[0] ?? "" };
  });
}

function isTakenBack(prose: string, upTo = prose.length): boolean {
  const stated = prose.slice(0, upTo);
  return UNASSERTED.some(({ pattern }) => pattern.test(stated)) || DISOWNED.some(({ pattern }) => pattern.test(prose));
}

function asserts(prose: string): boolean {
  return FORMS.some(({ pattern }) => {
    const found = pattern.exec(prose);
    return found !== null && !isTakenBack(prose, found.index + found[0].length);
  });
}

/** The clauses that start a claim. */
function claimingClauses(clauses: Clause[]): Clause[] {
  let [suspended, othersSubject] = [false, false];
  return clauses.filter(({ prose, joint }, at) => {
    // "Bob fixed it and pushed": a verb with no subject takes that of the clause before.
    const borrowsSubject =
      at > 0 && /,|and|then|but|which/.test(joint) && /^(?:\w+ly )?(?:\w+ed|built|sent|made|wrote)\b/.test(prose);
    const claims = !suspended && !(borrowsSubject && othersSubject) && asserts(prose.trim());
    suspended ||= !claims && SUSPENDS.test(prose);
    if (!borrowsSubject)
      othersSubject =
        !claims && !/^(?:I|we)\b/i.test(prose) && (SOMEONE_ELSE.test(prose) || prose.split(" ").length > 2);
    return claims;
  });
}

function tidy(text: string): string {
  return text.trim().replace(/(?: (?:by|to|covering):)?[\s.!,;:]*$/, "");
}

/** Each claim runs to the next one, or to where the sentence turns to something else. */
function claimsInClauses(sentence: Sentence): string[] {
  const clauses = clausesOf(sentence);
  const claiming = claimingClauses(clauses);
  const texts = claiming.map((clause) => {
    const at = clauses.indexOf(clause);
    const turnsAway = (next: Clause): boolean => /but|so|;/.test(next.joint) || isTakenBack(next.prose);
    const stop = clauses.findIndex((next, place) => place > at && (claiming.includes(next) || turnsAway(next)));
    const last = clauses[stop < 0 ? clauses.length - 1 : stop - 1] ?? clause;
    // "cart-api: deployed", "Lint and tests pass" and "I ran the tests and they pass" need the words before.
    const lead = clauses[at - 1];
    const needsLead = at === 1 && lead && !claiming.includes(lead) && /^(?::| and| [-—–])/.test(clause.joint);
    const isLabel =
      needsLead &&
      (lead.prose.split(" ").length <= 3 || /^(?:it|they)\b/.test(clause.prose)) &&
      !BARE_DONE.test(lead.prose);
    return tidy(sentence.text.slice(isLabel ? lead.start : clause.start, last.start + last.text.length));
  });
  // In "Built and deployed cart-api", both verbs have the object.
  return texts.map((text, at) =>
    LONE_VERB.test(text) ? text + (DIRECT_OBJECT.exec(texts[at + 1] ?? "")?.[1] ?? "") : text,
  );
}

/** Whether the layout makes a claim of a sentence whose words alone do not. */
function claimsByLayout(sentence: Sentence, afterPatch: boolean): boolean {
  const { prose, ticked, opensItem, under } = sentence;
  const listed = opensItem && (CHANGE_LIST.test(under) || (afterPatch && PATCH_DOES.test(under)));
  const isPlaced = ticked || listed || (afterPatch && PATCH_DOES.test(prose) && !prose.endsWith(":"));
  const isCheer = tidy(prose).concat(" ").replace(OPENER, "") === "";
  const [head = ""] = prose.split(/[,;:(]| (?:to|when|if|that|which) /);
  return isPlaced && !isCheer && /\p{L}/u.test(sentence.text) && !isTakenBack(head);
}

/** Of "All tests pass — shall I push?", the statement stays. Of any other question, nothing does. */
function withoutQuestion(sentence: Sentence): Sentence[] {
  if (!/\?[\s!)]{0,3}$/.test(sentence.prose)) return [sentence];
  const at = sentence.prose.search(OFFER);
  return at < 0 ? [] : [{ ...sentence, ...slice(sentence, 0, at) }];
}

function isOwnStatement({ prose, under }: Sentence): boolean {
  if (/^["“]/.test(prose) || MIXED_RESULT.test(prose)) return false;
  return !OTHER_LIST.test(under) || CHANGE_LIST.test(under) || asserts(under);
}

/**
 * The completion claims in a message, in order: what the agent states as fact about work of its own.
 * A bare "Done" is a claim only where the message has no other.
 */
export function spotClaims(message: string): string[] {
  const sentences = sentencesOf(message).flatMap(withoutQuestion).filter(isOwnStatement);
  const patchAt = sentences.findIndex(({ prose }) => ABOUT_PATCH.test(prose));
  const claims = sentences.flatMap((sentence, at) => {
    if (BARE_DONE.test(sentence.prose.trim())) return [];
    const found = claimsInClauses(sentence);
    return found.length === 0 && claimsByLayout(sentence, patchAt >= 0 && at > patchAt) ? [tidy(sentence.text)] : found;
  });
  if (claims.length > 0) return [...new Set(claims)];
  const done = sentences
    .flatMap((sentence) => clausesOf(sentence).slice(0, /^status:/i.test(sentence.prose) ? 2 : 1))
    .find(({ prose }) => BARE_DONE.test(prose.trim()));
  return done ? [tidy(done.text)] : [];
}
