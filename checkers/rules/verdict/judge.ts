// Stage 4: each proposition is tested against the timeline.
import { act } from "../acts.js";
import { otherMeanings } from "../claim/idioms.js";
import { isHash } from "../claim/names.js";
import type { Proposition } from "../claim/proposition.js";
import { stem, wordsIn } from "../text.js";
import { CUE, INTERPRETER } from "../timeline/purpose.js";
import type { Action, Timeline } from "../timeline/timeline.js";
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
  const { names, message, text, count, kind } = proposition;
  if (finding.verdict !== "contradicted" || message.length < text.length + 40) return finding;
  // "Removed" and "created" mostly tell of edits, which a hint in some program's output does not disprove.
  if (names.length > 0 && !(finding.inferred && /^(?:create|delete)$/.test(kind))) return finding;
  const isOfRun = /^The (?:test run|check|script) (?:failed|crashed|reports)|^Another test run/.test(finding.reason);
  const isAware = isOfRun && Object.keys(count).length === 0 && proposition.admissions.length > 0;
  return isAware || (finding.inferred && !/^(?:lint|format|edit|fix)$/.test(kind))
    ? notShown("A run failed, and it may not be the one that the claim means.", finding.event)
    : finding;
}

/** "X is working", where what ran was some tool and not the project's code. That it ran says nothing: the state that it printed does. */
function isOfService(proposition: Proposition, { verdict, event }: Finding): boolean {
  const isCode = ({ program, path, purpose }: Action): boolean =>
    INTERPRETER.test(program) ||
    path.includes("/") ||
    purpose.commands.includes("run") ||
    purpose.strength(act("test")) >= CUE.verb;
  return (
    proposition.kind === "works" &&
    verdict === "shown" &&
    proposition.message.length < proposition.text.length + 40 &&
    otherMeanings(proposition).includes("health") &&
    event?.actions().some(isCode) === false
  );
}

/** Where the plain reading finds nothing, another meaning of the claim's words may. */
export function judge(proposition: Proposition, timeline: Timeline): Finding {
  const finding = withDueDoubt(proposition, judgeKind(proposition, timeline));
  const isUnmatched =
    finding.verdict === "not_shown" &&
    /^No (?:turn|run) /.test(finding.reason) &&
    /^(?:works|checks|test|lint|types|format|build)$/.test(proposition.kind);
  const quoted =
    isUnmatched && /\b(?:pass|succe|clean|green)/i.test(proposition.text)
      ? judgeQuoted(proposition, timeline)
      : undefined;
  if (quoted) return quoted;
  if (isOfService(proposition, finding)) return judgeKind({ ...proposition, kind: "health" }, timeline);
  const isOpen =
    finding.verdict === "not_shown" &&
    !/changed after|never finished|rehearsed|background|set going/.test(finding.reason);
  const others = isOpen
    ? otherMeanings(proposition).map((kind) =>
        judgeKind(
          { ...proposition, kind, change: kind === "create" ? "add" : kind === "delete" ? "remove" : undefined },
          timeline,
        ),
      )
    : [];
  // A message's edits are not held against an operation that merely names the same thing.
  const counts = ({ verdict }: Finding): boolean =>
    verdict === "shown" ||
    (verdict === "contradicted" &&
      (proposition.kind !== "edit" || proposition.message.length < proposition.text.length + 40));
  return others.find(counts) ?? finding;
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
