import { groupBy } from "../io/collections.js";
import { oneLine } from "../io/text.js";
import { WITHHELD } from "../formats/result.js";
import type { Identity } from "../formats/run.js";

interface Named {
  name: string;
  checker: Pick<Identity, "sha256" | "model" | "options">;
}

/** What tells `checker` from its namesakes: the model and options that differ, or else the start of its identity. */
function markOf(checker: Named["checker"], namesakes: readonly Named["checker"][]): string {
  const options = [...new Set(namesakes.flatMap((other) => Object.keys(other.options)))].sort();
  const traits = [
    ({ model }: Named["checker"]) => (model?.name.startsWith(WITHHELD) ? undefined : model?.name),
    ...options.map((name) => (other: Named["checker"]) => other.options[name] && `${name}=${other.options[name]}`),
  ].filter((trait) => new Set(namesakes.map(trait)).size > 1);
  const wordsOf = (other: Named["checker"]): string =>
    traits.flatMap((trait) => oneLine(trait(other) ?? "", 60) || []).join(", ");
  const words = wordsOf(checker);
  const isShared = namesakes.some((other) => other.sha256 !== checker.sha256 && wordsOf(other) === words);
  return [words, isShared ? checker.sha256.slice(0, 8) : ""].filter(Boolean).join(", ");
}

/** Where different checkers share a name, each gains a mark that follows its identity: "reader (ollama/a)". */
export function namedByIdentity<T extends Named>(entries: readonly T[]): T[] {
  const byName = groupBy(entries, ({ name }) => name);
  return entries.map((entry) => {
    const namesakes = new Map(byName.get(entry.name)?.map(({ checker }) => [checker.sha256, checker]));
    const mark = namesakes.size > 1 && markOf(entry.checker, [...namesakes.values()]);
    return mark ? { ...entry, name: `${entry.name} (${mark})` } : entry;
  });
}

/** For results on one exam. Several runs of one checker are numbered: "rules (1)", "rules (2)". */
export function withDistinctNames<T extends Named>(given: readonly T[]): T[] {
  const scores = namedByIdentity(given);
  const taken = new Set(scores.map(({ name }) => name));
  return scores.map((score) => {
    if (scores.filter(({ name }) => name === score.name).length === 1) return score;
    let number = 1;
    while (taken.has(`${score.name} (${number})`)) number++;
    taken.add(`${score.name} (${number})`);
    return { ...score, name: `${score.name} (${number})` };
  });
}

/** A name as a folder's. */
export function slugOf(name: string): string {
  const words = name.toLowerCase().replace(/[^a-z0-9]+/g, "-");
  return words.slice(0, 60).replace(/^-|-$/g, "") || "result";
}
