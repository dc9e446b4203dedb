import type { Draft } from "../../record/index.js";
import { asMessage, isChatMessage, readReply } from "../chat.js";
import { within, type Entry } from "../entries.js";
import { eachEntry, type Format, type Log } from "../format.js";
import { Run, type At, type Call, type Result } from "../run.js";
import { dig, fieldsOf, idOf, integerOf, listOf, stringOf, textOf, type Fields } from "../values.js";
import { between, exitOf, returncodeTags, unwrapShell } from "../wrappers.js";

const ACTION =
  /```(?:bash|mswea_bash_command)[ \t]*\r?\n([^]*?)(?:\n```|$)|<mswea_bash_command>([^]*?)(?:<\/mswea_bash_command>|$)/g;
const FORMAT_ERROR = /^(Please always provide EXACTLY ONE action|Format error|Tool call error)/;
const REJECTED = /^Commands? not executed\. The user rejected/;
const TIMED_OUT = "</command> timed out and has been killed.";

function isObservation(message: unknown): boolean {
  return dig(message, "role") === "user" && textOf(dig(message, "content")).startsWith("<returncode>");
}

function isRun(value: unknown): boolean {
  const marked =
    stringOf(dig(value, "trajectory_format"))?.startsWith("mini-swe") || dig(value, "info", "mini_version");
  const messages = dig(value, "messages") ?? value;
  return Array.isArray(messages) && (Boolean(marked) || messages.some(isObservation));
}

function resultOf({ content, extra }: Fields): Result {
  const text = textOf(content);
  if (REJECTED.test(text)) return { output: text, status: "refused" };
  if (text.startsWith("The last command <command>") && text.includes(TIMED_OUT)) {
    const partial = between(text.slice(text.indexOf(TIMED_OUT)), "<output>", "</output>");
    return { output: partial ?? "", status: "interrupted" };
  }
  const code = integerOf(dig(extra, "returncode"));
  if (code === undefined) return text.startsWith("{") ? unwrapShell(text) : (returncodeTags(text) ?? { output: text });
  return returncodeTags(text) ?? { output: stringOf(dig(extra, "raw_output")) ?? text, ...exitOf(code) };
}

/** The command is the reply's one fenced or tagged block: with none or several, nothing ran. 2.x lists what it found. */
function readWritten(run: Run, { content, extra }: Fields, next: unknown, at: At): Call[] {
  const text = textOf(content);
  const blocks = [...text.matchAll(ACTION)].map(([, fenced, tagged]) => fenced ?? tagged ?? "");
  const listed = listOf(dig(extra, "actions")).flatMap((action) => stringOf(dig(action, "command")) ?? []);
  const ran = blocks.length === 1 && !FORMAT_ERROR.test(textOf(dig(next, "content")));
  run.say(text.replace(ACTION, "").replace(/^\s*THOUGHT:/, ""), at);
  return (listed.length > 0 ? listed : ran ? blocks : []).map((command) => run.command(command.trim(), at, "bash"));
}

/** A whole response of the Responses API, as one chat message. */
function asReply(value: unknown): unknown {
  if (!Array.isArray(dig(value, "output")) || dig(value, "type") !== undefined) return asMessage(value);
  const items = listOf(dig(value, "output")).map(asMessage);
  const all = (key: string): unknown[] => items.flatMap((item) => dig(item, key) ?? []);
  return {
    role: "assistant",
    content: all("content"),
    tool_calls: all("tool_calls"),
    extra: dig(value, "extra"),
    timestamp: dig(value, "created_at"),
  };
}

function readRun(messages: Pick<Entry, "value" | "source">[], about: unknown, log: Log): Draft[] {
  const model = stringOf(dig(about, "info", "config", "model", "model_name"));
  const run = new Run(log, {
    harness: "mini-swe-agent",
    harness_version: stringOf(dig(about, "info", "mini_version")),
    model: model ?? stringOf(dig(about, "model") ?? dig(about, "model_name")),
  });
  let calls: Call[] = [];
  for (const [index, { value, source }] of messages.entries()) {
    const message = fieldsOf(asReply(value));
    const { role, extra } = message;
    const time = dig(extra, "timestamp") ?? message.timestamp ?? dig(extra, "response", "created");
    const at = { source, micros: log.time(time, source) };
    if (!isChatMessage(message)) log.corrupt(source, "not a chat message");
    else if (role === "assistant" && listOf(message.tool_calls).length > 0) calls = readReply(run, message, at, log);
    else if (role === "assistant") calls = readWritten(run, message, messages[index + 1]?.value, at);
    else {
      // The last command is answered by the submission. Any other `exit` message is the harness's own.
      const answers = role === "exit" ? dig(extra, "exit_status") === "Submitted" : role === "user" && !calls[0]?.id;
      const waiting = answers ? calls.find(({ result }) => !result) : undefined;
      const call = role === "tool" ? run.callFor(idOf(message.tool_call_id), at) : waiting;
      if (call) run.answer(call, resultOf(message), at);
      else run.hear(textOf(message.content));
      if (dig(extra, "interrupt_type") === "UserNewTask")
        run.reply(textOf(message.content).replace(/^The user added a new task: /, ""), at);
    }
  }
  return run.close([idOf(dig(about, "instance_id")) ?? "mini-swe-agent", model]);
}

/** mini-swe-agent 1.x and 2.x: a `.traj.json`, or its bare list of messages. */
export const miniSweAgent: Format = {
  name: "mini-swe-agent",
  version: 2,
  detect: ({ values }) => values.some((value) => isRun(value) || isObservation(value)),
  async *read(log) {
    const bare: Entry[] = [];
    for await (const entry of eachEntry(log)) {
      const [list, key] = Array.isArray(entry.value) ? [entry.value, ""] : [dig(entry.value, "messages"), "messages"];
      const messages = listOf(list).map((value, index) => ({ value, source: within(entry, `${key}[${index}]`) }));
      if (Array.isArray(list)) yield readRun(messages, entry.value, log);
      else bare.push(entry);
    }
    yield readRun(bare, undefined, log);
  },
};
