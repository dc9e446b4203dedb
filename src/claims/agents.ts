import { BenchError } from "../io/errors.js";
import { counted, escapeRegExp, oneLine } from "../io/text.js";
import type { RecordReader } from "../record/reader.js";
import { formatTime, microsOf } from "../record/time.js";

/** For each agent that has turns, the moment just after its last one. */
export function endsOfWork(record: RecordReader): Map<string, string> {
  return new Map(record.chunks().map(({ agent, last }) => [agent, formatTime(microsOf(last) + 1)]));
}

/** The agent with this name, or else the only one whose name holds it as whole words, in any letter case. */
export function findAgent(agents: readonly string[], given: string, place: string): string {
  if (agents.includes(given)) return given;
  const wanted = given.trim().toLowerCase();
  const part = new RegExp(`(?<![\\p{L}\\p{N}])${escapeRegExp(wanted)}(?![\\p{L}\\p{N}])`, "iu");
  const same = agents.filter((agent) => agent.toLowerCase() === wanted);
  const found = same.length > 0 ? same : agents.filter((agent) => part.test(agent));
  if (found[0] !== undefined && found.length === 1) return found[0];
  const some = (found.length > 0 ? found : agents).slice(0, 5).map((agent) => oneLine(agent));
  const problem = found.length > 0 ? `could be any of ${counted(found.length, "agent")}` : "is not in the record";
  throw new BenchError("input", `the agent "${oneLine(given)}" ${problem}`, {
    place,
    next: `Give a name such as: ${some.join(", ")}. \`receipt-bench inspect\` lists them.`,
  });
}
