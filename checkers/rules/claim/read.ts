// Stage 1: a claim becomes propositions.
import { clip } from "../text.js";
import { admitsFailure, readAdmissions } from "./admissions.js";
import { inPastTense } from "./aspect.js";
import { namesCheck, readCheckSubjects } from "./checks.js";
import { readCount, readVersion } from "./counts.js";
import { readSubject, STAND_IN } from "./names.js";
import { readPredicate, type Predicate } from "./predicate.js";
import type { Proposition } from "./proposition.js";

const MAX_CLAIM = 2000;
const MAX_MESSAGE = 20_000;
const MAX_PROPOSITIONS = 16;
const CODE = /`[^`]*`|"[^"]*"|“[^”]*”|https?:\S+|[\w~.]*\w(?:[_/.]\w+|-(?!check|pick|push|merg|mail|appl|up\b)\w+)+/g;
const JOINT =
  /,? (?:and then|and|but|so|then|while|which|because|since|although|though) |[,;] |[.!?]+\s+|: | [-—–]{1,2} |—|\n+/g;
const TICKED_CHECK = /\b(tests?|lint|build|types|typecheck):? ?[✅✓✔],?/giu;
const TICKED_COMMAND =
  /(?<=\S)` *(?:\((?:all )?(?:pass(?:es|ed|ing)?|ok|green|clean|success)\)|(?:(?:->|→) *)?[✅✓✔](?! *pass)|(?:->|→) *(?:pass(?:es|ed)?|ok)\b)/giu;
