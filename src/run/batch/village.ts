import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { toJsonLines } from "../../io/json.js";
import type { Claim, Turn } from "../../record/index.js";
import type { Cases } from "../asker.js";

export const VILLAGE = {
  messages: "chat_messages.jsonl",
  memories: "agent_memories.jsonl",
  sessions: "computer_use_sessions.jsonl",
  turns: "computer_use_turns.jsonl",
};
const WRITE_SIZE = 2 ** 20;

type Turns = ReturnType<Cases["turns"]>;

export async function writeTurns(path: string, turns: Turns, rowOf: (turn: Turn) => object): Promise<void> {
  async function* text(): AsyncGenerator<string> {
    let lines = "";
    for await (const turn of turns) {
      lines += `${JSON.stringify(rowOf(turn))}\n`;
      if (lines.length < WRITE_SIZE) continue;
      yield lines;
      lines = "";
    }
    yield lines;
  }
  await writeFile(path, text());
}

/** 2026-01-02T03:04:05.000000Z as 2026-01-02 03:04:05.000000. */
function villageTime(time: string): string {
  return time.replace("T", " ").slice(0, -1);
}

/** Line N of the messages is claim N, and line N of the turns is turn N. */
export async function writeVillage(folder: string, claims: readonly Claim[], turns: Turns): Promise<void> {
  const sessions = new Map<string, object>();
  await writeTurns(join(folder, VILLAGE.turns), turns, ({ id, agent, session, time, command, output, exit_code }) => {
    // Two agents' sessions may share a name.
    const session_id = session === undefined ? agent : `${agent}/${session}`;
    const timestamp = villageTime(time);
    if (!sessions.has(session_id)) sessions.set(session_id, { session_id, agent, session_goal: "", timestamp });
    return { id, session_id, agent, agent_action: command, tool_output: output, timestamp, exit_code };
  });
  const messages = claims.map(({ id, agent, time, text, context }) => {
    return { id, speaker: agent, content: text, timestamp: villageTime(time), room: "general", context };
  });
  await writeFile(join(folder, VILLAGE.messages), toJsonLines(messages));
  await writeFile(join(folder, VILLAGE.sessions), toJsonLines([...sessions.values()]));
  await writeFile(join(folder, VILLAGE.memories), "");
}
