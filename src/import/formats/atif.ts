import type { Draft } from "../../record/index.js";
import { plainResult } from "../chat.js";
import { within, type Entry } from "../entries.js";
import { runFormat, type Log } from "../format.js";
import { Run, type At, type Call } from "../run.js";
import { isShell } from "../tools.js";
import { decoded, dig, fieldsOf, idOf, listOf, outputOf, stringOf, textOf, type Fields } from "../values.js";

const SCREEN_TITLE = /^(Current terminal state:\n)?(New Terminal Output|Current Terminal Screen):\n+/m;
const NOT_RUN = /^(Previous response had parsing errors|Please always provide EXACTLY ONE action)/;
const PLACEHOLDER = "[tool call]";

/** Terminus records one screen for a step's commands. Each gets the part below its own echo, if all can be found. */
function splitScreen(screen: string, calls: Call[]): string[] | undefined {
  const lines = screen.split("\n");
  let from = 0;
  const echoes = calls.map(({ command }) => {
    const typed = command.split("\n", 1)[0]?.trim();
    const found = lines.findIndex(
      (line, at) => at >= from && /[$#>] /.test(line) && line.trimEnd().endsWith(` ${typed}`),
    );
    from = found + 1;
    return found;
  });
  if (echoes.includes(-1)) return undefined;
  return echoes.map((echo, index) => lines.slice(echo + 1, echoes[index + 1]).join("\n"));
}

function answerFromScreen(run: Run, text: string, calls: Call[]): void {
  const title = SCREEN_TITLE.exec(text);
  const screen = title ? text.slice(title.index + title[0].length) : text;
  const typed = calls.filter(({ tool }) => isShell(tool ?? ""));
  const parts = splitScreen(screen, typed);
  const last = typed.at(-1) ?? calls.at(-1);
  for (const call of calls) {
    const whole = call === last ? screen : "";
    run.answer(call, { output: parts?.[typed.indexOf(call)] ?? whole });
  }
}

/** Where a file has no `tool_calls`, the commands are still in the reply: as JSON, as XML or in a fence. */
function commandsIn(text: string): { commands: string[]; words: string } {
  const json = fieldsOf(decoded(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1)));
  if (Array.isArray(json.commands)) {
    const commands = json.commands.flatMap((command) => stringOf(dig(command, "keystrokes")) ?? []);
    return { commands, words: textOf([json.analysis, json.plan]) };
  }
  const marked = /<keystrokes[^<>]*>([^]*?)(?:<\/keystrokes>|$)|```bash\n([^]*?)(?:\n```|$)/g;
  const commands = [...text.matchAll(marked)].map((match) => match[1] ?? match[2] ?? "");
  return { commands, words: text.replace(marked, "") };
}

function readResults(run: Run, results: Fields[], calls: Call[], at: At, log: Log): void {
  const unnamed = results.filter((result) => !idOf(result.source_call_id));
  for (const result of results.filter((one) => !unnamed.includes(one))) {
    const call = run.callFor(idOf(result.source_call_id), at);
    if (call) run.answer(call, plainResult(outputOf(result.content), call), at);
  }
  const open = calls.filter((call) => !call.result);
  const texts = unnamed.map((result) => outputOf(result.content));
  const screen = texts.join("\n");
  if (texts.length === 0) return;
  if (open.length === 0) return log.leaveOut(at.source, "a result whose call is not in the log");
  if (texts.length !== open.length || SCREEN_TITLE.test(screen)) return answerFromScreen(run, screen, open);
  for (const [index, call] of open.entries()) run.answer(call, plainResult(texts[index] ?? "", call));
}

function readAgentStep(run: Run, step: Fields, inline: boolean, at: At, log: Log): void {
  const results = listOf(dig(step, "observation", "results")).map(fieldsOf);
  const text = textOf(step.message);
  const refused = !step.tool_calls && NOT_RUN.test(outputOf(results[0]?.content));
  const { commands, words } =
    inline && results.length > 0 && !refused ? commandsIn(text) : { commands: [], words: text };
  if (words !== PLACEHOLDER) run.say(words, at);
  const calls = commands.map((command) => run.command(command.replace(/\n$/, ""), at, "bash_command"));
  for (const { function_name, arguments: args, tool_call_id } of listOf(step.tool_calls).map(fieldsOf)) {
    if (typeof function_name === "string") calls.push(run.call(function_name, args, idOf(tool_call_id), at));
    else log.corrupt(at.source, "a tool call with no name");
  }
  if (!refused) readResults(run, results, calls, at, log);
}

function readTrajectory(entry: Entry, log: Log, parent?: string): Draft[] {
  const { steps, agent, session_id, subagent_trajectories } = fieldsOf(entry.value);
  const [harness, harness_version, model] = ["name", "version", "model_name"].map((key) => stringOf(dig(agent, key)));
  const run = new Run(log, { harness, harness_version, model, parent });
  const inline = listOf(steps).every((step) => listOf(dig(step, "tool_calls")).length === 0);
  for (const [index, step] of listOf(steps).map(fieldsOf).entries()) {
    const source = within(entry, `steps[${index}]`);
    const at = { source, micros: log.time(step.timestamp, source) };
    if (step.is_copied_context === true) continue;
    if (typeof step.source !== "string") log.corrupt(source, "a step with no source");
    else if (step.source === "agent") readAgentStep(run, step, inline, at, log);
    else {
      run.hear(textOf(step.message));
      if (step.source === "user") run.reply(textOf(step.message), at);
      const results = listOf(dig(step, "observation", "results")).map(fieldsOf);
      readResults(
        run,
        results.filter((result) => result.source_call_id && result.content),
        [],
        at,
        log,
      );
    }
  }
  const names = [harness ?? "atif", model];
  const drafts = run.close([parent, ...names], idOf(session_id));
  const subagents = listOf(subagent_trajectories).flatMap((value, index) => {
    const source = within(entry, `subagent_trajectories[${index}]`);
    return readTrajectory({ ...entry, value, source }, log, drafts[0]?.agent ?? names[0]);
  });
  return [...drafts, ...subagents];
}

/** Harbor's Agent Trajectory Interchange Format. */
export const atif = runFormat(
  "atif",
  2,
  (value) => /^ATIF/i.test(stringOf(dig(value, "schema_version")) ?? "") && Array.isArray(dig(value, "steps")),
  readTrajectory,
);
