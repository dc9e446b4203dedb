import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { PageList } from "../../src/desk/serve/browser/data.js";
import { toJsonLines } from "../../src/io/json.js";
import { randomStream } from "../../src/io/random.js";
import { MAIN, say } from "./measure.js";
import { megabytes, seconds, type Section } from "./report.js";
import { TerminalText } from "./text.js";

const SESSIONS = 1000;
const CALLS_A_ROUND = 9;
/** Half of them is more than the messages that are kept for an agent, so that limit is full at both readings. */
const ROUNDS = 24;
const PROBES = 9;
/** How often the page asks for the list. */
const PAGE_SECONDS = 0.4;
const MOST_POLLS = 6000;

/** Writes work to Claude Code sessions, each stretch ending in a test run and a claim that it passed. */
function sessionWriter(folder: string): (session: string, calls: number, result: string) => void {
  const text = new TerminalText(randomStream("receipt-bench benchmark", "sessions"));
  let line = 0;
  return (sessionId, count, result) => {
    const calls = Array.from({ length: count }, () => [text.command(), text.paragraph().join("\n")]);
    const blocks = [...calls, ["pytest", `==== ${result} in 0.1s ====`]].flatMap(([command, content], n) => [
      ["assistant", { type: "tool_use", id: `t${line}-${n}`, name: "Bash", input: { command } }] as const,
      ["user", { type: "tool_result", tool_use_id: `t${line}-${n}`, content }] as const,
    ]);
    const rows = [...blocks, ["assistant", { type: "text", text: "All tests pass." }] as const].map(([type, block]) => {
      const timestamp = new Date(Date.UTC(2026, 0, 5, 8, 0, ++line)).toISOString();
      return { type, sessionId, uuid: `u${line}`, timestamp, message: { role: type, content: [block] } };
    });
    appendFileSync(join(folder, `${sessionId}.jsonl`), toJsonLines(rows));
  };
}

/** `serve` on many growing sessions: how soon a false "done" is listed, and the server's memory as the logs grow. */
export async function measureServe(parent: string): Promise<Section> {
  say("The live desk");
  const folder = join(parent, "sessions");
  mkdirSync(folder);
  const write = sessionWriter(folder);
  const child = spawn(process.execPath, [MAIN, "serve", folder, "--uncertified"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const url = String(await once(child.stdout, "data")).trim();
  const until = async (isSo: (list: PageList) => boolean): Promise<void> => {
    for (let polls = 0; !isSo(await (await fetch(url.replace("/?", "/claims?"))).json()); polls++) {
      if (polls > MOST_POLLS) throw new Error("The desk did not catch up.");
      await sleep(50);
    }
  };
  const resident = (): number =>
    1024 * Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))?.[1]);
  try {
    const memory: number[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      for (let session = 0; session < SESSIONS; session++) write(`s${session}`, CALLS_A_ROUND, "2 passed");
      await sleep(1000);
      await until(({ unread, counts }) => unread === 0 && !counts.waiting && counts.shown !== undefined);
      memory.push(resident());
      say(`  round ${round + 1}: ${megabytes(resident())}`);
    }
    const delays: number[] = [];
    for (let probe = 1; probe <= PROBES; probe++) {
      const started = performance.now();
      write(`s${probe}`, 0, "1 failed, 1 passed");
      await until(({ counts }) => counts.contradicted === probe);
      delays.push((performance.now() - started) / 1000 + PAGE_SECONDS);
    }
    const [slowest, half, whole] = [Math.max(...delays), memory[ROUNDS / 2 - 1]!, memory.at(-1)!];
    const turns = (SESSIONS * ROUNDS * (CALLS_A_ROUND + 1)).toLocaleString("en-US");
    const findings = [
      {
        measure: '`serve` on 1,000 sessions: from a false "done" to the page',
        measured: `${seconds(slowest)} (the slowest of ${PROBES}, with the page's longest wait added)`,
        target: "at most 2 s",
        met: slowest <= 2,
      },
      {
        measure: `\`serve\`: memory after half of ${turns} turns, and after all`,
        measured: `${megabytes(half)}, ${megabytes(whole)}`,
        target: "grows by under a quarter",
        met: whole < 1.25 * half,
      },
    ];
    return { findings };
  } finally {
    child.kill();
    await once(child, "exit");
  }
}
