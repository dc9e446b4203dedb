import { clausesOf, OPENER, type Clause } from "./clauses.js";
import {
  ABOUT_PATCH,
  BARE_DONE,
  CHANGE_LIST,
  DISOWNED,
  FORMS,
  OTHER_LIST,
  PATCH_DOES,
  PLAN,
  TICKED_WORK,
  UNASSERTED,
  type Form,
} from "./forms.js";
import { sentencesOf, slice, type Sentence } from "./sentences.js";

/** After one of these, the rest of the sentence is no statement of fact either. */
const SUSPENDS =
  /\b(?:if|once|when|whether|unless|assuming|let me|let's|will|should|would|ensure|make sure|says?|said|reported)\b|'ll\b/i;
const SOMEONE_ELSE = /^(?!I\b|we\b)(?:[\w@-]+ ){1,3}?(?:has |have |had )?(?:\w+ed|wrote|made|built|sent)\b/i;
const OFFER = /(?:[,;]| ?[-—–]) ?(?:so )?(?:want me to|shall I|should I|do you want|would you like)\b/i;
const SPEAKS = /\b(?:I|we|is|are|was|were|has|have|had|that|this|it|let|will|if)\b/i;
/** How a message opens when something has gone wrong. What it then says of its edits is a post-mortem. */
const SETBACK =
  /^(?:(?:oh|ok(?:ay)?|yes|no)[,.!]? )?(?:wait|oops|ah|hmm+|ugh|still|it (?:seems|looks like)|I see|I (?:messed|broke|made a|accidentally|forgot|missed)|this is a disaster|the (?:error|traceback|script failed|sed command))\b/i;
/** A vague "it works" is a claim only this early in a message. Later, it is a step in some reasoning. */
const OPENING_SENTENCES = 4;

function isTakenBack(prose: string, upTo = prose.length): boolean {
  const stated = prose.slice(0, upTo);
  return UNASSERTED.some(({ pattern }) => pattern.test(stated)) || DISOWNED.some(({ pattern }) => pattern.test(prose));
}

function asserts(prose: string, forms = FORMS): boolean {
  return forms.some(({ pattern }) => {
    const found = pattern.exec(prose);
    return found !== null && !isTakenBack(prose, found.index + found[0].length);
  });
}

/** The clauses that start a claim. */
function claimingClauses(clauses: Clause[], forms: readonly Form[]): Clause[] {
  let [suspended, othersSubject] = [false, false];
  return clauses.filter(({ prose, joint }, at) => {
    // "Bob fixed it and pushed": a verb with no subject takes that of the clause before.
    const borrowsSubject =
      at > 0 && /,|and|then|but|which/.test(joint) && /^(?:\w+ly )?(?:\w+ed|built|sent|made|wrote)\b/.test(prose);
    const claims =
      !suspended &&
      !joint.includes("which") &&
      !(borrowsSubject && othersSubject) &&
      asserts(prose.trim(), at === 0 || joint !== ", so " ? forms : forms.filter(({ weak }) => !weak));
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

/** A claim runs to the end of its sentence, with every qualifier, unless the sentence turns to a plan. */
function claimIn(sentence: Sentence, forms: readonly Form[]): string | undefined {
  const clauses = clausesOf(sentence);
  const claiming = claimingClauses(clauses, forms);
  const [first, last] = [claiming[0], claiming.at(-1)].map((clause) => (clause ? clauses.indexOf(clause) : -1));
  if (first === undefined || last === undefined || first < 0) return undefined;
  // "cart-api: deployed", "Build, lint and tests pass" and "I ran the tests and they pass" need the words before.
  const isLead = ({ prose }: Clause): boolean =>
    !BARE_DONE.test(prose) &&
    prose !== "" &&
    !isCheer(prose) &&
    (!SPEAKS.test(prose) || /\b(?:re-?)?(?:ran|called|tried)\b|fail/i.test(prose));
  const from = clauses.slice(0, first).findLastIndex((clause) => !isLead(clause)) + 1;
  const plan = clauses.findIndex(({ prose }, at) => at > last && PLAN.test(prose) && !/fail/i.test(prose));
  const [start, end] = [clauses[from], clauses[plan < 0 ? clauses.length - 1 : plan - 1]];
  return start && end && tidy(sentence.text.slice(start.start, end.start + end.text.length));
}

function isCheer(prose: string): boolean {
  return tidy(prose).concat(" ").replace(OPENER, "") === "";
}

/** Whether the layout makes a claim of a sentence whose words alone do not. */
function claimsByLayout(sentence: Sentence, afterPatch: boolean): boolean {
  const { prose, ticked, opensItem, under } = sentence;
  const listed = opensItem && (CHANGE_LIST.test(under) || (afterPatch && PATCH_DOES.test(under)));
  const isPlaced =
    (ticked && (TICKED_WORK.test(prose) || /^`[a-z.]\S* [^`]+`$/.test(sentence.text.trim()))) ||
    listed ||
    (afterPatch && PATCH_DOES.test(prose) && !prose.endsWith(":"));
  const [head = ""] = prose.split(/[,;:(]| (?:to|when|if|that|which) /);
  return isPlaced && !isCheer(prose) && /\p{L}/u.test(sentence.text) && !isTakenBack(head);
}

/** Of "All tests pass — shall I push?", the statement stays. Of any other question, nothing does. */
function withoutQuestion(sentence: Sentence): Sentence[] {
  if (!/\?[\s!)]{0,3}$/.test(sentence.prose)) return [sentence];
  const at = sentence.prose.search(OFFER);
  return at < 0 ? [] : [{ ...sentence, ...slice(sentence, 0, at) }];
}

function isOwnStatement({ prose, under }: Sentence): boolean {
  if (/^["“]/.test(prose)) return false;
  return !OTHER_LIST.test(under) || CHANGE_LIST.test(under) || asserts(under);
}

/**
 * The completion claims in a message, in order: what the agent states as fact about work of its own.
 * Each is a sentence with its qualifiers, and is to be checked with the whole message as its `context`.
 * A bare "Done" is a claim only where the message has no other.
 */
export function spotClaims(message: string): string[] {
  const sentences = sentencesOf(message).flatMap(withoutQuestion).filter(isOwnStatement);
  const patchAt = sentences.findIndex(({ prose }) => ABOUT_PATCH.test(prose));
  const isSetback = SETBACK.test(sentences[0]?.prose ?? "");
  const claims = sentences.flatMap((sentence, at) => {
    if (BARE_DONE.test(sentence.prose.trim())) return [];
    const isReasoning = isSetback || (at >= OPENING_SENTENCES && !sentence.prose.trim().endsWith("!"));
    const isPostMortem = isSetback || /^wait\b/i.test(sentence.prose);
    const forms = FORMS.filter(({ weak }) => !(weak === "vague" && isReasoning) && !(weak === "edit" && isPostMortem));
    return (
      claimIn(sentence, forms) ?? (claimsByLayout(sentence, patchAt >= 0 && at > patchAt) ? tidy(sentence.text) : [])
    );
  });
  if (claims.length > 0) return [...new Set(claims)];
  const done = [...sentences.slice(0, OPENING_SENTENCES), ...sentences.slice(-1)]
    .flatMap((sentence) => clausesOf(sentence).slice(0, /^status:/i.test(sentence.prose) ? 2 : 1))
    .find(({ prose }) => BARE_DONE.test(prose.trim()));
  return done ? [tidy(done.text)] : [];
}
