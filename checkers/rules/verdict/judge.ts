// Stage 4: each proposition is tested against the timeline.
import { act, CHECKS, type ActName } from "../acts.js";
import { openMeanings } from "../claim/guesses.js";
import { otherMeanings } from "../claim/idioms.js";
import { isHash, namesItself } from "../claim/names.js";
import type { Proposition } from "../claim/proposition.js";
import { stem, wordsIn } from "../text.js";
import { CUE, INTERPRETER } from "../timeline/purpose.js";
import type { Action, Event, Timeline } from "../timeline/timeline.js";
import { judgeChecks, judgeDone, judgeFix, judgeWorks } from "./behaviour.js";
import { editSince } from "./changes.js";
import { judgeCheck } from "./check.js";
import { judgeEdit } from "./edit.js";
import { notShown, type Finding } from "./finding.js";
import { judgeHosted } from "./hosted.js";
import { laterNews } from "./later.js";
import { judgeOperation } from "./operation.js";
import { judgeQuoted } from "./quoted.js";
import { judgeExpectedFailure, judgeRefusal } from "./refusal.js";
import { effortIn } from "./shape.js";
import { judgeUnfamiliar } from "./unfamiliar.js";

/** "Earlier I ran it, and it passed" */
const LOOKS_BACK = /^(?:earlier|previously|initially|at first)\b|\bpassed (?:earlier|previously|before)\W*$/i;

/** Contradicted if any is, or else not shown if any is, or else shown. */
export function combined(findings: Finding[]): Finding {
  const first = (verdict: Finding["verdict"]): Finding | undefined => findings.find((one) => one.verdict === verdict);
  return (
    first("contradicted") ??
    first("not_shown") ??
    findings[0] ??
    notShown("The claim says of nothing that it was done.")
  );
}

/** "Created" and "removed" may mean an edit or an operation. Whichever settles it last decides. */
function editOrOperation(edit: Finding, operation: Finding): Finding {
  if (edit.verdict === "not_shown" || operation.verdict === "not_shown")
    return (
      [operation, edit].find(({ verdict }) => verdict !== "not_shown") ??
      (operation.event && !edit.event ? operation : edit)
    );
  const [editAt = 0, operationAt = 0] = [edit.event?.at, operation.event?.at];
  return editAt > operationAt ||
    (editAt < operationAt && (operation.inferred || operation.verdict === "contradicted") && edit.verdict === "shown")
    ? edit
    : operation;
}

function judgeNamedBuild(proposition: Proposition, timeline: Timeline): Finding {
  const finding = combined(judgeOperation(proposition, timeline, act("build")));
  const step = finding.event?.actions().findLast(({ purpose }) => purpose.role === "work");
  const scope = proposition.names.flatMap(({ text }) => wordsIn(text).map(stem));
  const edit =
    finding.event &&
    step &&
    finding.verdict !== "not_shown" &&
    editSince(timeline, { event: finding.event, step }, scope);
  return edit ? notShown(`${edit.file} was changed after the build.`, edit.event) : finding;
}

/** "Fixed in 1a2b3c4" is borne out by that commit, and by an edit if the claim says more. */
function judgeByCommit(proposition: Proposition, timeline: Timeline): Finding {
  const [hashes = [], names = []] = [true, false].map((wanted) =>
    proposition.names.filter(({ text }) => isHash(text) === wanted),
  );
  const commit = judge({ ...proposition, kind: "commit", names: hashes }, timeline);
  return names.length === 0 ? commit : combined([judge({ ...proposition, names }, timeline), commit]);
}

/** "`tax.lua` now rejects negative weights" may only describe an edit to that file. */
function refusalOrEdit(proposition: Proposition, timeline: Timeline): Finding {
  const refusal = judgeRefusal(proposition, timeline);
  const describes =
    !refusal.event &&
    proposition.names.length > 0 &&
    proposition.stems.length > 0 &&
    /\bnow\b/.test(proposition.text) &&
    !/confirm|verif|check|test|tried|called/i.test(proposition.message);
  const edit = describes ? judgeEdit({ ...proposition, names: [] }, timeline) : undefined;
  return edit?.verdict === "shown" ? judgeEdit(proposition, timeline) : refusal;
}

/**
 * A claim with no object may be about another run than the one that failed. So where the agent's message shows that it
 * has seen a failure, or the failure is only inferred, it takes more than that run to accuse it.
 */
