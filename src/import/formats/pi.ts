import type { Source } from "../../record/index.js";
import { readReply } from "../chat.js";
import { eventFormat } from "../events.js";
import { type EventReader, type Thread } from "../thread.js";
import type { Log } from "../format.js";
import { Run, type At, type Call, type Result } from "../run.js";
import { isShell } from "../tools.js";
import { namesIn, dig, fieldsOf, hasFields, idOf, outputOf, stringOf, textOf, type Fields } from "../values.js";

const QUIET_ENTRIES = namesIn(
  `model_change thinking_level_change compaction branch_summary custom custom_message label session_info agent_start
  agent_end turn_start turn_end message_start message_update tool_execution_start tool_execution_update tool_execution_end`,
);
const QUIET_ROLES = namesIn("custom hookMessage branchSummary compactionSummary system");
const EXITED = /(?:^|\n\n)Command exited with code (-?\d{1,9})$/;
/** It closes an output of which the end was kept. */
const SHORTENED = /\n\n\[Showing (lines|last) [^\n]*\. Full output: [^\n]*\](?=$|\n\nCommand [^\n]*$)/;
/** 2026-03-14T10-00-00-000Z_ID.jsonl */
const ID_IN_NAME = /_([\w-]+)\.jsonl$/;
const STOPPED = /(^|\n\n)(Command (timed out after \d+ seconds|aborted)|Operation aborted)$/;
const NOT_RUN =
  /^(Tool execution was blocked|Skipped due to queued user message|Tool \S+ not found|Validation failed for tool)/;

function isEntry(value: unknown): boolean {
  const { type, message } = fieldsOf(value);
  if (type === "session") return hasFields(value, "id", "cwd");
  return type === "message" && hasFields(value, "parentId") && hasFields(message, "role");
}

function resultOf({ content, isError }: Fields, { tool = "" }: Call): Result {
  const output = outputOf(content).replace(SHORTENED, "");
  if (isError !== true) return { output, flag: isError === false ? "ok" : undefined };
  const exit = isShell(tool) ? EXITED.exec(output) : null;
  if (exit) return { output: output.slice(0, exit.index), exit_code: Number(exit[1]), flag: "error" };
  return {
    output,
    status: STOPPED.test(output) ? "interrupted" : NOT_RUN.test(output) ? "refused" : undefined,
    flag: "error",
  };
}

/** Its entries form a tree. Every branch is read, in the order of the file: the work on each was really done. */
class PiSession implements EventReader {
  private readonly all: Thread[] = [];

  /** A fork's file repeats its parent's entries, with their times. */
  private replayed: { thread: Thread; until: number } | undefined;

  constructor(private readonly log: Log) {}

  threads(): Thread[] {
    return this.all;
  }

  read({ type, id, timestamp, message, parentSession }: Fields, source: Source): boolean {
    if (type === "session") {
      const [parent, until] = [ID_IN_NAME.exec(stringOf(parentSession) ?? "")?.[1], this.log.time(timestamp, source)];
      this.replayed =
        parent && until ? { thread: Object.assign(this.begin(parent), { replay: true }), until } : undefined;
      this.begin(idOf(id));
    } else if (type === "message" || type === "message_end") {
      const at = {
        source: { ...source, id: idOf(id) },
        micros: this.log.time(timestamp ?? dig(message, "timestamp"), source),
      };
      const parent = this.replayed && (at.micros ?? Infinity) < this.replayed.until ? this.replayed.thread : undefined;
      this.readMessage((parent ?? this.all.at(-1) ?? this.begin(undefined)).run, fieldsOf(message), at);
    } else if (typeof type !== "string") return false;
    else if (!QUIET_ENTRIES.has(type)) this.log.unknown("pi event", type);
    return true;
  }

  private begin(session: string | undefined): Thread {
    const thread = { run: new Run(this.log, { harness: "pi" }), labels: ["pi", session], session };
    this.all.push(thread);
    return thread;
  }

  private readMessage(run: Run, message: Fields, at: At): void {
    const { role, content } = message;
    if (role === "assistant") readReply(run, message, at, this.log);
    else if (role === "user") run.prompt(textOf(content), at);
    else if (role === "bashExecution") this.log.leaveOut(at.source, "an action of the user's");
    else if (role === "toolResult") {
      const call = run.callFor(idOf(message.toolCallId), at);
      if (call) run.answer(call, resultOf(message, call), at);
    } else if (!QUIET_ROLES.has(role)) this.log.unknown("pi role", role);
  }
}

/** The Pi coding agent's session files, and what it prints with `--mode json`. */
export const pi = eventFormat({
  name: "pi",
  version: 1,
  title: "a Pi session",
  detect: ({ values }) => values.some(isEntry),
  open: (log) => new PiSession(log),
});
