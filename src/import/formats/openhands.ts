import type { Draft } from "../../record/rows.js";
import { within, type Entry } from "../entries.js";
import { eachEntry, type Format, type Log } from "../format.js";
import { Run, type At, type Call, type Result } from "../run.js";
import { isShell } from "../tools.js";
import { dig, fieldsOf, hasFields, idOf, integerOf, listOf, outputOf, stringOf, textOf } from "../values.js";
import type { Fields } from "../values.js";

/** Legacy events that are not tool calls, or their results. */
const BOOKKEEPING = new Set<unknown>(
  "null system message recall change_agent_state agent_state_changed condensation condense initialize".split(" "),
);
/** Arguments that OpenHands adds for its own use. */
const INTERNAL = ["thought", "kind", "impl_source", "translated_ipython_code", "confirmation_state", "security_risk"];

function isEvent(value: unknown): boolean {
  const legacy = hasFields(value, "action", "args") || hasFields(value, "observation", "content", "extras");
  return legacy || (hasFields(value, "source") && /^[A-Z]\w+Event$/.test(stringOf(dig(value, "kind")) ?? ""));
}

function ownArguments(args: unknown): Fields {
  return Object.fromEntries(Object.entries(fieldsOf(args)).filter(([key]) => !INTERNAL.includes(key)));
}

/** -1 means that the command gave no code: it timed out, or is still running. */
function shellResult(output: string, details: Fields): Result {
  const code = integerOf(details.exit_code ?? dig(details, "metadata", "exit_code"));
  if (code !== -1) return { output, exit_code: code };
  const suffix = stringOf(dig(details, "metadata", "suffix")) ?? "";
  if (details.is_error === true || suffix.includes("is NOT executed")) return { output, status: "refused" };
  return { output, status: suffix.includes("no new output") ? "background" : "interrupted" };
}

/** The events of one run, of either generation. */
class History {
  readonly run: Run;
  private readonly byEventId = new Map<string | undefined, Call>();
  private latest: Call | undefined;

  constructor(private readonly log: Log) {
    this.run = new Run(log);
  }

  read({ value, source }: Entry): void {
    const event = fieldsOf(value);
    const at = { source: { ...source, id: idOf(event.id) }, micros: this.log.time(event.timestamp, source) };
    if (typeof event.kind === "string") this.readSdk(event, at);
    else if (typeof event.action === "string") this.readAction(event, event.action, at);
    else if (typeof event.observation === "string") this.readObservation(event, at);
    else this.log.corrupt(source, "not an OpenHands event");
  }

  private readAction(event: Fields, action: string, at: At): void {
    const args = fieldsOf(event.args);
    if (event.source === "user") this.run.hear(textOf(args.content));
    else if (action === "message") this.run.say(textOf(args.content ?? event.message), at);
    if (BOOKKEEPING.has(action)) return;
    // What the user runs in the agent's terminal is not the agent's work.
    if (event.source === "user") return this.log.leaveOut(at.source, "an action of the user's");
    if (action !== "think") this.run.say(textOf(args.thought), at);
    const tool = action === "run" ? "execute_bash" : stringOf(dig(event, "tool_call_metadata", "function_name"));
    this.latest = this.run.call(tool ?? action, ownArguments(args), undefined, at);
    this.byEventId.set(idOf(event.id), this.latest);
  }

  private readObservation(event: Fields, at: At): void {
    const { observation, cause } = event;
    if (BOOKKEEPING.has(observation)) return;
    const call = idOf(cause) === undefined ? this.latest : this.byEventId.get(idOf(cause));
    if (!call || call.result) {
      // An error with no cause is about a reply that made no call.
      if (observation !== "error") this.log.leaveOut(at.source, "a result whose call is not in the log");
      return;
    }
    const output = outputOf(event.content);
    if (observation === "error") this.run.answer(call, { output, flag: "error" }, at);
    else if (observation === "user_rejected") this.run.answer(call, { output, status: "refused" }, at);
    else this.run.answer(call, observation === "run" ? shellResult(output, fieldsOf(event.extras)) : { output }, at);
  }

  private readSdk(event: Fields, at: At): void {
    const id = idOf(event.tool_call_id);
    if (event.kind === "MessageEvent") {
      const text = textOf(dig(event, "llm_message", "content"));
      return event.source === "agent" ? this.run.say(text, at) : this.run.hear(text);
    }
    if (event.kind === "ActionEvent") {
      this.run.say(textOf(event.thought), at);
      const args = event.action ? ownArguments(event.action) : dig(event, "tool_call", "arguments");
      return void this.run.call(stringOf(event.tool_name) ?? "", args, id, at);
    }
    const call = id === undefined ? undefined : this.run.callFor(id, at);
    if (call) this.run.answer(call, sdkResult(event, call), at);
  }
}

/** For a shell, `is_error: false` only says that the command ran, so it is no flag. */
function sdkResult(event: Fields, call: Call): Result {
  if (event.kind === "UserRejectObservation") return { output: outputOf(event.rejection_reason), status: "refused" };
  if (event.kind === "AgentErrorEvent") return { output: outputOf(event.error), status: "refused", flag: "error" };
  const seen = fieldsOf(event.observation);
  const output = outputOf(seen.content ?? seen.output);
  if (isShell(call.tool ?? "")) return { ...shellResult(output, seen), flag: seen.is_error ? "error" : undefined };
  return { output, flag: seen.is_error === true ? "error" : seen.is_error === false ? "ok" : undefined };
}

function readOutputLine(entry: Entry, log: Log): Draft[] {
  const history = new History(log);
  for (const [index, item] of listOf(dig(entry.value, "history")).entries()) {
    // The oldest histories are lists of [action, observation] pairs.
    for (const value of [item].flat()) history.read({ value, source: within(entry, `history[${index}]`) });
  }
  const model = stringOf(dig(entry.value, "metadata", "llm_config", "model"));
  return history.run.close([idOf(dig(entry.value, "instance_id")) ?? "openhands", model]);
}

/** OpenHands, legacy and SDK: a list or a folder of events, or `output.jsonl` with a run on each line. */
export const openhands: Format = {
  name: "openhands",
  version: 2,
  detect: ({ values }) => values.some((value) => isEvent(value) || listOf(dig(value, "history")).flat().some(isEvent)),
  async *read(log) {
    const history = new History(log);
    for await (const entry of eachEntry(log)) {
      if (hasFields(entry.value, "history")) yield readOutputLine(entry, log);
      else history.read(entry);
    }
    yield history.run.close(["openhands"]);
  },
};