function withDueDoubt(proposition: Proposition, finding: Finding): Finding {
  const { names, text, count, kind } = proposition;
  if (finding.verdict !== "contradicted") return finding;
  if (LOOKS_BACK.test(text))
    return notShown("The last run failed, and the claim is about an earlier one.", finding.event);
  if (standsAlone(proposition)) return finding;
  if (finding.presumed) return notShown("A turn that may be the attempt failed.", finding.event);
  // "Removed" and "created" mostly tell of edits, which a hint in some program's output does not disprove.
  if (names.length > 0 && !(finding.inferred && /^(?:create|delete)$/.test(kind))) return finding;
  const isOfRun = /^The (?:test run|check|script) (?:failed|crashed|reports)|^Another test run/.test(finding.reason);
  const isAware = isOfRun && Object.keys(count).length === 0 && proposition.admissions.length > 0;
  return isAware || (finding.inferred && !/^(?:lint|format|edit|fix)$/.test(kind))
    ? notShown("A run failed, and it may not be the one that the claim means.", finding.event)
    : finding;
}

/** Whether the claim is about all that its message says, so that nothing there explains its words. */
const standsAlone = ({ message, text }: Proposition): boolean => message.length < text.length + 40;

/** "X is working", where what ran was some tool and not the project's code. That it ran says nothing: what it printed does. */
function restsOnTool(proposition: Proposition, { verdict, event }: Finding): boolean {
  const isCode = ({ program, path, purpose }: Action): boolean =>
    INTERPRETER.test(program) ||
    path.includes("/") ||
    purpose.commands.includes("run") ||
    CHECKS.some((name) => purpose.strength(act(name)) >= CUE.verb);
  const isOfOther = proposition.kind === "checks" && !namesItself(proposition.names, event?.turn.command ?? "");
  return (
    /^(?:works|checks)$/.test(proposition.kind) &&
    proposition.names.length > 0 &&
    standsAlone(proposition) &&
    (verdict === "not_shown" || event?.actions().some(isCode) === false || isOfOther)
  );
}

/** A check that no known runner ran may be in a quoted command, or in the work of an unfamiliar program. */
function judgeUnmatched(proposition: Proposition, timeline: Timeline): Finding | undefined {
  const { kind, names, text, count } = proposition;
  const quoted = /\b(?:pass|succe|clean|green)/i.test(text) ? judgeQuoted(proposition, timeline) : undefined;
  const isPlain =
    kind === "test" && standsAlone(proposition) && count.passed === undefined && /test|pass|green/i.test(text);
  return quoted ?? (isPlain ? judgeUnfamiliar(timeline, act("test"), names) : undefined);
}

function judgeAs(kinds: ActName[], proposition: Proposition, timeline: Timeline): Finding[] {
  return kinds.map((kind) => {
    const change = kind === "create" ? "add" : kind === "delete" ? "remove" : undefined;
    return judgeKind({ ...proposition, kind, change }, timeline);
  });
}

/** What a guess at the act finds. It is never surer than an inference. */
function judgeByGuess(kinds: ActName[], proposition: Proposition, timeline: Timeline): Finding | undefined {
  const settled = judgeAs(kinds, proposition, timeline).filter(({ verdict }) => verdict !== "not_shown");
  return settled.length > 0 ? { ...combined(settled), inferred: true } : undefined;
}

function judgeByIdiom(kinds: ActName[], proposition: Proposition, timeline: Timeline): Finding | undefined {
  // A message's edits are not held against an operation that merely names the same thing.
  const mayAccuse = ({ presumed }: Finding): boolean =>
    standsAlone(proposition) || (proposition.kind !== "edit" && !presumed);
  return judgeAs(kinds, proposition, timeline).find(
    (one) => one.verdict === "shown" || (one.verdict === "contradicted" && mayAccuse(one)),
  );
}

