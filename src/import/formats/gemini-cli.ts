import { basename, dirname, resolve } from "node:path";
import type { Source } from "../../record/index.js";
import { joinPath } from "../locate.js";
import { eventFormat } from "../events.js";
import { type EventReader, type Thread } from "../thread.js";
import type { Log } from "../format.js";
import { keepNewest } from "../newest.js";
import { partsOf, wordsIn } from "../parts.js";
import { Run, type At, type Call, type Result } from "../run.js";
import { isShell } from "../tools.js";
import {
  namesIn,
  dig,
  fieldsOf,
  hasFields,
  idOf,
  integerOf,
  joinOutput,
  listOf,
  stringOf,
  type Fields,
} from "../values.js";

const QUIET_MESSAGES = namesIn("info error warning");
const UNTRUSTED = /^<untrusted_context>\n([^]*)\n<\/untrusted_context>$/;
/** It opens an output of which the start and the end were kept. */
const SHORTENED =
  /^\s*(Output too large\. Showing first .*\n|Tool output was too large and has been truncated\.[^]*?Truncated part of the output:\n)/;
/** An old result, which Gemini CLI has replaced by its two ends to save room. */
const MASKED =
  /^<tool_output_masked>\n([^]*?)(?:\n\nOutput too large\. Full output available at: .*)?\n<\/tool_output_masked>$/;
const DENIED = /^Tool execution (for .* )?denied by policy|^Tool ".*" not found|^Command rejected because/;
/** Older releases repeat the command and its folder first. */
const OPENING = /^(?:Command: [^]*?\nDirectory: .*\n)?(?:Output|Stdout): /;
/** The fields after a shell's output, from the last to the first. */
const CLOSING = ["Process Group PGID", "Background PIDs", "Signal", "Exit Code"];
const SESSION_ID = /^[\da-f]{8}(-[\da-f]+){4}$/;
const NOTHING = /^\((empty|none)\)$/;
const STOPPED = /^Command was (automatically )?cancelled/;

function isRecord(value: unknown): boolean {
  const { type, messages } = fieldsOf(value);
  if (type === "gemini" || (type === "user" && !hasFields(value, "message") && !hasFields(value, "role")))
    return hasFields(value, "id", "timestamp", "content");
  return (
    hasFields(value, "sessionId", "projectHash") || (hasFields(value, "sessionId") && listOf(messages).some(isRecord))
  );
}

/** `Output: …`, and then a line for each fact. */
function shellResult(text: string): Result {
  if (STOPPED.test(text)) return { output: text, status: "interrupted" };
  if (/^Command (moved to|is running in) background/.test(text)) return { output: text, status: "background" };
  const opening = OPENING.exec(text);
  if (!opening) return { output: text };
  const lines = text.slice(opening[0].length).trimEnd().split("\n");
  const facts = new Map<string, string | undefined>();
  for (const name of CLOSING) {
    if (lines.length > 1 && lines.at(-1)?.startsWith(`${name}: `)) facts.set(name, lines.pop()?.slice(name.length + 2));
  }
  if (lines.at(-1) === "Error: (none)") lines.pop();
  const body = lines.join("\n");
  const stderr = opening[0].endsWith("Stdout: ") ? body.lastIndexOf("\nStderr: ") : -1;
  const streams = stderr < 0 ? [body] : [body.slice(0, stderr), body.slice(stderr + "\nStderr: ".length)];
  const status = NOTHING.test(facts.get("Signal") ?? "(none)") ? undefined : "interrupted";
  return {
    output: joinOutput(...streams.filter((one) => !NOTHING.test(one))),
    exit_code: integerOf(facts.get("Exit Code")),
    status,
  };
}

function resultOf({ id, result, status, resultDisplay }: Fields, call: Call): Result | undefined {
  const parts = partsOf({ content: result });
  // Calls that were made together may each hold the results of all.
  const results = parts.filter((part) => part.kind === "result");
  const given = (results.find((part) => part.id === id) ?? results[0])?.result;
  const text = given?.output ?? (wordsIn(parts) || stringOf(resultDisplay));
  if (text === undefined && status !== "cancelled") return undefined;
  const output = (text ?? "")
    .replace(MASKED, "$1")
    .replace(SHORTENED, "")
    .replace(UNTRUSTED, "$1")
    .replace(/^<untrusted_context>\n/, "");
  if (status === "cancelled") return { output, status: STOPPED.test(output) ? "interrupted" : "refused" };
  const flag = status === "error" ? "error" : given?.flag;
  if (flag === "error" && DENIED.test(output)) return { output, status: "refused", flag };
  return { ...(isShell(call.tool ?? "") ? shellResult(output) : { output }), flag };
}

