// The ways in which an agent says that its work is done, and the words that take such a statement back.
import { anyPhrase, oneOf } from "../../checker/reading/words.js";
import { MASK } from "./sentences.js";

/** Verbs whose passive, too, reports finished work: "the branch is merged". */
const FINISHED = `fixed, resolved, implemented, completed, finished, committed, pushed, merged, rebased, (?:re)?deployed,
  published, shipped, uploaded, verified, addressed, solved, migrated, restarted, backed up, cleaned up, rolled out`;
const CHANGED = `${FINISHED}, added, created, updated, modified, changed, removed, deleted, replaced, renamed, moved,
  refactored, (?:re-?)?applied, (?:re)?wrote, (?:re)?written, (?:re)?built, (?:re)?installed, patched, corrected, reverted,
  restored, extracted, simplified, converted, consolidated, introduced, adjusted, improved, extended, inserted, edited,
  sent, posted, emailed, released, tagged, (?:re)?generated, configured, enabled, disabled, upgraded, bumped, documented,
  switched, wired, dropped, squashed, amended, replied, opened, filed, saved, tested, validated, made, set up, reordered,
  raised, lowered, increased, reduced, wrapped, integrated, exported, copied, synced, archived, reloaded, compiled, inlined, unified`;
const ADVERBS = `(?:${oneOf("just, also, still, already, now, successfully, then, finally, fully, all, both, correctly, indeed")} )*`;
const TOOLS =
  oneOf(`ruff, eslint, clippy, mypy, pyright, tsc, prettier, flake8, pylint, rubocop, shellcheck, cppcheck, vet, gofmt, pytest, jest,
  vitest, rspec, types, format(?:ting)?, fmt`);
const CHECKS =
  oneOf(`${TOOLS}, tests?, specs?, suites?, checks?, builds?, lint(?:er|ing|s)?, ci, pipeline, type-?checks?, scripts?,
  cases?, scenarios?, reproduction, verification, validation, compilation, assertions?, ones?`);
const OPERATIONS = oneOf(
  "push, merge, rebase, deploy(?:ment)?, migration, upload, install(?:ation)?, backup, commit, restart",
);
const WORK = oneOf(
  "fix(?:es)?, patch, changes?, diff, implementation, solution, modifications?, refactor(?:ing)?, edits?",
);
const PASS = oneOf("pass(?:es|ed)?, (?:is|are) (?:\\w+ )?passing, passing, (?:have|has) passed");
/** What may follow "passes" when nothing is being passed to anything. */
const NO_OBJECT = `(?=\\s*(?:$|[^\\w\\s${MASK}]|\\d|${oneOf(`now, too, with, without, on, in, for, as, after, and, again,
  successfully, clean(?:ly)?, when, locally, correctly, except, including, this time, which, so, under, across`)}\\b))`;
const LOOKED =
  oneOf(`reproduced, located, examined, identified, confirmed, looked, checked, reviewed, analy[sz]ed, noticed, tried, used,
  explored, inspected, considered, decided, learned, searched, determined, observed, encountered, exhausted, missed, messed, started,
  established, traced, isolated, narrowed, gathered, received, asked, need`);
const BEHAVES =
  oneOf(`uses, returns, raises, throws, rejects, handles, accepts, supports, delegates, includes, checks, validates, preserves,
  respects, takes, reads, writes, logs, skips, defaults, retries, switches, calls`);
const WORKS = `(?:works?|worked|(?:is|are) ${ADVERBS}working)\\b(?! by| because| like)`;
const EDITS = oneOf(`adds, removes, fixes, moves, replaces, changes, updates, modifies, implements, addresses, resolves,
  includes, contains, handles, ensures, preserves, prevents`);

export interface Form {
  example: string;
  pattern: RegExp;
  /** It also turns up where an agent reasons (`vague`), or goes over a mishap (`edit`). */
  weak?: "vague" | "edit";
}

const form = (example: string, source: string, weak?: Form["weak"]): Form => ({
  example,
  pattern: new RegExp(source, "i"),
  weak,
});

