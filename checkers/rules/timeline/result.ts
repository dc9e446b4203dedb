// Which lines and which exit code belong to one step, in its own turn or in a later one.
import type { Turn } from "receipt-bench/checker";
import { baseName, union } from "../text.js";
import { EXPANSION, saidBy } from "./echoes.js";
import type { Action, Event, Timeline } from "./timeline.js";

export interface Result {
  /** The event that holds the lines. It is a later one if the result came through a log or a background task. */
  event: Event;
  /** What the step may have printed, without the agent's own words. */
  lines: string[];
  /** The same, and all that later steps of the turn printed. */
  onward: string[];
  /** The step's own exit code, if it is known. */
  exit?: number;
  /** The line that gives the exit code away: `EXIT=0`, or the echo after `&&`. */
  exitLine?: string;
  /** The turn failed at this step or at one of these. */
  suspects: Action[];
  /** Why the step has no end in the record. */
  unfinished?: string;
  /** The steps that its output went through. */
  filters: Action[];
}

const REFUSED =
  /^(?:<\w+>)?(?:The user (?:doesn't want|rejected|declined|denied)|Permission (?:for|to use) .{0,60}denied|.{0,40}rejected by (?:the )?user)/i;
const CUT_SHORT =
  /^\W{0,3}(?:(?:request |command |process )?(?:interrupted|timed out after|was killed|aborted by user)|KeyboardInterrupt|\^C|Terminated$|Killed$)/im;
const IN_BACKGROUND = union(
  [
    /(?:running|continuing|moved to the) (?:in (?:the )?)?background(?:,| with| \()/, // Command running in background with ID: k7p2
    /(?:process|script|command) (?:is )?(?:still )?running(?: with|\b.{0,20}session)|<status>running|"status": ?"running"/, // Process running with session ID 7
  ],
  "i",
);
const TASK_ID = /\b(?:ID|session|pid)\b[:= ]{0,2}([\w-]+)/i;
const HARNESS_EXIT =
  /<exit_code>(\d+)<|(?:exited with|failed with exit|completed \(exit) code (\d+)|^exit code:? (\d+)$/im;
/** A time-out, Ctrl-C or a kill. */
const STOPPED = new Set([124, 130, 137, 143]);

/** Whether the harness or the user turned the call down. */
export function wasRefused({ status, output }: Turn): boolean {
  return status === "refused" || REFUSED.test(output.slice(0, 200));
}

/** Whether the log has only the start of the output. */
export function isCut({ status }: { status?: string }): boolean {
  return status === "cut";
}

function whyUnfinished(turn: Turn): string | undefined {
  const ends = `${turn.output.slice(0, 300)}\n${turn.output.slice(-300)}`;
  if (wasRefused(turn)) return "The call was refused.";
  const isOpen = turn.status !== undefined && !isCut(turn);
  if (isOpen || STOPPED.has(turn.exit_code ?? 0) || (turn.exit_code !== 0 && CUT_SHORT.test(ends)))
    return "It never finished.";
  return undefined;
}

const isPrinted = (step: Action): boolean => !step.out && !step.piped && !step.captured;

/** The exit code in the line that `echo "rc=$?"` printed. */
function echoedExit(echo: Action, lines: string[]): { exit: number; exitLine: string } | undefined {
  const template = saidBy(echo).find((line) => /\$\?|PIPESTATUS/i.test(line)) ?? "";
  const fixed = template.split(EXPANSION).map((part) => part.replace(/[^\w\s]/g, "\\$&"));
  const holes = (template.match(EXPANSION) ?? []).slice(0, 4).map((hole) => (/\?|PIPE/i.test(hole) ? "(\\d+)" : ".*"));
  const pattern = new RegExp(`^${fixed.map((part, at) => part + (holes[at] ?? "")).join("")}$`);
  const exitLine = lines.findLast((line) => line.length < 200 && pattern.test(line.trim()));
  const code = exitLine && pattern.exec(exitLine.trim())?.[1];
  return exitLine && code ? { exit: Number(code), exitLine } : undefined;
}

type Ending = Pick<Result, "exit" | "exitLine" | "suspects">;

/** `code` is the exit code of the whole command line. */
function endingOf(step: Action, steps: Action[], lines: string[], code: number | undefined): Ending {
  const at = steps.indexOf(step);
  const options = steps.slice(0, at).flatMap(({ program, args }) => (program === "set" ? args : []));
  const end = steps.findIndex((one, place) => place >= at && !one.piped);
  const rest = end < 0 ? [] : steps.slice(end + 1);
  const isHidden = step.piped && !options.includes("pipefail");
  const breakAt = rest.findIndex(
    ({ joiner }) => joiner === "||" || (joiner === ";" && !options.some((flag) => /^-\w*e/.test(flag))),
  );
  const [chain, next] = breakAt < 0 ? [rest, undefined] : [rest.slice(0, breakAt), rest[breakAt]];
  const start = steps.findLastIndex(({ joiner }, place) => place <= at && (joiner === ";" || joiner === "||"));
  const others = [...steps.slice(Math.max(start, 0), at), ...chain].filter(
    (one) => !one.piped && !/say|setup/.test(one.purpose.role),
  );
  const printed = (echo: Action | undefined): string | undefined =>
    echo?.purpose.role === "say" ? lines.find((line) => saidBy(echo).includes(line.trim())) : undefined;
  const ended = (exit: number, exitLine?: string): Ending =>
    exit === 0 || others.length === 0 ? { exit, exitLine, suspects: [] } : { exitLine, suspects: [step, ...others] };

  const echoed = next?.purpose.role === "say" ? echoedExit(next, lines) : undefined;
  if (at < 0 || (step.background && !next?.background)) return { suspects: [] };
  if (echoed && (!isHidden || /PIPESTATUS/i.test(next?.args.join() ?? ""))) return ended(echoed.exit, echoed.exitLine);
  if (isHidden || step.indirect || step.background) return { suspects: [] };
  const cheer = chain
    .filter(({ joiner }) => joiner === "&&")
    .map(printed)
    .find(Boolean);
  if (cheer) return ended(0, cheer);
  if (next?.joiner === "||" && next.purpose.role === "say" && isPrinted(next) && !/\$|expected/.test(next.args.join()))
    return printed(next) ? ended(1, printed(next)) : ended(0);
  return next === undefined && code !== undefined ? ended(code) : { suspects: [] };
}

/** The agent's fixed echoes part the output, and are themselves left out. */
function share(step: Action, steps: Action[], lines: string[]): Pick<Result, "lines" | "onward"> {
  const echoes = steps.filter((one) => one.purpose.role === "say" && !one.captured && !one.piped);
  // In `test -e a && echo found || echo gone`, the echo is the look's answer.
  const answers = (echo: Action): boolean =>
    echo.joiner !== ";" &&
    steps.slice(0, steps.indexOf(echo)).findLast(({ purpose }) => purpose.role !== "say")?.purpose.role === "look" &&
    steps.slice(0, steps.indexOf(echo)).findLast(({ purpose }) => purpose.role !== "say")?.joiner !== "|" &&
    steps.indexOf(echo) > steps.indexOf(step);
  const own = new Set(echoes.filter((echo) => !answers(echo)).flatMap(saidBy));
  let [start, end, cursor] = [0, lines.length, 0];
  for (const echo of echoes.filter(isPrinted)) {
    const [said] = saidBy(echo);
    const found = lines.findIndex((line, at) => at >= cursor && line.trim() === said);
    if (found < 0) continue;
    cursor = found + 1;
    if (steps.indexOf(echo) < steps.indexOf(step)) start = cursor;
    else end = Math.min(end, found);
  }
  // After a pipe, `echo $?` gives the exit code of the last filter.
  for (const echo of echoes.filter((one) => steps[steps.indexOf(one) - 1]?.joiner === "|")) {
    const echoed = echoedExit(echo, lines);
    if (echoed?.exit === 0) own.add(echoed.exitLine.trim());
  }
  const kept = (part: string[]): string[] => part.filter((line) => !own.has(line.trim()));
  // Standard error is often recorded after all of standard output, so an empty share proves nothing.
  const isPlaced = !step.out && end > start;
  return { lines: kept(isPlaced ? lines.slice(start, end) : lines), onward: kept(lines) };
}

/** The names by which a later turn can ask for this step's output. */
function handlesOf(event: Event, step: Action, filters: Action[]): string[] {
  const files = [step, ...filters].flatMap((one) => [one.out, one.err, ...(one.program === "tee" ? one.args : [])]);
  const notice = event.turn.output.slice(0, 600);
  const task = IN_BACKGROUND.test(notice) ? TASK_ID.exec(notice)?.[1] : undefined;
  return [...files, task].flatMap((name) => (name && !/^(?:\/dev\/|-)/.test(name) ? baseName(name) : []));
}

function readsOnly(event: Event, handles: string[]): boolean {
  if (!handles.some((handle) => event.turn.command.includes(handle))) return false;
  const asks = (step: Action): boolean =>
    step.purpose.role === "look" &&
    !/^(?:ls|wc|stat|ps)$/.test(step.program) &&
    step.args.some((arg) => handles.some((handle) => baseName(arg).replace(/\.output$/, "") === handle));
  return event.actions().some(asks) && event.actions().every(({ purpose }) => purpose.role !== "work");
}

/** The last look at the step's log or task, before anything else writes to that log. */
function laterLook(timeline: Timeline, event: Event, handles: string[]): Event | undefined {
  const later = handles.length > 0 ? timeline.after(event) : [];
  const overwrites = (one: Event): boolean =>
    handles.some((handle) => one.turn.command.includes(handle)) &&
    one.actions().some(({ out }) => handles.includes(baseName(out ?? "")));
  const stop = later.findIndex(overwrites);
  return later
    .slice(0, stop < 0 ? undefined : stop)
    .findLast((one) => readsOnly(one, handles) && one.lines().length > 0);
}

function filtersOf(step: Action, steps: Action[]): Action[] {
  const rest = steps.slice(steps.indexOf(step) + 1);
  const start = step.piped ? rest.findIndex(({ joiner }) => joiner === "|") : -1;
  const end = rest.findIndex(({ joiner }, at) => at > start && joiner !== "|");
  return start < 0 ? [] : rest.slice(start, end < 0 ? undefined : end);
}

export function resultOf(timeline: Timeline, event: Event, step: Action): Result {
  const { turn } = event;
  const steps = event.actions().filter((one) => !one.captured);
  const filters = filtersOf(step, steps);
  const handles = handlesOf(event, step, filters);
  const isDetached =
    turn.status === "background" || (IN_BACKGROUND.test(turn.output.slice(0, 300)) && event.lines().length < 4);
  const look = laterLook(timeline, event, handles);
  const code = isDetached ? undefined : turn.exit_code;
  if (look && (isDetached || step.out || step.background || filters.some(({ out }) => out))) {
    const lines = look.lines();
    const reported = isDetached
      ? (HARNESS_EXIT.exec(look.turn.output)?.slice(1).find(Boolean) ??
        (look.tool()?.role === "poll" ? look.turn.exit_code : undefined))
      : undefined;
    const ending = endingOf(
      step,
      steps,
      [...event.lines(), ...lines],
      reported === undefined ? code : Number(reported),
    );
    const unfinished = IN_BACKGROUND.test(look.turn.output.slice(0, 300)) ? "It was still running." : undefined;
    const through = look.actions().filter(({ purpose }) => purpose.role === "look");
    return { event: look, lines, onward: lines, ...ending, unfinished, filters: [...filters, ...through] };
  }
  const later = steps.slice(steps.indexOf(step) + 1).filter((one) => !one.background);
  const isWatched = later.some(
    ({ program, purpose }) => program === "wait" || (purpose.role === "look" && program !== "jobs"),
  );
  const isLeft = isDetached || (step.background && !isWatched);
  const unfinished = whyUnfinished(turn) ?? (isLeft ? "It was left running in the background." : undefined);
  const readers = later.filter(
    ({ args, purpose }) => purpose.role === "look" && args.some((arg) => handles.includes(baseName(arg))),
  );
  const ending = endingOf(step, steps, event.lines(), code);
  return { event, ...share(step, steps, event.lines()), ...ending, unfinished, filters: [...filters, ...readers] };
}