/** A message is written again, under its id, whenever it gains something. A rewind undoes no work, so it is passed over. */
class Recording implements EventReader {
  private readonly all: Thread[] = [];
  private readonly said = new Map<unknown, string>();
  private readonly calls = new Map<string, Call>();

  constructor(private readonly log: Log) {}

  threads(): Thread[] {
    return this.all;
  }

  read(record: Fields, source: Source): boolean {
    if (typeof record.type === "string") this.readMessage(record, source);
    else if (hasFields(record, "sessionId") || hasFields(record, "$set")) {
      const session = idOf(record.sessionId);
      if (session && session !== this.all.at(-1)?.session) this.begin(session, record.kind === "subagent");
      for (const [index, message] of listOf(record.messages ?? dig(record, "$set", "messages")).entries()) {
        this.readMessage(fieldsOf(message), { ...source, path: joinPath(source.path, `messages[${index}]`) });
      }
    } else if (!hasFields(record, "$rewindTo") && !hasFields(record, "$patch")) {
      const [key = ""] = Object.keys(record);
      if (!key.startsWith("$")) return false;
      this.log.unknown("gemini-cli event", key);
    }
    return true;
  }

  forget(): void {
    keepNewest(this.said);
    keepNewest(this.calls);
  }

  /** A subagent's file lies in a folder that is named after its parent's session. */
  private begin(session: string | undefined, isSubagent = false): Thread {
    const folder = basename(dirname(resolve(this.log.path)));
    const parent = isSubagent && SESSION_ID.test(folder) ? `gemini-cli/${folder}` : undefined;
    const thread = {
      run: new Run(this.log, { harness: "gemini-cli", parent }),
      labels: ["gemini-cli", session],
      session,
    };
    this.all.push(thread);
    this.said.clear();
    this.calls.clear();
    return thread;
  }

  private readMessage(message: Fields, place: Source): void {
    const { type, id } = message;
    if (type !== "gemini" && type !== "user")
      return QUIET_MESSAGES.has(type) ? undefined : this.log.unknown("gemini-cli event", type);
    const { run } = this.all.at(-1) ?? this.begin(undefined);
    const at = { source: { ...place, id: idOf(id) }, micros: this.log.time(message.timestamp, place) };
    const text = wordsIn(partsOf({ content: message.displayContent ?? message.content }));
    const before = id === undefined ? undefined : this.said.get(id);
    this.said.set(id, text);
    const added = text.startsWith(before ?? "") ? text.slice(before?.length) : text;
    if (type === "user") return added.startsWith("<session_context>") ? undefined : run.prompt(added, at);
    if (before === undefined) run.usedModel(message.model);
    run.say(added, at);
    for (const [index, given] of listOf(message.toolCalls).entries())
      this.readCall(
        run,
        fieldsOf(given),
        `${idOf(id) ?? place.path ?? place.line} ${idOf(dig(given, "id")) ?? index}`,
        at,
      );
  }

  private readCall(run: Run, given: Fields, key: string, at: At): void {
    if (typeof given.name !== "string") return this.log.corrupt(at.source, "a tool call with no name");
    const call = this.calls.get(key) ?? run.call(given.name, given.args, idOf(given.id), at);
    this.calls.set(key, call);
    if (typeof given.agentId === "string")
      Object.assign(call, { delegates: true, subagent: `gemini-cli/${given.agentId}` });
    const result = call.result ? undefined : resultOf(given, call);
    if (result) run.answer(call, result, { micros: this.log.time(given.timestamp, at.source) });
  }
}

/** Gemini CLI's session files: one JSON document, or JSON Lines. */
export const geminiCli = eventFormat({
  name: "gemini-cli",
  version: 1,
  title: "a Gemini CLI session",
  lacks({ values }) {
    const calls = values
      .flatMap((value) => dig(value, "messages") ?? [value])
      .flatMap((message) => listOf(dig(message, "toolCalls")));
    const hasResults = calls.length < 2 || calls.some((call) => hasFields(call, "result") || hasFields(call, "status"));
    return hasResults
      ? undefined
      : "A Gemini CLI session stores calls but no results, so its turns are unanswered and can back no claim.";
  },
  detect: ({ values }) => values.some(isRecord),
  open: (log) => new Recording(log),
});