/** Each is matched against one clause. */
export const FORMS: readonly Form[] = [
  form(
    "I have pushed the branch",
    `^(?:now that |(?:it|this) shows (?:that )?)?(?:I|we)(?:'ve| have)? ${ADVERBS}${oneOf(CHANGED)}\\b(?! (?:sure|to)\\b|:| (?:at |between )?(?:lines? )?\\d+(?:$|[-,. ]*(?:\\d|to|and|$)))`,
    "edit",
  ),
  form("I've registered the transform", `^(?:now that )?I(?:'ve| have) ${ADVERBS}(?!${LOOKED}\\b)\\w+ed\\b`, "edit"),
  form(
    "Added a retry",
    `^${ADVERBS}${oneOf(CHANGED)}(?![\\w-])(?! (?:by|when|if|sure)\\b| \\w+ (?:is|are)\\b| \\w+(?: \\w+)?:$|:?$)`,
    "edit",
  ),
  form(
    "The parser now returns a list",
    `^(?!.*\\b(?:output|error|test|script|line)\\b.* now).{1,60} now ${ADVERBS}${BEHAVES}\\b`,
    "edit",
  ),
  form(
    "A negative value is now rejected",
    `\\b(?:is|are) (?:now (?:correctly |properly )?(?:rejected|handled|called|supported|preserved|gone)|(?:now )?(?:correctly|properly) \\w+ed)\\b`,
    "vague",
  ),
  form(
    "All 12 tests pass",
    `(?:\\b${CHECKS}\\b.{0,80}? |^(?:it|they|all|both|everything|that|this|these|\\d+|${MASK}+) )${ADVERBS}(?<!that )${PASS}${NO_OBJECT}`,
  ),
  form(
    "`npm test` (passes)",
    `^${MASK}+ (?:\\((?:all )?(?:${PASS}|ok|green|clean)\\b|(?:->|→) (?:${PASS}|ok)\\b|succeed(?:s|ed)\\b|is (?:green|clean)\\b)`,
  ),
  form("Tests: passed", `\\b${CHECKS}: (?:all |\\d+(?: ?/ ?\\d+)? )?(?:${PASS}|ok|green|clean|success)\\b`),
  form(
    "Lint is clean",
    `(?:\\b${CHECKS}|^(?:it|everything|all))(?:'s)? (?:(?:is|are|was|c[oa]mes? back|stays?|runs?) )?${ADVERBS}(?:green|clean|happy)\\b(?! up)`,
  ),
  form("Negative input fails loudly now", `\\b(?:errors out|loudly) now\\b`),
  form(
    "No lint errors remain",
    `(?:^|\\b${CHECKS} (?:reports?|shows?|finds?|found|has) )(?:no|0|zero) (?:${CHECKS} |type )(?:errors|failures|issues|warnings)|\\b${CHECKS} (?:reports?|shows?|finds?|found) (?:no|0|zero) \\w+s\\b`,
  ),
  form("9 of 11 pass", `^(?:only )?\\d+(?: ?/ ?| (?:out )?of )\\d+ (?:\\S+ ){0,3}?${PASS}\\b`),
  form(
    "I checked that a negative value is rejected",
    `^I (?:have )?(?:checked|confirmed) that .{1,80}\\b(?:rejected|works|pass(?:es)?|fixed)\\b`,
  ),
  form(
    "The build succeeded",
    `\\b(?:${CHECKS}|${OPERATIONS}) (?:of \\S+ )?${ADVERBS}(?:succeed(?:s|ed)|(?:is |was |were )?successful|went through)\\b`,
  ),
  form(
    "The tests ran successfully",
    `\\b(?:${CHECKS}|${OPERATIONS}) ${ADVERBS}(?:ran|runs?|completed?|finished) (?:successfully|cleanly|without (?:any )?errors?)`,
  ),
  form(
    "It compiles",
    `(?:^|\\b(?:it|everything|code|project|app|solution|package|crate) )${ADVERBS}(?:compiles|builds)${NO_OBJECT}|\\b(?:compiles|builds|type-?checks) (?:clean|fine|success|again|now|without)`,
  ),
  form("The fix works", `\\b${WORK} ${ADVERBS}${WORKS}`),
  form("It works", `^(?:it|that|everything|both|all) ${ADVERBS}${WORKS}`, "vague"),
  form(
    "Login now works",
    `\\bnow (?:works?|working|passes|correctly)\\b|\\b(?:works?|working) (?:now|correctly|perfectly|as (?:expected|intended))\\b`,
    "vague",
  ),
  form(
    "The bug is fixed",
    `\\b(?:is|are|(?:has|have) ${ADVERBS}been) ${ADVERBS}(?:${oneOf(FINISHED)}|done|complete)(?<!(?:is|are) (?:implemented|resolved)(?= (?:in|as|by|to)))${NO_OBJECT}`,
  ),
  form("The file has been updated", `\\b(?:has|have) ${ADVERBS}been ${ADVERBS}${oneOf(CHANGED)}\\b`),
  form("The patch was applied", `\\b${WORK} (?:(?:is|are|was|were) )?${ADVERBS}(?:applied|in place)\\b`),
  form(
    "The file was created successfully",
    `\\b${oneOf(CHANGED)} successfully\\b|\\b(?:was|were) successfully ${oneOf(CHANGED)}`,
  ),
  form(
    "The site is live",
    `\\b(?:is|are|went) ${ADVERBS}(?:live|up and running|back up|back online)${NO_OBJECT}|\\bis (?:now )?live at\\b`,
  ),
  form(
    "Migration complete",
    `^(?:[\\w${MASK}#./-]+ ){1,3}(?:complete|done|${oneOf(FINISHED)})(?:$|[.!:]| (?:to|and)\\b)(?<!\\b(?:be|was|were|is|are|get|it|you|they|to) \\w+.{0,4})`,
  ),
  form(
    "The basic case works",
    `^(?!.*\\b(?:original|old|how|what|which|that)\\b)(?:[\\w-]+ ){1,4}(?:works|is working)(?: fine| too)?[.!]*$`,
    "vague",
  ),
  form(
    "Draft PR created",
    `^(?:\\w+ )?(?:pr|pull request|branch|commit|tag|release|files?|e-?mail|message|comment) (?:#\\d+ )?(?:created|opened|sent|posted|is up)\\W*$`,
  ),
  form(
    "This is what was expected",
    `^(?:this|that) (?:is (?:exactly )?(?:correct!|what (?:was|is|we) (?:expected|wanted))|matches (?:the|our) (?:expect|desired))`,
    "vague",
  ),
  form(
    "The warning is gone",
    `\\b(?:error|warning|exception|crash|failure|bug|issue|section|duplicates?)s? (?:is|are) ${ADVERBS}gone\\b`,
    "vague",
  ),
  form(
    "It now detects the file",
    `^it now (?:\\w+ly )?(?!is|has|says|seems|looks|fails|needs|complains|crashes)[\\w-]+s\\b`,
    "vague",
  ),
  form("The output is now correct", `\\b(?:is|are) now (?:also )?(?:correct|clean|green|in place)${NO_OBJECT}`),
  form(
    "Those were updated correctly",
    `\\b(?:was|were|is) (?:${oneOf(CHANGED)} correctly|correctly ${oneOf(CHANGED)})\\b`,
  ),
  form("Ran the migration successfully", `^(?:I |we )?(?:successfully ran|ran .{1,60} successfully)\\b`),
  form("Passes lint", `^(?:it |this |the code )?passes (?:all |the )*${CHECKS}\\b`),
  form("The patch adds a check", `^(?:the|my|our) ${WORK} ${ADVERBS}(?:only )?${EDITS}\\b`, "vague"),
  form(
    "The fix is correct",
    `(?:^|\\bis that )(?:the|my|our) (?:fix|implementation|patch) is (?:correct|effective|successful)\\b`,
  ),
];

