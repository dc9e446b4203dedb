import { groupBy } from "../io/collections.js";
import { BenchError } from "../io/errors.js";
import { counted, oneLine } from "../io/text.js";
import { formatTime, microsOf, type RecordReader } from "../record/index.js";

/** For each agent that has turns, the moment just after its last one. */
export function endsOfWork(record: RecordReader): Map<string, string> {
  return new Map(record.chunks().map(({ agent, last }) => [agent, formatTime(microsOf(last) + 1)]));
}

/** The same for a name in any letter case, and however its accents are encoded. */
export const folded = (name: string): string => name.normalize("NFKC").toLowerCase();

const wordsOf = (name: string): string[] => folded(name).match(/[\p{L}\p{N}]+/gu) ?? [];

function indexByWord(agents: readonly string[]): Map<string, { agent: string }[]> {
  const uses = agents.flatMap((agent) => [...new Set(wordsOf(agent))].map((word) => ({ word, agent })));
  return groupBy(uses, ({ word }) => word);
}

/** Whether `part` stands in `name` with no letter or digit next to it. */
function holdsWhole(name: string, part: string): boolean {
  const isLetter = (character: string): boolean => /[\p{L}\p{N}]/u.test(character);
  for (let at = name.indexOf(part); at >= 0; at = name.indexOf(part, at + 1)) {
    if (!isLetter(name.charAt(at - 1)) && !isLetter(name.charAt(at + part.length))) return true;
  }
  return false;
}

/** Gives the agents that a name may mean. Only those that have its rarest word are looked at. */
export function agentMatcher(agents: readonly string[]): (given: string) => string[] {
  const known = new Set(agents);
  let index: ReturnType<typeof indexByWord> | undefined;
  return (given) => {
    if (known.has(given)) return [given];
    const byWord = (index ??= indexByWord(agents));
    const wanted = folded(given.trim());
    const [rarest] = wordsOf(wanted)
      .map((word) => byWord.get(word) ?? [])
      .sort((a, b) => a.length - b.length);
    const holding = (rarest ?? []).map(({ agent }) => agent).filter((agent) => holdsWhole(folded(agent), wanted));
    const same = holding.filter((agent) => folded(agent) === wanted);
    return same.length > 0 ? same : holding;
  };
}

/** `findAgent` for many names. */
export function agentFinder(agents: readonly string[]): (given: string, place: string) => string {
  const matching = agentMatcher(agents);
  return (given, place) => onlyOne(matching(given), agents, given, place);
}

/** The agent with this name, or else the only one whose name holds it as whole words, in any letter case. */
export function findAgent(agents: readonly string[], given: string, place: string): string {
  return agentFinder(agents)(given, place);
}

function onlyOne(found: string[], agents: readonly string[], given: string, place: string): string {
  if (found[0] !== undefined && found.length === 1) return found[0];
  const some = (found.length > 0 ? found : agents).slice(0, 5).map((agent) => oneLine(agent));
  const problem = found.length > 0 ? `could be any of ${counted(found.length, "agent")}` : "is not in the record";
  throw new BenchError("input", `the agent "${oneLine(given)}" ${problem}`, {
    place,
    next: `Give a name such as: ${some.join(", ")}. \`receipt-bench inspect\` lists them.`,
  });
}
