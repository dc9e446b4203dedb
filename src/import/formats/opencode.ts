import type { Draft } from "../../record/index.js";
import { within, type Entry } from "../entries.js";
import { runFormat, type Log } from "../format.js";
import { Run, type At, type Result } from "../run.js";
import {
  namesIn,
  dig,
  fieldsOf,
  hasFields,
  idOf,
  integerOf,
  listOf,
  outputOf,
  stringOf,
  type Fields,
} from "../values.js";
import { between, exitOf } from "../wrappers.js";

const QUIET_PARTS = namesIn("reasoning step-start step-finish snapshot patch file agent retry compaction subtask");
const SHELL_NOTES = /\n*<(?:bash|shell)_metadata>\n([^<]*)<\/(?:bash|shell)_metadata>\s*$/;
/** It opens an output of which the end was kept. */
const SHORTENED = /^\.\.\.output truncated\.\.\.\n\nFull output saved to: .*\n\n/;
const REFUSED = /^(Error: )?The user (rejected permission|has specified a rule|dismissed)/;
const USERS_COMMAND = "The following tool was executed by the user";

function resultOf({ status, output: given, error, metadata }: Fields): Result | undefined {
  if (status === "error") {
    const output = outputOf(error);
    return {
      output,
      status: REFUSED.test(output) ? "refused" : /execution aborted/i.test(output) ? "interrupted" : undefined,
      flag: "error",
    };
  }
  if (status !== "completed") return undefined;
  const text = outputOf(given).replace(SHORTENED, "");
  const notes = SHELL_NOTES.exec(text.slice(-1000));
  const output = notes ? text.slice(0, -notes[0].length) : text;
  const said = notes?.[1] ?? "";
  if (/terminated command|aborted the command/.test(said) || dig(metadata, "exit") === null)
    return { output, status: "interrupted" };
  return {
    output,
    status: said.includes("truncated output") ? "cut" : undefined,
    ...exitOf(integerOf(dig(metadata, "exit"))),
  };
}

function readTool(run: Run, part: Fields, at: At, log: Log): void {
  if (typeof part.tool !== "string") return log.corrupt(at.source, "a tool call with no name");
  const state = fieldsOf(part.state);
  const call = run.call(part.tool, state.input, idOf(part.callID), at);
  const result = resultOf(state);
  if (!result) return;
  if (call.delegates) {
    const child = idOf(dig(state, "metadata", "sessionId"));
    call.subagent = child && `opencode/${child}`;
    result.output =
      between(result.output, "<task_result>", "</task_result>") ?? result.output.replace(/<task_metadata>[^]*/, "");
  }
  run.answer(call, result, { micros: log.time(dig(state, "time", "end"), at.source) });
}

function readExport(entry: Entry, log: Log): Draft[] {
  const { id, parentID, version } = fieldsOf(dig(entry.value, "info"));
  const [session, parent] = [idOf(id), idOf(parentID)];
  const run = new Run(log, {
    harness: "opencode",
    harness_version: stringOf(version),
    parent: parent && `opencode/${parent}`,
  });
  let isUsers = false;
  for (const [index, message] of listOf(dig(entry.value, "messages")).entries()) {
    const [info, parts] = [fieldsOf(dig(message, "info")), listOf(dig(message, "parts")).map(fieldsOf)];
    const source = { ...within(entry, `messages[${index}]`), id: idOf(info.id) };
    const at = { source, micros: log.time(dig(info, "time", "created"), source) };
    if (info.role === "user") {
      isUsers = parts.some(({ text, synthetic }) => synthetic === true && text === USERS_COMMAND);
      run.prompt(
        parts.flatMap(({ type, text, synthetic }) => (type === "text" && !synthetic ? [text] : [])).join("\n"),
        at,
      );
    } else if (info.role !== "assistant") log.corrupt(source, "a message with no role");
    else if (isUsers) log.leaveOut(source, "an action of the user's");
    else if (info.summary !== true) {
      run.usedModel(info.modelID);
      for (const part of parts) {
        const micros = log.time(dig(part, "time", "end"), source) ?? at.micros;
        if (part.type === "tool") readTool(run, part, at, log);
        else if (part.type === "text") run.say(part.synthetic ? "" : (stringOf(part.text) ?? ""), { source, micros });
        else if (!QUIET_PARTS.has(part.type)) log.unknown("opencode part", part.type);
      }
    }
  }
  return session ? run.closeAs(`opencode/${session}`, session) : run.close(["opencode"]);
}

/** What `opencode export` prints. */
export const opencode = runFormat(
  "opencode",
  1,
  (value) => listOf(dig(value, "messages")).some((message) => hasFields(message, "info", "parts")),
  readExport,
);
