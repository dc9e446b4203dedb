import { SECOND, type Source } from "../../record/index.js";
import { eventFormat } from "../events.js";
import { type EventReader } from "../thread.js";
import type { Log } from "../format.js";
import type { At } from "../run.js";
import { namesIn, dig, fieldsOf, idOf, isFields, stringOf, textOf, type Fields } from "../values.js";
import { itemOf } from "./codex/results.js";
import { Session } from "./codex/session.js";

const LINE_TYPES = namesIn("session_meta response_item turn_context event_msg");
const QUIET_LINES = namesIn(
  "session_meta compacted world_state session_state token_usage_record inter_agent_communication_metadata",
);
/** Events and items that repeat a `response_item`, or hold neither work nor speech. */
const QUIET_EVENTS = namesIn(`
  agent_message user_message agent_reasoning agent_reasoning_raw_content token_count task_started task_complete
  turn_started turn_complete turn_aborted context_compacted entered_review_mode exited_review_mode error warning
  thread_settings_applied thread_name_updated thread_rolled_back thread_goal_updated undo_completed item_started
  exec_command_begin patch_apply_begin mcp_tool_call_begin web_search_begin web_search_end view_image_tool_call
  image_generation_end guardian_assessment sub_agent_activity dynamic_tool_call_request dynamic_tool_call_response
  collab_agent_spawn_end collab_agent_interaction_end collab_waiting_end collab_close_end collab_resume_end
  UserMessage AgentMessage HookPrompt Plan Reasoning WebSearch ImageView ImageGeneration ContextCompaction Sleep
  DynamicToolCall CollabAgentToolCall SubAgentActivity EnteredReviewMode ExitedReviewMode Extension`);
const TIME_ORDERED_ID = /^[\da-f]{8}-[\da-f]{4}-7/;

/** A fork's file replays its parent's history in one burst. That ends with a pause, or with the fork's first task. */
function endsReplay(payload: Fields, fork: Session, pause: number): boolean {
  const turn = payload.type === "task_started" ? (stringOf(payload.turn_id) ?? "") : "";
  return pause > SECOND / 2 || (TIME_ORDERED_ID.test(turn) && turn > (fork.session ?? ""));
}

class Rollout implements EventReader {
  private readonly sessions: Session[] = [];
  /** The file's own session, then those that it is replaying. */
  private readonly open: Session[] = [];
  private previous: number | undefined;

  constructor(private readonly log: Log) {}

  threads(): Session[] {
    return this.sessions;
  }

  read({ type, timestamp, payload }: Fields, source: Source): boolean {
    if (!isFields(payload)) return false;
    const at = { source, micros: this.log.time(timestamp, source) };
    const session = this.sessionAt(type, payload, at);
    if (type === "response_item") session.read(payload, at);
    else if (type === "turn_context") session.run.usedModel(payload.model);
    else if (type === "event_msg")
      this.readEvent(session, payload.type === "item_completed" ? fieldsOf(payload.item) : payload, at);
    else if (type === "inter_agent_communication") session.run.reply(textOf(payload.content), at, "agent");
    else if (!QUIET_LINES.has(type)) this.log.unknown("codex event", type);
    return true;
  }

  finish(): void {
    for (const session of this.sessions) session.finish();
  }

  forget(): void {
    for (const session of this.sessions) session.forget();
  }

  private readEvent(session: Session, event: Fields, at: At): void {
    const item = itemOf(event);
    if (event.source === "user_shell") this.log.leaveOut(at.source, "an action of the user's");
    else if (item && event.source !== "unified_exec_interaction") session.readEnd(item, at);
    else if (!item && !QUIET_EVENTS.has(event.type)) this.log.unknown("codex event", event.type);
  }

  private sessionAt(type: unknown, payload: Fields, { micros }: At): Session {
    const { open } = this;
    const pause = (micros ?? 0) - (this.previous ?? Infinity);
    this.previous = micros;
    for (let fork = open.at(-2); fork && endsReplay(payload, fork, pause); fork = open.at(-2)) open.pop();
    if (type === "session_meta" && !open.some(({ session }) => session === idOf(payload.id))) this.begin(payload);
    const session = open.at(-1) ?? this.begin({});
    session.replay ||= open.length > 1;
    return session;
  }

  private begin(meta: Fields): Session {
    const session = new Session(meta, this.log);
    if (!this.open.at(-1)?.meta.forked_from_id) this.open.length = 0;
    this.sessions.push(session);
    this.open.push(session);
    return session;
  }
}

/** Codex's rollout files. */
export const codex = eventFormat({
  name: "codex",
  version: 2,
  title: "a Codex rollout",
  detect: ({ values }) => values.some((value) => LINE_TYPES.has(dig(value, "type")) && isFields(dig(value, "payload"))),
  open: (log) => new Rollout(log),
});
