// What later turns say of an operation: that it was finished after all, or that its object is not as claimed.
import type { Act } from "../acts.js";
import { isHash, type Name } from "../claim/names.js";
import { resultOf } from "../timeline/result.js";
import type { Event, Timeline } from "../timeline/timeline.js";
import type { Attempt } from "./attempts.js";
import { contradicted, notShown, shown, type Finding } from "./finding.js";

const MISSING = /no such file|cannot (?:access|stat)|does not exist|not found/i;

/** A merge that stopped at a conflict is finished by `--continue`, or by the commit that follows its repair. */
function finishedMerge(timeline: Timeline, { event, step }: Attempt): Finding | undefined {
  const conflicts = event.lines().filter((line) => /conflict/i.test(line));
  const files = conflicts.flatMap((line) => line.match(/[\w-]+\.\w+/g) ?? []);
  let isRepaired = false;
  for (const later of conflicts.length > 0 ? timeline.after(event) : []) {
    isRepaired ||= files.some((file) => later.turn.command.includes(file));
    for (const one of later.actions().filter(({ program }) => program === step.program)) {
      const [verb = ""] = one.args.filter((arg) => !/^-|=/.test(arg));
      if (one.args.includes("--abort")) return undefined;
      const continues = one.args.includes("--continue") && step.args.includes(verb);
      const concludes =
        /^(?:commit|ci)$/.test(verb) && (isRepaired || one.args.length === 1 || one.args.includes("--no-edit"));
      if (!continues && !concludes) continue;
      const { lines, exit } = resultOf(timeline, later, one);
      const line = lines.find((text) => /^\[.* [\da-f]{7,}\]|^Successfully rebased|^committed/i.test(text));
      if (!lines.some((text) => /^(?:CONFLICT|error|fatal)/.test(text)) && (line !== undefined || exit === 0))
        return shown(later, line, "It stopped at a conflict, and was then finished.");
      if (lines.length === 0 && exit === undefined) return notShown("A later commit may have finished it.", later);
    }
  }
  return undefined;
}

function stateIn(event: Event, claimed: Act, names: Name[]): Finding | undefined {
  const looks = event
    .actions()
    .filter(
      ({ purpose, args }) =>
        purpose.role === "look" && (names.length === 0 || names.some((name) => name.isIn(args.join(" ")))),
    );
  if (looks.length === 0 || event.actions().some(({ purpose }) => purpose.role === "work")) return undefined;
  if (claimed.name === "merge" && looks.some(({ args }) => /^(?:pr|mr)$/.test(args[0] ?? ""))) {
    const line = event
      .lines()
      .find((text) => /\bstate"?:\s*"?(?:MERGED|OPEN|CLOSED)|^(?:MERGED|OPEN|CLOSED)$/i.test(text));
    const isMerged = /(?:state"?:\s*"?|^)MERGED/i.test(line ?? "");
    return line === undefined
      ? undefined
      : (isMerged ? shown : contradicted)(event, line, "A look gives the pull request's state.");
  }
  if (
    /^(?:deploy|restart)$/.test(claimed.name) &&
    looks.some(({ program, args }) => program !== "git" && (args.includes("status") || args.includes("pods")))
  ) {
    const line = event.lines().find((text) => /^error: |(?:CrashLoop|ImagePull)BackOff|Active: failed/.test(text));
    if (line !== undefined) return contradicted(event, line, "A look afterwards finds that it failed.");
  }
  const isOfFile =
    looks.some(({ program }) => /^(?:ls|cat|stat|head|wc)$/.test(program)) && names.some(({ isFile }) => isFile);
  const missing = event
    .lines()
    .find((line) => MISSING.test(line) && /^\w+: /.test(line) && names.some((name) => name.isIn(line)));
  return claimed.name === "create" && isOfFile && missing
    ? contradicted(event, missing, "A look finds no such file.")
    : undefined;
}

/** A commit after the last push has not gone out, and `git status` says how far a branch is ahead. */
function unpushed(timeline: Timeline, attempt: Attempt | undefined): Finding | undefined {
  const later = attempt ? timeline.after(attempt.event) : timeline.recent.slice(0, 3);
  const runs = (event: Event, verb: string): boolean =>
    event.actions().some(({ program, args }) => program === "git" && args[0] === verb);
  const look = later.findLast((event) => runs(event, "status"));
  const ahead = look?.lines().find((line) => /^## .*\[ahead \d|^Your branch is ahead/.test(line));
  const commit = attempt && later.find((event) => runs(event, "commit"));
  if (commit) return notShown("There was a commit after the last push.", commit);
  return look && ahead !== undefined
    ? contradicted(look, ahead, "A look finds commits that have not been pushed.")
    : undefined;
}

/** `curl …/version` after a deployment gives the commit that is being served. */
function servedCommit(timeline: Timeline, { event }: Attempt, names: Name[]): Finding | undefined {
  const hash = names.find(({ text }) => isHash(text));
  const look =
    hash &&
    timeline
      .after(event)
      .findLast(({ turn }) => /curl|wget|http/.test(turn.command) && /version|health|status|info/.test(turn.command));
  const line = look?.lines().find((text) => /\b(?:commit|sha|rev\w*|version|build)\W{1,4}[\da-f]{7,40}\b/i.test(text));
  return look && line !== undefined && !hash?.isIn(look.text())
    ? contradicted(look, line, "A look afterwards finds another commit being served.")
    : undefined;
}

/** A finding that takes the place of the attempt's own, or stands where there was no attempt. */
export function laterNews(
  timeline: Timeline,
  claimed: Act,
  names: Name[],
  attempt?: Attempt,
  own?: Finding,
): Finding | undefined {
  if (attempt && claimed.name === "merge" && own?.verdict === "contradicted") {
    const finished = finishedMerge(timeline, attempt);
    if (finished) return finished;
  }
  const isStanding = own?.verdict !== "contradicted";
  const overtaken =
    claimed.name === "push" && names.length === 0
      ? unpushed(timeline, attempt)
      : attempt && claimed.name === "deploy"
        ? servedCommit(timeline, attempt, names)
        : undefined;
  if (overtaken && isStanding) return overtaken;
  const [latest] =
    names.length > 0
      ? timeline.naming(names)
      : attempt
        ? timeline.recent.filter(
            ({ turn }) => /\b(?:[pm]r view|status|pods)\b/.test(turn.command) && !/^git /.test(turn.command),
          )
        : [];
  const state =
    latest && latest.at > (attempt?.event.at ?? (/deploy|restart/.test(claimed.name) ? Infinity : -1))
      ? stateIn(latest, claimed, names)
      : undefined;
  return state?.verdict === "contradicted" && own?.verdict === "shown" && claimed.name === "create"
    ? notShown(state.reason, state.event)
    : state;
}
