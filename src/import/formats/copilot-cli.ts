import type { Source } from "../../record/index.js";
import { BackgroundCommands } from "../background.js";
import { eventFormat } from "../events.js";
import { nameOf, type EventReader, type Thread } from "../thread.js";
import type { Log } from "../format.js";
import { keepNewest } from "../newest.js";
import { Run, type At, type Call, type Result } from "../run.js";
import { isShell } from "../tools.js";
import {
  namesIn,
  decoded,
  dig,
  fieldsOf,
  idOf,
  integerOf,
  isFields,
  joinOutput,
  listOf,
  outputOf,
  stringOf,
  type Fields,
} from "../values.js";
import { exitOf } from "../wrappers.js";

const MARKS = namesIn("session.start user.message assistant.message tool.execution_start tool.execution_complete");
/** Families of events that hold neither work nor speech. */
const QUIET =
  /^(session|hook|permission|skill|subagent|system|model)\.|^assistant\.(turn_|reasoning|intent|usage|\w+_(delta|start)|idle)|^tool\.execution_(partial_result|progress)$|^(abort|result)$/;
/** <exited with exit code 1>, and <shellId: 3 completed with exit code 1> */
const EXITED =
  /\n?<(?:exited|(?:command with )?(?:shellId|id): \S+ (?:completed|exited)) with exit code (-?\d{1,9})>\s*$/;
const RUNNING =
  /\n?<command (?:with (?:shellId|sessionId|id): ([\w-]+) is still running|started in (?:detached )?background with (?:shellId|sessionId): ([\w-]+))[^<]*$/;
const TOO_LARGE = /^Output too large to read at once [^]*?\nPreview \(first \d+ chars\):\n/;
const READS_SHELL = /^read_(bash|powershell)$/;

/** `running` is the id of a shell that goes on. */
function resultOf({ success, result, error }: Fields, isCommand: boolean): Result & { running?: string } {
  const { content, text_result_for_llm, textResultForLlm, result_type, resultType } = fieldsOf(result);
  const outcome = dig(error, "code") ?? result_type ?? resultType;
  const text = joinOutput(
    outputOf(content ?? text_result_for_llm ?? textResultForLlm ?? result),
    stringOf(dig(error, "message") ?? error),
  );
  if (outcome === "denied" || outcome === "rejected") return { output: text, status: "refused" };
  const failed = success === false || outcome === "failure";
  const note = isCommand ? (EXITED.exec(text) ?? RUNNING.exec(text)) : null;
  const whole = text.slice(0, note?.index);
  const output = whole.replace(TOO_LARGE, "");
  if (note && !EXITED.test(note[0])) return { output, status: "background", running: note[1] ?? note[2] };
  const exit = listOf(dig(result, "contents")).find((block) => dig(block, "type") === "shell_exit");
  // For a shell, success only says that the command ran.
  const flag = failed ? "error" : isCommand ? undefined : "ok";
  return {
    output,
    status: output === whole ? undefined : "cut",
    ...exitOf(integerOf(note?.[1] ?? dig(exit, "exitCode"))),
    flag,
  };
}

class EventLog implements EventReader {
  private readonly byAgent = new Map<string, Thread>();
  private readonly calls = new Map<string | undefined, { run: Run; call: Call; shell: string | undefined }>();
  /** The call that started each subagent, which names it. */
  private readonly startedBy = new Map<unknown, string | undefined>();
  private readonly usersCalls = new Set<string | undefined>();
  private readonly background = new BackgroundCommands();
  private session: string | undefined;
  private version: string | undefined;
  private model: unknown;

  constructor(private readonly log: Log) {}

  threads(): Iterable<Thread> {
    return this.byAgent.values();
  }

