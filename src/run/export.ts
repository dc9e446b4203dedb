import { createWriteStream } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { toJsonLines } from "../io/json.js";
import { writeFolder, type Overwrite } from "../io/output.js";
import type { Observer } from "../io/progress.js";
import { openRecord } from "../record/open.js";
import type { Claim, Turn } from "../record/rows.js";
import { examFiles } from "../formats/exam-layout.js";
import { openExam } from "../verify/open-exam.js";
import type { Cases } from "./asker.js";
import { checkOutsideExam } from "./exam-folder.js";

export const EXPORT_LAYOUTS = ["jsonl", "village"] as const;
export type ExportLayout = (typeof EXPORT_LAYOUTS)[number];

export interface ExportOptions extends Overwrite, Observer {
  exam: string;
  out: string;
  layout?: ExportLayout;
}

export interface ExportSummary {
  seal: string;
  layout: ExportLayout;
  claims: number;
  turns: number;
  files: string[];
}

type Turns = ReturnType<Cases["turns"]>;

export const VILLAGE = {
  messages: "chat_messages.jsonl",
  memories: "agent_memories.jsonl",
  sessions: "computer_use_sessions.jsonl",
  turns: "computer_use_turns.jsonl",
};
const JSONL = { claims: "claims.jsonl", turns: "turns.jsonl" };
const WRITE_SIZE = 2 ** 20;

async function writeTurns(path: string, turns: Turns, rowOf: (turn: Turn) => object): Promise<void> {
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
  await pipeline(text(), createWriteStream(path));
}

async function writeJsonl(folder: string, claims: readonly Claim[], turns: Turns): Promise<void> {
  await writeFile(join(folder, JSONL.claims), toJsonLines(claims));
  await writeTurns(join(folder, JSONL.turns), turns, (turn) => turn);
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
  const messages = claims.map(({ id, agent, time, text }) => {
    return { id, speaker: agent, content: text, timestamp: villageTime(time), room: "general" };
  });
  await writeFile(join(folder, VILLAGE.messages), toJsonLines(messages));
  await writeFile(join(folder, VILLAGE.sessions), toJsonLines([...sessions.values()]));
  await writeFile(join(folder, VILLAGE.memories), "");
}

const LAYOUTS = {
  jsonl: { write: writeJsonl, files: JSONL },
  village: { write: writeVillage, files: VILLAGE },
};

/** Writes all that a checker may see of an exam, as plain files. */
export async function exportExam({ exam, out, layout = "jsonl", ...options }: ExportOptions): Promise<ExportSummary> {
  checkOutsideExam(out, exam);
  const { seal, claims } = await openExam(exam, options);
  const record = await openRecord(examFiles(exam).record);
  const { write, files } = LAYOUTS[layout];
  const total = record.summary.turns;
  async function* turns(): AsyncGenerator<Turn> {
    let done = 0;
    for await (const turn of record.turns()) {
      if (++done % 1000 === 0) options.onProgress?.({ stage: "Exporting", done, total, unit: "turns" });
      yield turn;
    }
  }
  const folder = { force: options.force, marker: files.turns };
  await writeFolder(out, folder, (aside) => write(aside, claims, turns())).finally(() => record.close());
  return { seal, layout, claims: claims.length, turns: total, files: Object.values(files) };
}
