import { readdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { countBy } from "../../io/collections.js";
import { BenchError } from "../../io/errors.js";
import { formatTime } from "../../record/index.js";
import { eachEntry, type Convert, type Format, type Log } from "../format.js";
import { openLog } from "../log.js";
import { convertRows, draftOf } from "../row.js";
import { spellCall } from "../tools.js";
import { fieldsOf, hasFields, idOf, isFields, joinOutput, outputOf, stringOf } from "../values.js";

/** Each table, and the fields that mark it as exported and as mapped. The first that fits a row wins. */
const TABLES = [
  {
    table: "turns",
    marks: [
      ["session_id", "agent_action"],
      ["session_id", "tool_output"],
    ],
  },
  {
    table: "chat",
    marks: [
      ["speaker_type", "content"],
      ["speaker", "content", "timestamp"],
    ],
  },
  { table: "sessions", marks: [["session_goal"], ["id", "agent_id", "created_at", "!content"]] },
  {
    table: "memories",
    marks: [
      ["agent_id", "content", "created_at"],
      ["id", "agent", "content", "timestamp"],
    ],
  },
  { table: "agents", marks: [["id", "name", "model_string"]] },
] as const;

function tableOf(values: unknown[]): (typeof TABLES)[number]["table"] | undefined {
  const fits = (value: unknown, mark: readonly string[]): boolean =>
    mark.every((key) => (key.startsWith("!") ? !hasFields(value, key.slice(1)) : hasFields(value, key)));
  return TABLES.find(({ marks }) => marks.some((mark) => values.some((value) => fits(value, mark))))?.table;
}

/** One column of a table that lies beside the log, by id. Its corrupt rows are reported when it is read itself. */
async function lookUpTable(log: Log, name: string, column: string): Promise<Map<string, string> | undefined> {
  const folder = dirname(log.path);
  const file = (await readdir(folder)).sort().find((one) => new RegExp(`^${name}\\.jsonl(\\.gz)?$`, "i").test(one));
  if (!file) return undefined;
  const values = new Map<string, string>();
  for await (const { value } of eachEntry(await openLog([join(folder, file)], {}, log.seen))) {
    const [id, found] = [idOf(fieldsOf(value).id), idOf(fieldsOf(value)[column])];
    if (id && found) values.set(id, found);
  }
  return values;
}

/** An agent's name by its id. Agents that share a name keep their ids too, so that they do not merge. */
async function agentNames(log: Log): Promise<(id: string | undefined) => string | undefined> {
  const names = (await lookUpTable(log, "agents", "name")) ?? new Map<string, string>();
  const uses = countBy(names.values(), (name) => name);
  for (const [id, name] of names) if (uses.get(name) !== 1) names.set(id, `${name}#${id}`);
  return (id) => id && (names.get(id) ?? id);
}

function commandOf(action: unknown): string {
  if (!isFields(action)) return outputOf(action);
  return stringOf(action.command) || spellCall(stringOf(action.action) ?? "", { ...action, action: null });
}

async function turnReader(log: Log): Promise<Convert> {
  const exported = !log.sample.values.some((value) => hasFields(value, "agent"));
  const agentIds = exported ? await lookUpTable(log, "computer_use_sessions", "agent_id") : new Map<string, string>();
  if (!agentIds) {
    throw new BenchError("input", "these turns get their agents from computer_use_sessions.jsonl, which is missing", {
      place: log.path,
      next: "Put that table, gzipped or not, in the same folder.",
    });
  }
  const nameOf = await agentNames(log);
  return (row, source) => {
    const agent = exported ? nameOf(agentIds.get(idOf(row.session_id) ?? "")) : row.agent;
    if (exported && !agent) throw new BenchError("input", "its session is not in computer_use_sessions");
    const output = joinOutput(outputOf(row.tool_output ?? row.output), outputOf(row.error));
    const [time, command] = [row.created_at ?? row.timestamp, commandOf(row.agent_action)];
    const { id, session_id: session, exit_code } = row;
    return draftOf({ id, agent, session, time, command, output, exit_code }, source, log.options);
  };
}

/** Every line of the chat is a reply in the side table. Those of agents are messages too. */
async function chatReader(log: Log): Promise<Convert> {
  const nameOf = await agentNames(log);
  return (row, source) => {
    const isAgents = !("speaker_type" in row) || stringOf(row.speaker_type)?.toLowerCase() === "agent";
    const agent = isAgents ? (row.speaker ?? nameOf(idOf(row.agent_speaker_id))) : "user";
    const draft = draftOf(
      { id: row.id, agent, time: row.created_at ?? row.timestamp, text: row.content },
      source,
      log.options,
    );
    if (
      draft.type === "message" &&
      draft.micros !== undefined &&
      log.seen.isNew(["chat", draft.agent, draft.micros, draft.text])
    ) {
      const [room, time] = [idOf(row.room_id ?? row.room) ?? "chat", formatTime(draft.micros)];
      const speaker = isAgents ? draft.agent : idOf(row.speaker ?? row.user_speaker_id);
      log.options.onSideRow?.({
        type: "reply",
        room,
        by: isAgents ? "agent" : "user",
        speaker,
        time,
        text: draft.text,
      });
    }
    if (!isAgents) log.leaveOut(source, "the speaker is not an agent");
    return isAgents ? draft : undefined;
  };
}

/** The table of agents gives each one's model. */
async function agentReader(log: Log): Promise<Convert> {
  const nameOf = await agentNames(log);
  return ({ id, model_string }) => {
    const agent = nameOf(idOf(id));
    if (agent) log.options.onSideRow?.({ type: "run", agent, harness: "village", model: stringOf(model_string) });
    return undefined;
  };
}

async function lineConverter(log: Log): Promise<Convert | undefined> {
  return tableOf(log.sample.values) === "turns" ? turnReader(log) : undefined;
}

/** The AI Village tables, as exported by their publishers and as mapped for the published checker. */
export const village: Format = {
  name: "village",
  version: 1,
  detect: ({ values }) => tableOf(values) !== undefined,
  lineConverter,
  async *read(log) {
    const table = tableOf(log.sample.values);
    if (table === "memories" || table === undefined) {
      const reason = table ? "an agent's memories are neither turns nor messages" : "not an AI Village table";
      return log.leaveOut({ file: log.path }, reason, "file");
    }
    const convert = await {
      turns: turnReader,
      chat: chatReader,
      agents: agentReader,
      sessions: async () => () => undefined,
    }[table](log);
    for await (const entries of log.entries()) yield convertRows(entries, log, convert);
  },
};
