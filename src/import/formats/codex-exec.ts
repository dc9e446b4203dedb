import type { Source } from "../../record/index.js";
import { eventFormat } from "../events.js";
import { type EventReader, type Thread } from "../thread.js";
import type { Log } from "../format.js";
import { keepNewest } from "../newest.js";
import { Run, type At, type Call } from "../run.js";
import { namesIn, dig, fieldsOf, hasFields, idOf, stringOf, type Fields } from "../values.js";
import { itemOf } from "./codex/results.js";

const ITEM_EVENTS = namesIn("item.started item.updated item.completed");
const QUIET_EVENTS = namesIn("turn.started turn.completed turn.failed error item.plan.delta request_user_input");
const QUIET_ITEMS = namesIn("reasoning todo_list plan error");

class Stream implements EventReader {
  private readonly byId = new Map<string | undefined, Thread>();
  private readonly open = new Map<string | undefined, Call>();
  private thread: string | undefined;

  constructor(private readonly log: Log) {}

  threads(): Iterable<Thread> {
    return this.byId.values();
  }

  read({ type, thread_id, item }: Fields, source: Source): boolean {
    if (type === "thread.started") {
      this.thread = idOf(thread_id);
      this.open.clear();
    } else if (ITEM_EVENTS.has(type)) this.readItem(fieldsOf(item), type === "item.completed", { source });
    else if (typeof type !== "string") return false;
    else if (!QUIET_EVENTS.has(type)) this.log.unknown("codex-exec event", type);
    return true;
  }

  forget(): void {
    keepNewest(this.open);
  }

  /** A resumed thread numbers its items from 0 again and has no times, so its id does not name a run alone. */
  private get run(): Run {
    const labels = ["codex", this.thread];
    const thread = this.byId.get(this.thread) ?? {
      run: new Run(this.log, { harness: "codex" }),
      labels,
      session: undefined,
    };
    this.byId.set(this.thread, thread);
    return thread.run;
  }

  private readItem(given: Fields, isComplete: boolean, at: At): void {
    const { run } = this;
    const [type, item] = [given.type ?? given.item_type, itemOf(given)];
    if (item) {
      const call =
        this.open.get(item.id) ?? run.command(item.command, { source: { ...at.source, id: item.id } }, item.tool);
      this.open.set(item.id, call);
      if (isComplete) run.answer(call, item.result);
      if (isComplete && item.result.status !== "background") this.open.delete(item.id);
    } else if (!isComplete || QUIET_ITEMS.has(type)) return;
    else if (type === "agent_message" || type === "assistant_message") run.say(stringOf(given.text) ?? "", at);
    else if (type === "web_search")
      run.answer(run.call("web_search", { query: given.query }, undefined, at), { output: "" });
    else if (type === "collab_tool_call") {
      run.answer(run.call(stringOf(given.tool) ?? type, { prompt: given.prompt }, undefined, at), { output: "" });
      for (const state of Object.values(fieldsOf(given.agents_states))) {
        if (dig(state, "status") === "completed") run.handoff(stringOf(dig(state, "message")) ?? "", undefined, at);
      }
    } else this.log.unknown("codex-exec item", type);
  }
}

/** What `codex exec --json` prints. */
export const codexExec = eventFormat({
  name: "codex-exec",
  version: 1,
  title: "`codex exec --json`",
  detect: ({ values }) =>
    values.some(
      (value) =>
        dig(value, "type") === "thread.started" || (ITEM_EVENTS.has(dig(value, "type")) && hasFields(value, "item")),
    ),
  open: (log) => new Stream(log),
});