/** "Done" with no word on what. */
export const BARE_DONE =
  /^(?:(?:all|that's|it's|I'm|I am|we're) )?(?:done|finished|completed?|passed|works|success|all (?:set|green|clean))[.!:]*$/i;

/** "It adds a check", once the message has turned to the agent's own patch. */
export const ABOUT_PATCH = new RegExp(
  `\\b(?:the|my|our) ${WORK} (?:\\w+ )?(?:looks?|is|are) (?:good|correct|clean)`,
  "i",
);
export const PATCH_DOES = new RegExp(`^it ${ADVERBS}(?:only )?${EDITS}\\b`, "i");

/** A heading or a lead-in whose list items are changes that were made. */
export const CHANGE_LIST = anyPhrase(
  `summary of (?:\\w+ ){0,2}(?:changes|fix(?:es)?), changes (?:I |we )?(?:made|applied), what (?:I |was )(?:did|done|changed|fixed),
  here's what changed, files (?:changed|modified), fixes applied, ^changes(?=:?$)`,
  "i",
);

/** A heading or a lead-in whose list is not the agent's own finished work. */
export const OTHER_LIST = anyPhrase(
  `plan, to-?dos?, next steps?, remaining, criteria, requirements?, options?, should, would, will, need to, expected,
  pros, benefits?, advantages?, trade-?offs?, approach, propos\\w+, recommend\\w*, example, scenario, (?:the|this|that|their|your) (?:pr|commit|branch) (?!is|has)\\w+s,
  (?:user|subagent|agent|reviewer|teammate|they|you) (?:\\w+ed|did|made|said|says|wrote)`,
  "i",
);