  read({ type, data: given, id, timestamp, agentId }: Fields, source: Source): boolean {
    if (typeof type !== "string") return false;
    const data = fieldsOf(given);
    const at = { source: { ...source, id: idOf(id) }, micros: this.log.time(timestamp, source) };
    if (type === "session.start") [this.session, this.version] = [idOf(data.sessionId), stringOf(data.copilotVersion)];
    if (type.startsWith("session.")) this.model = data.newModel ?? data.selectedModel ?? this.model;
    if (type === "subagent.started" && agentId) this.startedBy.set(agentId, idOf(data.toolCallId));
    const run = this.runOf(idOf(data.parentToolCallId) ?? this.startedBy.get(agentId) ?? idOf(agentId));
    if (type === "user.message") this.readPrompt(run, data, at);
    else if (type === "assistant.message") this.readReply(run, data, at);
    else if (type === "tool.user_requested") {
      this.usersCalls.add(idOf(data.toolCallId));
      this.log.leaveOut(source, "an action of the user's");
    } else if (type === "tool.execution_start") this.start(run, data.toolName, data, at);
    else if (type === "tool.execution_complete") this.complete(data, at);
    else if (dig(data.kind, "type") === "shell_completed") {
      const [command, code] = [
        this.background.find(idOf(dig(data.kind, "shellId"))),
        integerOf(dig(data.kind, "exitCode")),
      ];
      if (command && code !== undefined) this.background.end(command, exitOf(code), at);
    } else if (!QUIET.test(type)) this.log.unknown("copilot-cli event", type);
    return true;
  }

  forget(): void {
    for (const memory of [this.calls, this.startedBy, this.usersCalls]) keepNewest<unknown>(memory);
    this.background.forget();
  }

  private agentOf(subagent: string | undefined): string | undefined {
    return this.session && nameOf({ labels: ["copilot-cli", this.session, subagent] });
  }

  private runOf(subagent: string | undefined): Run {
    const { session } = this;
    const key = `${session}\n${subagent}`;
    const facts = {
      harness: "copilot-cli",
      harness_version: this.version,
      parent: subagent && this.agentOf(undefined),
    };
    const thread = this.byAgent.get(key) ?? {
      run: new Run(this.log, facts),
      labels: ["copilot-cli", session, subagent],
      session,
    };
    this.byAgent.set(key, thread);
    return thread.run;
  }

  /** The harness's own messages name their source, such as a skill. */
  private readPrompt(run: Run, { content, source }: Fields, at: At): void {
    if (!source || source === "user") run.prompt(stringOf(content) ?? "", at);
  }

  private readReply(run: Run, data: Fields, at: At): void {
    run.usedModel(data.model ?? (run.facts.parent ? undefined : this.model));
    run.say(stringOf(data.content) ?? "", at);
    for (const request of listOf(data.toolRequests).map(fieldsOf)) this.start(run, request.name, request, at);
  }

  /** A call stands twice: where the model asks for it, and where it starts. */
  private start(run: Run, tool: unknown, { toolCallId, arguments: args }: Fields, at: At): void {
    const id = idOf(toolCallId);
    if (typeof tool !== "string") return this.log.corrupt(at.source, "a tool call with no name");
    if (this.usersCalls.has(id) || (this.calls.has(id) && !this.calls.get(id)?.call.result)) return;
    const call = run.call(tool, args, id, at);
    if (tool === "task") call.subagent = id && this.agentOf(id);
    this.calls.set(id, { run, call, shell: idOf(dig(decoded(args), "shellId") ?? dig(decoded(args), "sessionId")) });
  }

  private complete(data: Fields, at: At): void {
    const made = this.calls.get(idOf(data.toolCallId));
    if (this.usersCalls.has(idOf(data.toolCallId)) || made?.call.result) return;
    if (!made) return this.log.leaveOut(at.source, "a result whose call is not in the log");
    const { run, call, shell } = made;
    const tool = call.tool ?? "";
    const { running, ...result } = resultOf(data, isShell(tool) || READS_SHELL.test(tool));
    const command = result.flag === "error" ? undefined : this.background.find(shell);
    if (command && READS_SHELL.test(tool)) {
      // A read may repeat what was shown before, or give only what is new.
      const output = result.output.startsWith(command.output)
        ? result.output
        : joinOutput(command.output, result.output);
      const ending = result.exit_code === undefined ? undefined : { exit_code: result.exit_code };
      return run.answer(
        call,
        this.background.read(command, call, { output, ending, cut: result.status === "cut" }, at),
        at,
      );
    }
    if (call.delegates && result.output.startsWith("Agent started in background")) result.status = "background";
    run.answer(call, result, at);
    if (running && isShell(tool)) this.background.start(running, run, call, result.output);
    if (command && /^stop_(bash|powershell)$/.test(tool)) this.background.end(command, { status: "interrupted" }, at);
  }
}

/** GitHub Copilot CLI's `events.jsonl`. */
export const copilotCli = eventFormat({
  name: "copilot-cli",
  version: 1,
  title: "a Copilot CLI session",
  detect: ({ values }) => values.some((value) => MARKS.has(dig(value, "type")) && isFields(dig(value, "data"))),
  open: (log) => new EventLog(log),
});
