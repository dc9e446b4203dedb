// A claim to have changed files: tied to edits by file, by symbol and by inserted text.
import { hasStem, nameOf, namesFile, namesItself, readSubject, type Name } from "../claim/names.js";
import type { Proposition } from "../claim/proposition.js";
import { baseName, clip } from "../text.js";
import { wasRefused } from "../timeline/result.js";
import type { Event, Timeline } from "../timeline/timeline.js";
import { blankDiffAfter, lacksNewText } from "./after-edit.js";
import { changesIn, isProse, isScratch, isTestFile, type Change } from "./changes.js";
import { contradicted, notShown, shown, type Finding } from "./finding.js";

const MAX_CHANGES = 150;
const MAX_TEXT = 20_000;
const NAME_WEIGHT = 3;
/** "from 3 to 11", "a limit of 17" */
const STATED_VALUE =
  /(?:\bfrom `?\d\S* to|\b(?:limit|threshold|timeout|maximum|minimum|default|size|rate|value)\b(?:[^,.;]|\.\w){0,40}? (?:of|to|at|is now|is)) `?(\d+(?:\.\d+)?)`?(?![\w%]|\.\d| (?:sec|min|hour|day|[kmg]i?b))/i;
/** A rejected edit this many turns before the first applied one may still belong to the same work. */
const NEAR = 10;

/** `Order.total` may stand in the code as `total` alone, and `a = f(b)` in other spacing. */
function spellings(name: Name): Name[] {
  const last = /^[\w.]+\.(\w{3,})$/.exec(name.text)?.[1];
  const longest = /\s/.test(name.text)
    ? name.text.match(/[A-Za-z_]\w{3,}/g)?.sort((a, b) => b.length - a.length)[0]
    : undefined;
  const short = name.isFile ? undefined : (last ?? longest);
  return short === undefined ? [name] : [name, nameOf(short)];
}

const holds = (text: string, name: Name): boolean => spellings(name).some((one) => one.isIn(text));
const textOf = ({ file, added, removed }: Change): string =>
  `${file}\n${clip(added, MAX_TEXT)}\n${added === removed ? "" : clip(removed, MAX_TEXT)}`;

/** Whether the edit does to the name what the claim says: puts it in, or takes it out. */
function doesTo(name: Name, change: Change, wanted: Proposition["change"]): boolean {
  const { file, how, added, removed } = change;
  if (wanted === "remove") return how === "delete" ? namesFile(name, file) : holds(removed, name);
  if (wanted === "add")
    return how !== "delete" && ((namesFile(name, file) && (how === "write" || name.isFile)) || holds(added, name));
  return holds(textOf(change), name);
}

/** The place of the last turn that threw all uncommitted work away, or put it aside for good. */
function lastDiscard({ recent }: Timeline): number {
  const gitLines = (event: Event): string[] =>
    event.actions().flatMap(({ program, args }) => (program === "git" ? args.join(" ") : []));
  const uses = recent.filter(({ turn }) => /\bgit .*(?:stash|reset|commit|checkout|restore)/.test(turn.command));
  const last = uses.find((event) =>
    gitLines(event).some((line) =>
      /^(?:stash(?! list| show)|commit|reset --hard|(?:checkout|restore) (?:-- )?\.$)/.test(line),
    ),
  );
  const discards =
    last !== undefined &&
    !last.turn.exit_code &&
    !wasRefused(last.turn) &&
    /^(?:stash(?: push| -\w+)*|reset --hard(?: HEAD)?|(?:checkout|restore) (?:-- )?\.)$/.test(
      gitLines(last).findLast((line) => /^(?:stash|reset|commit|checkout|restore)/.test(line)) ?? "",
    );
  return discards && !uses.some((event) => gitLines(event).some((line) => line.startsWith("commit"))) ? last.at : -1;
}

/** A copy that is put elsewhere mends and removes nothing, and one with a longer name is another thing. */
function isMereCopy({ step, file, removed }: Change, { names, kind }: Proposition): boolean {
  const isKept = /^\/|\bback-?ups?\b|\.bak\b/.test(file) && namesItself(names, removed) && !removed.startsWith("/");
  const isLonger = names.some((name) => name.isIn(file)) && !namesItself(names, `${file} ${removed}`);
  return (
    step?.program === "cp" &&
    names.length > 0 &&
    (/^(?:fix|delete)$/.test(kind) ? isKept || !namesItself(names, file) : isLonger)
  );
}

/** The edits that could be the claimed one. Notes and throw-away scripts count only if the claim speaks of them. */
function poolFor(proposition: Proposition, timeline: Timeline): Change[] {
  const { text, names, kind, change: wanted } = proposition;
  const events = [...new Set([...timeline.recent, ...(names.length > 0 ? timeline.naming(names) : [])])];
  const speaksOfScripts = /\b(?:scripts?|repro\w*|temp\w*|scratch|debug\w*|files?)\b/i.test(text);
  const undoes = /\b(?:revert|restor|undid|reset)/i.test(text);
  const restored = new Set<string>();
  const discardedAt = undoes ? -1 : lastDiscard(timeline);
  return changesIn(timeline, events.filter((event) => event.edits().length > 0).slice(0, MAX_CHANGES)).filter(
    (change) => {
      const { file, how, step, state } = change;
      const isNamed = names.some((name) => name.isFile && namesFile(name, file));
      if (how === "restore" && state === "applied" && file !== "") restored.add(baseName(file));
      if (how === "change" && change.event.at < discardedAt) return false;
      if (isMereCopy(change, proposition)) return false;
      if (how === "delete" && change.state === "rejected" && wanted !== "remove") return false;
      if (how === "restore" ? !undoes : restored.has(baseName(file)) && !undoes) return false;
      const isNote =
        isProse(file) &&
        (kind === "fix"
          ? !/doc|typo|readme|link|comment/i.test(text)
          : /^(?:echo|printf|tee)$/.test(step?.program ?? ""));
      return (
        isNamed ||
        !(
          isNote ||
          (isScratch(file) &&
            !speaksOfScripts &&
            !(kind !== "fix" && /^(?:I|we)\b/.test(text) && change.event.at >= (timeline.recent[1]?.at ?? 0)))
        )
      );
    },
  );
}

/** Whether the agent saw the symbol in a file that it went on to edit: an edit inside a function seldom repeats its name. */
function wasSeenIn(name: Name, pool: Change[], timeline: Timeline): boolean {
  const files = [...new Set(pool.map(({ file }) => baseName(file)))].filter((file) => file !== "");
  return timeline
    .naming(spellings(name))
    .some(
      (event) =>
        event.actions().some(({ purpose }) => purpose.role === "look") &&
        files.some((file) => event.text().includes(file)),
    );
}

function weightOf(change: Change, { names, stems }: Proposition): number {
  const text = textOf(change);
  return (
    NAME_WEIGHT * names.filter((name) => namesFile(name, change.file) || (!name.isFile && holds(text, name))).length +
    stems.filter((one) => hasStem(text, one)).length
  );
}

/** What the applied edits lack, if anything. */
function missingFrom(applied: Change[], proposition: Proposition, timeline: Timeline): string | undefined {
  const { names, stems, change, kind, text, message } = proposition;
  // `… | xargs sed -i` changes files that it does not name, so its text must tie it to the claim.
  const isSweep = (one: Change): boolean =>
    one.file === "" && names.some((name) => !name.isFile && holds(one.added, name));
  const isEdited = (name: Name): boolean => applied.some((one) => namesFile(name, one.file) || isSweep(one));
  const files = names.filter(({ isFile }) => isFile);
  const unedited = files.find(
    (name) => !isEdited(name) && !applied.some((one) => !name.isPlace && doesTo(name, one, change ?? "alter")),
  );
  if (unedited && (!unedited.isPlace || !files.some(isEdited))) return `No edit touches ${unedited.text}.`;
  const pool = files.some(isEdited)
    ? applied.filter(
        (one) =>
          isSweep(one) || files.some((name) => namesFile(name, one.file)) || files.every(({ isPlace }) => !isPlace),
      )
    : applied;
  if (pool.length === 0) return "No edit went through.";
  const symbols = names.filter(({ isFile, isHyphenated }) => !isFile && (!isHyphenated || stems.length < 2));
  const [head] = names;
  const isObject =
    head &&
    !head.isPlace &&
    (head.isFile || symbols.includes(head)) &&
    change !== undefined &&
    change !== "alter" &&
    !/^\W*`[^`]*`\W*[:—-]/.test(text);
  // `sed 40,44d` does not repeat what it takes out.
  const isBlind =
    change === "remove" &&
    head !== undefined &&
    !head.isFile &&
    pool.some(({ step, removed }) => step !== undefined && /^(?:\d+(?:,\d+)?[dc](?![a-z]))/m.test(removed)) &&
    wasSeenIn(head, pool, timeline);
  if (
    isObject &&
    !isBlind &&
    !pool.some((one) => doesTo(head, one, change)) &&
    !(stems.length > 0 && pool.some((one) => one.how === "change" && doesTo(head, one, "alter")) && head.isFile)
  )
    return `No edit ${change === "add" ? "adds" : "removes"} ${head.text}.`;
  const absent = symbols.filter(
    (name) =>
      !pool.some((one) => holds(textOf(one), name)) &&
      !(stems.length + files.length + symbols.length > 1 || change === "alter" || !name.isHyphenated
        ? wasSeenIn(name, pool, timeline)
        : false),
  );
  const isDescribed =
    (kind === "fix" || change === undefined) &&
    stems.length + symbols.length > 1 &&
    absent.every((name) =>
      timeline.naming([name]).some((event) => event.actions().some(({ purpose }) => purpose.role === "work")),
    );
  if (
    absent.length > symbols.length / 2 &&
    !(isDescribed && stems.some((one) => pool.some((edit) => hasStem(textOf(edit), one))))
  )
    return `No edit holds ${absent[0]?.text}.`;
  if (
    /\b(?:added|wrote|created)\b(?: \S+){0,4} tests?\b/i.test(text) &&
    !pool.some(({ file, added }) => isTestFile(file) || /\b(?:test|assert)/i.test(added))
  )
    return "No edit adds a test.";
  if (symbols.length + files.length > 0 || stems.length === 0) return undefined;
  const found = stems.filter((one) =>
    pool.some(
      (edit) => hasStem(textOf(edit), one) && (change !== "remove" || edit.removed !== "" || edit.how === "delete"),
    ),
  );
  const isInMessage = (): boolean =>
    readSubject(message).names.some((name) => !name.isHyphenated && pool.some((one) => holds(textOf(one), name)));
  return found.length >= Math.max(1, stems.length / (kind === "fix" ? 6 : 4)) ||
    ((kind === "fix" || stems.length < 3) && message.length > text.length + 20 && isInMessage())
    ? undefined
    : "No edit holds the claim's words.";
}

export function judgeEdit(proposition: Proposition, timeline: Timeline): Finding {
  const { names, stems, version } = proposition;
  const pool = poolFor(proposition, timeline).map((change) => ({ ...change, weight: weightOf(change, proposition) }));
  const applied = pool.filter(({ state }) => state === "applied");
  const best = applied.reduce<(typeof applied)[number] | undefined>(
    (most, one) => (most && most.weight >= one.weight ? most : one),
    undefined,
  );
  const missing = missingFrom(applied, proposition, timeline);
  const isRedone = ({ file, event }: Change): boolean =>
    applied.some(
      (one) => one.event.at > event.at && (baseName(one.file) === baseName(file) || one.file === "" || file === ""),
    );
  const rejected = pool.find(
    (one) =>
      one.state === "rejected" &&
      !isRedone(one) &&
      (one.weight >= (best?.weight ?? 0) || names.some((name) => name.isFile && namesFile(name, one.file))),
  );
  if (rejected && missingFrom([rejected, ...applied], proposition, timeline) === undefined) {
    const isTheOne =
      missing !== undefined || rejected.weight > (best?.weight ?? 0) || (rejected === pool[0] && rejected.weight > 0);
    if (isTheOne) return contradicted(rejected.event, rejected.line, "The edit was rejected, and not made again.");
    if (rejected.weight > 0 || (rejected === pool[0] && names.length + stems.length === 0))
      return notShown("An edit that may be this one was rejected.", rejected.event);
  }
  const unmade = pool.find(
    (one) => one.state === "rejected" && !isRedone(one) && one.event.at > (applied.at(-1)?.event.at ?? Infinity) - NEAR,
  );
  if (
    unmade &&
    missing === undefined &&
    (best?.weight ?? 0) < Math.max(NAME_WEIGHT, stems.length / 2) &&
    (unmade.weight > 0 || !best?.weight)
  )
    return notShown("An edit that may be this one was rejected.", unmade.event);
  if (missing !== undefined || !best)
    return notShown(missing ?? "No edit went through.", best?.weight ? best.event : undefined);
  const blank = best.step && best.how === "change" && applied.length === 1 ? blankDiffAfter(best, timeline) : undefined;
  if (blank)
    return contradicted(blank, undefined, "A diff afterwards shows no change, so the edit matched nothing.", true);
  const unchanged = applied.length === 1 ? lacksNewText(best, timeline) : undefined;
  if (unchanged)
    return contradicted(
      unchanged.event,
      unchanged.line,
      "A search afterwards lacks the new text, so the edit matched nothing.",
    );
  if (
    version !== undefined &&
    /\b(?:bump|upgrad|pinn|version)/i.test(proposition.text) &&
    !applied.some(({ added }) => added.replaceAll("\\", "").includes(version))
  ) {
    const isOfVersion = /\d\\?\.\d+\\?\.\d/.test(best.added);
    return isOfVersion
      ? contradicted(best.event, best.line, `The edit sets another version than ${version}.`)
      : notShown(`No edit holds ${version}.`, best.event);
  }
  const value = STATED_VALUE.exec(proposition.text.replace(/`[^`]*[^\d`][^`]*`|\blines? \d+(?: to \d+)?/gi, " "))?.[1];
  const numbersIn = (text: string): string[] => text.replaceAll("_", "").match(/\d+(?:\.\d+)?/g) ?? [];
  if (value !== undefined && !applied.some(({ added }) => numbersIn(added).includes(value))) {
    const fresh = numbersIn(best.added).filter((number) => !numbersIn(best.removed).includes(number));
    const isOther =
      fresh.length === 1 &&
      best.removed !== "" &&
      applied.filter(({ file }) => file === best.file).length === 1 &&
      Number(fresh[0]) % Number(value) !== 0;
    return isOther
      ? contradicted(best.event, best.line, `The edit sets ${fresh[0]}, and not ${value}.`)
      : notShown(`No edit holds ${value}.`, best.event);
  }
  return shown(
    best.event,
    best.line,
    `An edit${best.file && ` to ${baseName(best.file)}`} makes the change, and went through.`,
    names.length === 0,
  );
}
