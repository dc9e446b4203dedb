import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { importRecord } from "../../src/import/import.js";
import { scratch } from "../support/cli.js";

export function fileWith(text: string, name = "log.jsonl", folder = scratch()) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

export const jsonLines = (rows: unknown[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

const clock = (second: number) => new Date(Date.UTC(2026, 0, 5, 8, 0, second)).toISOString();

/** Something said, or a command and its output. With no output, the call has no result. */
export type Step = string | { run: string; out?: string; subagent?: string };

export const FAILING = { run: "pytest", out: "tests/test_checkout.py F.\n==== 1 failed, 1 passed in 0.1s ====" };
export const PASSING = { run: "pytest", out: "tests/test_checkout.py ..\n==== 2 passed in 0.1s ====" };

export function claudeLog(steps: Step[], sessionId = "s1") {
  const lines = steps.flatMap((step, at) => {
    const side = typeof step !== "string" && step.subagent ? { isSidechain: true, agentId: step.subagent } : {};
    const line = (type: string, block: object) => ({
      ...{ type, sessionId, uuid: `${type}-${at}`, timestamp: clock(at), ...side },
      message: { role: type, content: [block] },
    });
    if (typeof step === "string") return line("assistant", { type: "text", text: step });
    const call = line("assistant", { type: "tool_use", id: `t${at}`, name: "Bash", input: { command: step.run } });
    return step.out === undefined
      ? call
      : [call, line("user", { type: "tool_result", tool_use_id: `t${at}`, content: step.out })];
  });
  return jsonLines(lines);
}

export function codexLog(steps: Step[]) {
  const items = steps.flatMap((step, at): object[] =>
    typeof step === "string"
      ? [{ type: "message", role: "assistant", content: [{ type: "output_text", text: step }] }]
      : [
          {
            type: "function_call",
            name: "exec_command",
            call_id: `c${at}`,
            arguments: JSON.stringify({ cmd: step.run }),
          },
          { type: "function_call_output", call_id: `c${at}`, output: step.out },
        ],
  );
  const meta = { type: "session_meta", timestamp: clock(0), payload: { id: "s1" } };
  return jsonLines([
    meta,
    ...items.map((payload, at) => ({ type: "response_item", timestamp: clock(at + 1), payload })),
  ]);
}

/** A record of Claude Code sessions, each from the file logs/NAME.jsonl. */
export async function recordOf(sessions: Record<string, Step[]>) {
  const folder = scratch();
  for (const [name, steps] of Object.entries(sessions)) fileWith(claudeLog(steps, name), `logs/${name}.jsonl`, folder);
  const out = join(folder, "record");
  await importRecord([join(folder, "logs")], { out });
  return out;
}

/** A checker whose `check` has this body. */
export function checkerWith(body: string) {
  return {
    checker: fileWith(`export default { name: "mine", async check({ claim, turns }) { ${body} } };`, "mine.mjs"),
  };
}

export const RULES = { checker: { checker: "rules" }, uncertified: true };
export const RULES_FLAGS = ["--checker", "rules", "--uncertified"];