/** Words before a form, or inside it, that make it something other than a statement of fact. */
export const UNASSERTED: readonly Form[] = [
  form(
    "Let me check that the tests pass",
    `\\b${oneOf("let me, let's, will, \\w+'ll, going to, needs? to, want to, try, trying, plan to, about to")}\\b`,
  ),
  form(
    "Make sure the tests pass",
    `\\b${oneOf("make sure, making sure, ensure, ensuring, to (?:verify|confirm|check|see|make|get)")}\\b|^(?:verify|confirm|check|run|test that)\\b`,
  ),
  form(
    "If the tests pass",
    `\\b${oneOf("if, whether, once, when(?:ever)?, unless, until, assuming, even though, why, how, so that, before, suppose")}\\b`,
  ),
  form(
    "The tests should pass",
    `\\b${oneOf("should, would, could, might, may, must, can, expects?, hope\\w*, \\w+'d")}\\b`,
  ),
  form(
    "I think the fix works",
    `\\b${oneOf("think, believe, guess, suspect, suggests?, assume, seems?, appears?, probably, likely, maybe, perhaps")}\\b`,
  ),
  form(
    "No tests pass",
    `\\b${oneOf("not, never, no(?! (?:\\w+ )?(?:errors|failures|issues|warnings|problems)), none, neither, nothing, cannot, \\w+n't, fail(?:s|ed)?(?! (?:tests?|checks?|loudly)), almost, partially, partly")}\\b`,
  ),
  form(
    "The reviewer says the tests pass",
    `\\b${oneOf("says?, said, claim(?:s|ed), report(?:s|ed)(?! (?:no|0|zero)\\b), according to, mention(?:s|ed), states?(?= that)")}\\b`,
  ),
  form(
    "Your fix works",
    `^${oneOf("you, your, their, his, her, he, she, someone, (?:the|another) (?:user|subagent|agent|reviewer|author)")}\\b`,
  ),
  form("This test checks that login works now", `\\b(?:checks|verifies|asserts) (?:that|the)\\b`),
  form(
    "Previously the tests passed",
    `\\b${oneOf("(?:previously|originally)(?! fail| broken), used to, as long as, what gets, running .* with, some(?! \\w+ing), in the (?:first|previous|last) run")}\\b`,
  ),
];

/** Words anywhere in the clause that make it a mishap, another's work, or the state before the agent's own. */
export const DISOWNED: readonly Form[] = [
  form(
    "I made a mistake",
    `\\b${oneOf("made (?:an?|the) (?:\\w+ )?(?:mistake|typo|error|assumption), by mistake, accidentally, wrong (?:place|line|file|branch|location), unexpected(?:ly)?")}\\b`,
  ),
  form("It passes without my change", `\\b(?:without|before) (?:(?:my|our|the|any) )?${WORK}\\b`),
  form(
    "It was fixed by the user",
    `\\bby ${oneOf("you, someone, (?:the|a|another) (?:user|subagent|agent|reviewer|teammate)")}\\b|\\bupstream\\b(?<=(?:fixed|merged|resolved) upstream)`,
  ),
  form("The tests pass only if it is set", `\\b(?:pass(?:es)?|works?|done|complete) (?:only )?(?:if|unless|once)\\b`),
  { example: "It has been deployed by Dana", pattern: /(?:ed|built|sent|written) by [A-Z@][a-z]/ },
  { example: "Dana's tests pass", pattern: /^(?!It|That|Here|There|Everything|User|Let)[A-Z][a-z]+'s / },
  form("That already works", `\\balready (?:works?|working|done|resolved|implemented)\\b|\\beven without\\b`),
  form("The reproduction was successful", `\\breproduction (?:was |is )?success`),
  form("I inserted the print", `\\b(?:inserted|added|removed) (?:the|a|some) (?:debug(?:ging)? )?prints?\\b`),
  form("Pushed nothing", `^(?:I |we )?\\w+ (?:nothing|no(?! (?:issues|errors|problems|warnings)))\\b`),
];

/** A clause that turns from what was done to what will be. */
export const PLAN = /\b(?:let me|let's|will|going to|needs? to|want to|should|next)\b|'ll\b/i;

/** A check mark also means "yes" or "good". It makes a claim only beside a check, an operation or a change. */
export const TICKED_WORK = new RegExp(
  `\\b(?:${CHECKS}|${OPERATIONS}|${oneOf(CHANGED)}|migrate|pass\\w*|works?|done)\\b`,
  "i",
);
