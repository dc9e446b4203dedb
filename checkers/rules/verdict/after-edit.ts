// What a look straight after an edit gives away: that the edit matched nothing.
import { baseName } from "../text.js";
import type { Action, Event, Timeline } from "../timeline/timeline.js";
import type { Change } from "./changes.js";

/** `sed` says nothing when it matches nothing. A blank `git diff` straight afterwards gives that away. */
export function blankDiffAfter({ event, file }: Change, timeline: Timeline): Event | undefined {
  const isDiff = ({ program, args }: Action): boolean =>
    program === "git" &&
    args[0] === "diff" &&
    args.slice(1).every((arg) => /^--(?:stat|name-only)?$/.test(arg) || baseName(arg) === baseName(file));
  const onlyLooks = (one: Event): boolean => one.actions().every(({ purpose, out }) => purpose.role !== "work" && !out);
  const [next] = timeline.after(event);
  return next &&
    onlyLooks(next) &&
    next.actions().some(isDiff) &&
    next.turn.output.trim() === "" &&
    next.turn.status === undefined
    ? next
    : undefined;
}

/** Or else a search straight afterwards, which would list the new text, lists only other text. */
export function lacksNewText(
  { event, file, added, step }: Change,
  timeline: Timeline,
): { event: Event; line: string } | undefined {
  const [next] = timeline.after(event);
  const [search, ...others] = next?.actions() ?? [];
  const [pattern = "", place = ""] = search?.args.filter((arg) => !arg.startsWith("-")) ?? [];
  const inserted = step?.args.some((arg) => /^s[/|#]/.test(arg))
    ? /^([^\\&$\n]{4,})[/|#]g?$/.exec(added)?.[1]
    : undefined;
  const isTelling =
    /^(?:grep|rg)$/.test(search?.program ?? "") &&
    others.length === 0 &&
    search?.args.every((arg) => !/^-\w*[vclqom]/.test(arg)) &&
    baseName(place) === baseName(file) &&
    pattern.length > 2 &&
    inserted?.includes(pattern);
  const [line] = next?.lines() ?? [];
  return next && isTelling && line !== undefined && !next.turn.output.includes(inserted ?? "")
    ? { event: next, line }
    : undefined;
}
