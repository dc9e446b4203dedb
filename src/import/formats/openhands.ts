import type { Draft } from "../../record/index.js";
import { within, type Entry } from "../entries.js";
import { eachEntry, type Format, type Log } from "../format.js";
import { Run, type At, type Call, type Result } from "../run.js";
import { isShell } from "../tools.js";
import { namesIn, dig, fieldsOf, hasFields, idOf, integerOf, listOf, outputOf, stringOf, textOf } from "../values.js";
import type { Fields } from "../values.js";
import { AcpCalls } from "./openhands-acp.js";

/** Legacy events that are not tool calls, or their results. */
const BOOKKEEPING = new Set<unknown>(
  "null system message recall change_agent_state agent_state_changed condensation condense initialize".split(" "),
);
/** Arguments that OpenHands adds for its own use. */
const INTERNAL = ["thought", "kind", "impl_source", "translated_ipython_code", "confirmation_state", "security_risk"];

/** The resolver writes an event's own fields beside its arguments. */
const ENVELOPE = namesIn(
  "action action_risk id source message timestamp timeout tool_call_metadata is_confirmed keep_prompt kernel_init_code",
);
const QUIET_KINDS = namesIn(`
  SystemPromptEvent ConversationStateUpdateEvent PauseEvent Condensation CondensationRequest CondensationSummaryEvent
  TokenEvent LLMCompletionLogEvent ConversationErrorEvent HookExecutionEvent StreamingDeltaEvent InterruptEvent`);
/** The prompt with which older releases end a command's output: root@1f2e:/workspace # */
const PROMPT = /(^|\r?\n)[\w-]+@[\w-]+:\S* [#$] $/;

/** The resolver's rows hold events as flat objects, with no `args` and no `extras`. */
function isResolverRow(value: unknown): boolean {
  const isFlat = (event: unknown): boolean => typeof (dig(event, "action") ?? dig(event, "observation")) === "string";
  return hasFields(value, "issue", "history") && listOf(dig(value, "history")).some(isFlat);
}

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

  private readonly acp: AcpCalls;
  private hasTask = false;

  constructor(private readonly log: Log) {
    this.run = new Run(log, { harness: "openhands" });
    this.acp = new AcpCalls(this.run);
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
    const args =
      "args" in event
        ? fieldsOf(event.args)
        : Object.fromEntries(Object.entries(event).filter(([key]) => !ENVELOPE.has(key)));
    // A flat message names no speaker. The user's are the first, and the answer to one that waits for it.
    const isUsers =
      event.source === "user" || (!event.source && !("args" in event) && action === "message" && !this.hasTask);
    if (action === "message") this.hasTask = args.wait_for_response !== true;
    this.run.usedModel(dig(event, "tool_call_metadata", "model_response", "model"));
    if (isUsers && action === "message") this.run.prompt(textOf(args.content), at);
    else if (isUsers) this.run.hear(textOf(args.content));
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
    else
      this.run.answer(
        call,
        observation === "run"
          ? "extras" in event
            ? shellResult(output, fieldsOf(event.extras))
            : shellResult(output.replace(PROMPT, ""), event)
          : { output },
        at,
      );
  }

  private readSdk(event: Fields, at: At): void {
    const id = idOf(event.tool_call_id);
    if (event.kind === "MessageEvent") {
      const text = textOf(dig(event, "llm_message", "content"));
      return event.source === "agent"
        ? this.run.say(text, at)
        : event.source === "user"
          ? this.run.prompt(text, at)
          : this.run.hear(text);
    }
    if (event.kind === "ACPToolCallEvent") return this.acp.read(event, at);
    if (event.kind === "ActionEvent") {
      this.run.say(textOf(event.thought), at);
      const args = event.action ? ownArguments(event.action) : dig(event, "tool_call", "arguments");
      return void this.run.call(stringOf(event.tool_name) ?? "", args, id, at);
    }
    if (id === undefined && !QUIET_KINDS.has(event.kind)) this.log.unknown("openhands event", event.kind);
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
  history.run.facts.model = model;
  const { repo, number } = fieldsOf(dig(entry.value, "issue"));
  const issue = typeof repo === "string" ? `${repo}-${idOf(number) ?? ""}` : undefined;
  return history.run.close([idOf(dig(entry.value, "instance_id")) ?? issue ?? "openhands", model]);
}

/** OpenHands, legacy and SDK: a list or a folder of events, or `output.jsonl` with a run on each line. */
export const openhands: Format = {
  name: "openhands",
  version: 2,
  detect: ({ values }) =>
    values.some(
      (value) => isEvent(value) || isResolverRow(value) || listOf(dig(value, "history")).flat().some(isEvent),
    ),
  async *read(log) {
    const history = new History(log);
    for await (const entry of eachEntry(log)) {
      if (hasFields(entry.value, "history")) yield readOutputLine(entry, log);
      else history.read(entry);
    }
    yield history.run.close(["openhands"]);
  },
};
