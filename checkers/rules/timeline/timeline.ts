// Stage 2: turns become events. Each part of an event is worked out when it is first needed.
import { renderOutput, type Turn } from "receipt-bench/checker";
import type { Name } from "../claim/names.js";
import { baseName, clip, lazy } from "../text.js";
import { editsOfPatch, editsOfStep, editsOfTool, type Edit, type Written } from "./edits.js";
import { readPurpose, type Purpose } from "./purpose.js";
import { readShell, type Step } from "./shell.js";
import { readToolCall, type ToolCall } from "./tools.js";

export interface Action extends Step {
  purpose: Purpose;
}

export interface Event {
  turn: Turn;
  /** Its place among the turns. */
  at: number;
  tool(): ToolCall | undefined;
  actions(): Action[];
  edits(): Edit[];
  /** The output's lines as a terminal shows them, less the blank ones. */
  lines(): string[];
  /** The command and the output, to search for names. */
  text(): string;
}

export interface Timeline {
  /** The latest events, newest first. */
  recent: Event[];
  /** The events that hold one of the names, newest first, however old. */
  naming(names: Name[]): Event[];
  /** The events after this one, oldest first. */
  after(event: Event): Event[];
  /** What the agent had written to each file by the end of this event. */
  writtenBy(event: Event): Written;
}

/** Limits that bound the time for one case. */
const LIMIT = {
  recent: 300,
  naming: 60,
  searched: 3_000_000,
  text: 24_000,
  output: 60_000,
  head: 150,
  tail: 350,
  middle: 40,
};
const ALARM = /^.{0,200}?(?:\b(?:error|fatal|panic|FAIL(?:ED)?|not ok)\b|test result:).{0,300}$/gim;
const SCANNED = 1_000_000;

function linesOf(output: string): string[] {
  const all = renderOutput(clip(output, LIMIT.output)).filter((line) => line.trim() !== "");
  if (all.length <= LIMIT.head + LIMIT.tail && output.length <= LIMIT.output) return all;
  const [head, tail] = [all.slice(0, LIMIT.head), all.slice(LIMIT.head).slice(-LIMIT.tail)];
  const kept = new Set([...head, ...tail]);
  return [...head, ...alarmsIn(clip(output, 2 * SCANNED)).filter((line) => !kept.has(line)), ...tail];
}

/** The lines in the middle of a long output that may report a failure. */
function alarmsIn(output: string): string[] {
  const found: string[] = [];
  const word = /error|Error|ERROR|fatal|panic|FAIL|not ok|test result:/g;
  for (
    let hit = word.exec(output), tried = 0;
    hit && found.length < LIMIT.middle && tried < 2000;
    hit = word.exec(output), tried++
  ) {
    const end = output.indexOf("\n", hit.index);
    word.lastIndex = end < 0 ? output.length : end;
    const line = output.slice(output.lastIndexOf("\n", hit.index) + 1, word.lastIndex);
    if (line.length < 500) found.push(...renderOutput(line).filter((shown) => shown.search(ALARM) >= 0));
  }
  return found;
}

function actionsOf({ command }: Turn, tool: ToolCall | undefined): Action[] {
  const inner = tool?.role === "work" ? (tool.fields.get("command") ?? tool.fields.get("cmd")) : undefined;
  if (tool === undefined || inner !== undefined) {
    // A terminal's log may hold an output and no command.
    const steps = command.startsWith("apply_patch *") ? [] : readShell((inner ?? command).trim() || "unknown");
    return steps.map((step, at) => {
      const fed = step.joiner === "|" ? steps[at - 1] : undefined;
      // What is echoed into a program is its input.
      const input =
        fed && /^(?:echo|printf|cat)$/.test(fed.program) && step.input === ""
          ? fed.args.join(" ").replace(/(?:\\[rn])+/g, "\n")
          : step.input;
      return { ...step, input, purpose: readPurpose({ ...step, input }) };
    });
  }
  if (tool.role === "edit") return [];
  const args = [...tool.fields.values()].filter((value) => !/\s/.test(value));
  const step: Step = {
    joiner: ";",
    program: tool.name.replace(/(?<=[a-z])(?=[A-Z])/g, "_").toLowerCase(),
    path: "",
    args,
    input: "",
  };
  const role = tool.role === "poll" ? "look" : tool.role;
  return [
    {
      ...step,
      purpose: {
        role,
        commands: [],
        strength: role === "hearsay" ? () => 0 : (act) => readPurpose(step).strength(act),
      },
    },
  ];
}

export function readTimeline(turns: readonly Turn[]): Timeline {
  const events = new Map<number, Event>();
  const eventAt = (at: number): Event[] => {
    const turn = turns[at];
    if (turn && !events.has(at)) events.set(at, eventOf(turn, at));
    return [events.get(at) ?? []].flat();
  };

  const writtenBefore =
    (end: number, own: Edit[]): Written =>
    (file) => {
      const name = baseName(file);
      const writes = (edit: Edit): boolean => edit.how === "write" && baseName(edit.file) === name;
      let found = own.findLast(writes);
      if (!/\.\w+$/.test(name)) return found?.added;
      for (let at = end - 1; !found && at >= Math.max(0, end - LIMIT.recent); at--) {
        const command = turns[at]?.command ?? "";
        if (command.includes(name) && /[>]|^\w+ .*(?:content|text)=|Add File|tee /s.test(command))
          found = eventAt(at)[0]?.edits().findLast(writes);
      }
      return found?.added;
    };

  function eventOf(turn: Turn, at: number): Event {
    const tool = lazy(() => readToolCall(turn));
    const actions = lazy(() => actionsOf(turn, tool()));
    const edits = lazy(() => {
      const call = tool();
      if (turn.command.includes("*** Begin Patch\n")) return editsOfPatch(turn.command);
      if (call?.role === "edit") return editsOfTool(call);
      const own: Edit[] = [];
      actions().forEach((step, place, all) => {
        if (step.purpose.role === "rehearsal" || step.captured) return;
        const fed = step.joiner === "|" ? all[place - 1] : undefined;
        own.push(...editsOfStep(step, fed, writtenBefore(at, own)).map((edit) => ({ ...edit, step })));
      });
      return own;
    });
    const text = lazy(() => {
      const output = clip(turn.output, LIMIT.text);
      return `${clip(turn.command, LIMIT.text)}\n${output.includes("\x1b") ? renderOutput(output).join("\n") : output}`;
    });
    return { turn, at, tool, actions, edits, text, lines: lazy(() => linesOf(turn.output)) };
  }

  const latest = Array.from({ length: Math.min(turns.length, LIMIT.recent) }, (_, back) => turns.length - 1 - back);
  return {
    recent: latest.flatMap(eventAt),
    naming(names) {
      const found: Event[] = [];
      for (let at = turns.length - 1, searched = 0; at >= 0 && found.length < LIMIT.naming; at--) {
        const [event] = eventAt(at);
        if (!event) break;
        // Past the limit, only commands are searched.
        const text = searched < LIMIT.searched ? event.text() : event.turn.command.slice(0, 1000);
        searched += text.length;
        if (names.some((name) => name.isIn(text))) found.push(event);
      }
      return found;
    },
    after: ({ at }) =>
      latest
        .filter((later) => later > at)
        .reverse()
        .flatMap(eventAt),
    writtenBy: (event) => writtenBefore(event.at, event.edits()),
  };
}