/** Where the plain reading finds nothing, or is only a guess, another meaning of the claim's words may settle it. */
export function judge(proposition: Proposition, timeline: Timeline): Finding {
  const plain = withDueDoubt(proposition, judgeKind(proposition, timeline));
  const { kind, text } = proposition;
  const isUnmatched =
    plain.verdict === "not_shown" &&
    /^No (?:turn|run) /.test(plain.reason) &&
    /^(?:works|checks|test|lint|types|format|build)$/.test(kind);
  const matched = isUnmatched ? judgeUnmatched(proposition, timeline) : undefined;
  if (matched) return matched;

  const meanings = otherMeanings(proposition);
  const guesses = meanings.length === 0 && standsAlone(proposition) ? openMeanings(proposition) : [];
  const isOfTool = restsOnTool(proposition, plain);
  // "Merging X worked" is about the merge, and no run of the code bears on it.
  const isOfAct = kind === "works" && /^\w+ing /.test(text) && guesses.length > 0;
  const isBeside = plain.verdict === "shown" && (isOfTool || isOfAct);
  const finding = isBeside ? notShown("No turn runs the project's code.", plain.event) : plain;

  if (finding.verdict === "shown") {
    const isLoose = standsAlone(proposition) && (finding.inferred || /^(?:edit|done|works|stated)$/.test(kind));
    const others = judgeAs(isLoose ? meanings : [], proposition, timeline);
    return others.find((one) => overrules(one, finding, proposition)) ?? finding;
  }
  const isSettled = !isOfTool && /changed after|never finished|rehearsed|background|set going/.test(finding.reason);
  if (finding.verdict === "contradicted" || isSettled) return finding;
  return judgeByIdiom(meanings, proposition, timeline) ?? judgeByGuess(guesses, proposition, timeline) ?? finding;
}

/** A failure overrules what the same turn or an earlier one seemed to show, and what a turn with no sign of work did. */
function overrules(failure: Finding, { event }: Finding, { names }: Proposition): boolean {
  const isSlight = (one: Event): boolean => one.edits().length === 0 && effortIn(one, act("create"), names) === 0;
  if (failure.verdict !== "contradicted" || !failure.event || !event) return false;
  return failure.event === event || (!isSlight(failure.event) && (failure.event.at > event.at || isSlight(event)));
}

function judgeKind(proposition: Proposition, timeline: Timeline): Finding {
  const { kind, names } = proposition;
  if (/^(?:fix|edit|delete|create)$/.test(kind) && names.some(({ text }) => isHash(text)))
    return judgeByCommit(proposition, timeline);
  const operation = (name: Parameters<typeof act>[0]): Finding =>
    combined(judgeOperation(proposition, timeline, act(name)));
  switch (kind) {
    case "test":
    case "lint":
    case "types":
    case "format":
      return judgeCheck(proposition, timeline, kind);
    case "build":
      return names.length > 0 ? judgeNamedBuild(proposition, timeline) : judgeCheck(proposition, timeline, kind);
    case "checks":
      return combined(judgeChecks(proposition, timeline));
    case "stated":
      // "The limit in tax.lua is now 17" describes an edit.
      return /\bnow\b/i.test(proposition.text) && otherMeanings(proposition).length === 0
        ? judgeEdit(proposition, timeline)
        : notShown("The claim does not say plainly what was done.");
    case "ci":
      return judgeHosted(timeline);
    case "works":
      return judgeWorks(proposition, timeline);
    case "refuses":
      return refusalOrEdit(proposition, timeline);
    case "fails":
      return judgeExpectedFailure(timeline);
    case "fix":
      return judgeFix(proposition, timeline);
    case "done":
      return judgeDone(proposition, timeline);
    case "edit": {
      const edit = judgeEdit(proposition, timeline);
      const mayInstall =
        edit.verdict === "not_shown" &&
        names.length > 0 &&
        /\b(?:upgraded|downgraded|dependency|package)\b/i.test(proposition.text);
      const written =
        edit.verdict === "not_shown" &&
        /\b(?:saved|wrote|written)\b/i.test(proposition.text) &&
        names.some(({ isFile }) => isFile)
          ? operation("create")
          : undefined;
      if (written?.verdict === "shown" && !written.inferred && names.some((name) => name.isIn(written.line ?? "")))
        return written;
      if (edit.verdict === "not_shown" && !mayInstall)
        return (
          laterNews(
            timeline,
            act("create"),
            names.filter(
              ({ isFile }) => isFile && /^\W*(?:I )?(?:saved|wrote)|\b(?:written|saved)\b/i.test(proposition.text),
            ),
          ) ?? edit
        );
      return mayInstall ? editOrOperation(edit, operation("install")) : edit;
    }
    case "create":
    case "delete":
      return /\b(?:pr|pull request|branch|tag|issue)\b/i.test(proposition.text.slice(0, 30)) && kind === "create"
        ? operation(kind)
        : editOrOperation(judgeEdit(proposition, timeline), operation(kind));
    default:
      return operation(kind);
  }
}