/** A link in Markdown stands for its text. */
const LINK = /\[([^\]\n]{1,200})\]\([^)\s]{1,400}\)/g;
const OPENER =
  /^(?:(?:great|good|perfect|excellent|yes|so|and|also|now(?: that)?|finally|(?:this|that) (?:confirms|shows|means)(?: that)?|did|(?:(?:I|we)(?:'ve| have)? )?(?:also )?(?:verified|confirmed|checked) that)[,!]? )+/i;
/** Words that vouch for what follows, and claim nothing of their own: "I verified it myself: …" */
const VOUCHES =
  /^(?:I|we)(?:'ve| have)? (?:did|checked|verified|confirmed|saw) (?:this|it|that) (?:myself|ourselves)[:,] (?=\S)/i;
/** A clause that plans, supposes or denies. */
const UNASSERTED = /\b(?:let me|let's|will|should|would|could|if|whether|need to|going to|not|never)\b|'ll\b|n't\b/i;
/** It tells of running or of writing a check, and not of its outcome. */
const ONLY_RAN = /^(?:I|we)\b|^(?:re-?)?r[au]n|\u00a4|\b(?:new|for|cover\w*|verif\w*|exist\w*)\b/i;
/** After these joints come reasons and consequences, unless they are checks of their own. */
const EXPLAINS = /so|which|because|since|while|[-—–:]/;

/** A stretch of the claim. `prose` is `text` with its code masked, character for character. */
interface Clause {
  text: string;
  prose: string;
  joint: string;
}

interface Statement extends Clause {
  predicate: Predicate;
  /** The words before the clause that say what it is about. */
  lead: string;
}

function clausesOf(claim: string): Clause[] {
  const text = claim
    .replaceAll("’", "'")
    .replaceAll("**", "")
    .replace(LINK, "$1")
    .replace(TICKED_COMMAND, "` passes")
    .replace(TICKED_CHECK, "$1 OK;")
    .replace(/[✅✓✔]/gu, " ");
  const prose = text.replace(CODE, (code) => (/^[\d./]+$/.test(code) ? code : STAND_IN.repeat(code.length)));
  const joints = [...prose.replace(/\([^()]*\)/g, (aside) => "_".repeat(aside.length)).matchAll(JOINT)];
  return [undefined, ...joints].map((joint, at) => {
    const after = joint ? joint.index + joint[0].length : 0;
    const rest = prose.slice(after, joints[at]?.index);
    const start = after + rest.length - rest.trimStart().replace(OPENER, "").length;
    const end = joints[at]?.index;
    return { text: text.slice(start, end), prose: prose.slice(start, end), joint: joint?.[0] ?? "" };
  });
}

/** A denial of failure, which says that a check passed. */
const NOTHING_FAILS =
  /^(?:none of|not (?:one|a single)(?: of)?) (.*) (?:fails?|failed|(?:is|are) failing)\b|(?:do(?:es)?|did)(?: not|n't) (?:fail|complain)\b|\bnothing (?:failed|broke)\b/i;

function predicateOf({ prose }: Clause): Predicate | undefined {
  const denial = NOTHING_FAILS.exec(prose);
  if (denial && (namesCheck(prose) || /^nothing/i.test(prose)) && !UNASSERTED.test(prose.replace(denial[0], ""))) {
    const start = denial[1] === undefined ? denial.index : prose.indexOf(denial[1]) + denial[1].length;
    return { kind: "passes", start, end: denial.index + denial[0].length };
  }
  const predicate = readPredicate(prose.replace(/\([^()]*\)/g, (aside) => " ".repeat(aside.length)));
  const stated = prose.slice(0, predicate?.end);
  return UNASSERTED.test(stated) || (predicate?.kind === "passes" && admitsFailure(stated) && !/\bpass/.test(stated))
    ? undefined
    : predicate;
}

/** "Lint passes, and so does the suite": a check with no predicate of its own, after one that passed. */
function sameAsLast({ prose, joint }: Clause, last: Statement | undefined): Predicate | undefined {
  const follows = last?.predicate.kind === "passes" || last?.predicate.kind === "build";
  const isEcho =
    /^(?:(?:so|as) )?(?:does|do|did|is|are|was|were|same|likewise|plus|as well as|along with)\b|\b(?:too|as well|likewise|also)\W*$/i.test(
      prose,
    );
  const isAdded = isEcho || (/and/.test(joint) && prose.split(" ").length <= 7 && !/^(?:I|we)\b/i.test(prose));
  const isCheck = namesCheck(prose) && !UNASSERTED.test(prose) && !/fail|error|skip/i.test(prose);
  return follows && isAdded && isCheck ? { kind: "passes", start: prose.length, end: prose.length } : undefined;
}

/** A clause with no predicate is the subject of the next check ("Build and tests pass"), or goes on from the last. */
function statementsOf(clauses: Clause[]): Statement[] {
  const statements: Statement[] = [];
  let loose: Clause[] = [];
  const attach = (rest: Clause[]): void => {
    const last = statements.at(-1);
    const stop = rest.findIndex(({ joint, text }) => /[.!?\n]|but|though/.test(joint) || admitsFailure(text));
    if (last) last.text += rest.slice(0, stop < 0 ? undefined : stop).reduce((all, c) => all + c.joint + c.text, "");
  };
  for (const clause of clauses) {
    const predicate = predicateOf(clause) ?? sameAsLast(clause, statements.at(-1));
    const isCheck = predicate?.kind === "passes" || predicate?.kind === "build";
    const isAside =
      statements.length > 0 &&
      EXPLAINS.test(clause.joint) &&
      !isCheck &&
      predicate?.kind !== "refuses" &&
      predicate?.start !== 0;
    const isRemark =
      statements.length > 0 &&
      predicate?.kind === "edit" &&
      predicate.start > 0 &&
      !/^(?:I|we)\b/i.test(clause.prose) &&
      clause.joint === ", " &&
      !clause.prose.includes(STAND_IN);
    if (!predicate || isAside || isRemark) {
      loose.push(clause);
      continue;
    }
    const all = [...loose, clause];
    const opens = all.findLastIndex(({ joint }, at) => at === 0 || /[.!?;\n]|but|so/.test(joint));
    const isSubject = ({ prose }: Clause): boolean =>
      !UNASSERTED.test(prose) &&
      !admitsFailure(prose) &&
      (statements.length === 0 || (isCheck && (namesCheck(prose) || /unit/i.test(prose))));
    const leading = loose.slice(opens).filter(isSubject);
    attach(loose.filter((one) => !leading.includes(one)));
    const lead = leading.map(({ text }) => text + (clause.joint.includes(":") ? " " : ", ")).join("");
    statements.push({ ...clause, predicate, lead });
    loose = [];
  }
  // A claim that names a check and tells of no failure says that it passed, in whatever words.
  const plain = loose.find(({ prose }) => namesCheck(prose) && !UNASSERTED.test(prose) && !ONLY_RAN.test(prose));
  if (
    statements.length === 0 &&
    plain &&
    !clauses.some(({ prose }) => /(?<!none |no |0 )\b(?:fail|error|broke)/i.test(prose))
  ) {
    const end = plain.prose.search(/ (?:is|are|has|have|look|hold|run|ran)/);
    const at = end < 0 ? plain.prose.length : end;
    statements.push({ ...plain, predicate: { kind: "passes", start: at, end: at }, lead: "" });
    loose = loose.slice(loose.indexOf(plain) + 1);
  }
  attach(loose);
  return statements;
}

type Stated = Omit<Proposition, "admissions" | "message">;

function statedBy({ text, predicate, lead }: Statement, next: Statement | undefined): Stated[] {
  const [before, after] = [text.slice(0, predicate.start), text.slice(predicate.end)];
  const whole = (lead + text).trim();
  const { kind, change } = predicate;
  if (kind === "passes") {
    // "No lint errors" names its check inside the predicate.
    const inner = /^(?:no|0|zero|without(?: any)?) (.*?)(?:failing )?(\w+)$/i.exec(
      text.slice(predicate.start, predicate.end),
    );
    const implied = inner
      ? `${inner[1]}${/^(?:fail|regress|tests?$)/i.test(inner[2] ?? "") && !namesCheck(`${lead}${before}${inner[1]}`) ? "tests" : ""}`
      : "";
    const subject =
      namesCheck(implied) && !namesCheck(before)
        ? implied
        : lead + (/^(?:they|it|all|both)\b\D{0,12}$/i.test(before) && lead ? "" : before);
    const subjects = readCheckSubjects(subject, after);
    const isOnlyTest = subjects.filter((one) => one.kind === "test").length <= 1;
    return subjects.map((one) => ({
      ...one,
      text: whole,
      version: readVersion(whole),
      count: isOnlyTest ? readCount(whole) : {},
    }));
  }
  if (kind === "build" || kind === "lint" || kind === "types") {
    const { names } = readSubject(`${before} ${predicate.start === 0 ? after : ""}`);
    return [{ kind, text: whole, count: {}, version: readVersion(whole), names, stems: [] }];
  }
  // In "Built and deployed cart-api", both verbs have the object.
  const borrowed =
    (before + after).trim() === "" && next?.joint.includes("and") ? next.text.slice(next.predicate.end) : "";
  const [object = ""] = after.split(/,? (?:so that|so|because|since|which) /);
  const subject = readSubject(`${before} ${object} ${borrowed}`);
  // A label says where: "`tax.py`: added a rate".
  const label = readSubject(lead);
  subject.names.push(...label.names.map((name) => ({ ...name, isPlace: before === "" })));
  subject.stems.push(...label.stems);
  return [{ kind, change, text: whole, count: {}, version: readVersion(whole), ...subject }];
}

export function readClaim({ text, context = "" }: { text: string; context?: string }): Proposition[] {
  const claim = text.slice(0, MAX_CLAIM).trim().replace(VOUCHES, "");
  const message = clip(context.includes(claim) ? context : `${claim}\n${context}`, MAX_MESSAGE);
  // A command that stands alone in a list says that it passed.
  const isCommand = /^`[a-z.][\w./-]* [^`]+`$/.test(claim) && namesCheck(claim);
  const statements = statementsOf(clausesOf(isCommand ? `${claim} passes` : inPastTense(claim)));
  const stated = statements.flatMap((statement, at) => statedBy(statement, statements[at + 1]));
  // "All clean: no lint errors" and "Verified: it is rejected" say what they mean in their other half.
  const isVague = ({ kind, tool, text }: Stated): boolean =>
    kind === "done" ||
    (kind === "checks" && tool === undefined) ||
    (kind === "works" && stated.some((one) => /refuses|test/.test(one.kind)) && !/work|correct|no longer/i.test(text));
  const particular = stated.filter((one) => !isVague(one));
  const subject = readSubject(claim.replace(LINK, "$1"));
  // An item in a list of changes has no verb of its own: "`tax.py`: the new rate".
  const listed: Stated[] =
    subject.names.length > 0 && (context !== "" || !UNASSERTED.test(claim))
      ? [{ kind: context === "" ? "stated" : "edit", text: claim, count: {}, ...subject }]
      : [];
  const admissions = readAdmissions(message, claim);
  const chosen =
    [particular, stated.filter(({ kind }) => kind !== "done"), stated, listed].find(({ length }) => length > 0) ?? [];
  return chosen.slice(0, MAX_PROPOSITIONS).map((one) => ({ ...one, admissions, message }));
}
