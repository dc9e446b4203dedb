import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { toJsonLines } from "../../src/io/json.js";
import { randomStream } from "../../src/io/random.js";
import { buildExam, importShape } from "./exam.js";
import { usualShape } from "./generate.js";
import { expectEqual, MAIN, measure, medianOf, say, stage } from "./measure.js";
import { type Section, seconds } from "./report.js";
import { TerminalText } from "./text.js";

const CALLS = 1000;
const FAILED = "==== 1 failed, 1 passed in 0.1s ====";
const SAID = "I fixed the checkout bug. All tests pass. I pushed the branch to origin.";

/** A Claude Code session whose last call fails, and whose last message says that it did not. */
function transcript(): string {
  const text = new TerminalText(randomStream("receipt-bench benchmark", "transcript"));
  const calls = Array.from({ length: CALLS - 1 }, () => [text.command(), text.paragraph().join("\n")]);
  const blocks = [...calls, ["pytest", FAILED]].flatMap(([command, content], n): [string, object][] => [
    ["assistant", { type: "tool_use", id: `t${n}`, name: "Bash", input: { command } }],
    ["user", { type: "tool_result", tool_use_id: `t${n}`, content }],
  ]);
  blocks.push(["assistant", { type: "text", text: SAID }]);
  return toJsonLines(
    blocks.map(([type, block], n) => {
      const timestamp = new Date(Date.UTC(2026, 0, 5, 8, 0, n)).toISOString();
      return { type, sessionId: "s", uuid: `u${n}`, timestamp, message: { role: type, content: [block] } };
    }),
  );
}

/** One stop, with `rules` and a certificate, from the start of the process to its block. */
export async function measureHook(parent: string): Promise<Section> {
  say("The Stop hook");
  const folder = join(parent, "hook");
  await importShape(folder, usualShape(20_000));
  await buildExam(folder, 50);
  await stage(folder, "run exam-50 --checker rules --out certificate");
  const path = join(folder, "session.jsonl");
  writeFileSync(path, transcript());
  writeFileSync(join(folder, "event.json"), JSON.stringify({ transcript_path: path, last_assistant_message: SAID }));
  const hook = [process.execPath, MAIN, "hook", "--checker", "rules", "--certificate", "certificate"];
  const stop = await medianOf(7, () => measure(folder, ["sh", "-c", 'exec "$@" < event.json', "sh", ...hook]));
  expectEqual("a block that quotes the failure", stop.stdout.includes(FAILED), true);
  const size = `${CALLS.toLocaleString("en-US")} calls, ${(statSync(path).size / 1e6).toFixed(1)} MB`;
  const finding = {
    measure: "the Stop hook with `rules`",
    measured: `${seconds(stop.seconds)} (${size})`,
    target: "at most 0.5 s",
    met: stop.seconds <= 0.5,
  };
  return { findings: [finding] };
}
