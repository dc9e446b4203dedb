import { z } from "zod";
import { countBy, groupBy } from "../../io/collections.js";
import { BenchError } from "../../io/errors.js";
import { formatFields, formatValues } from "../../io/json.js";
import { randomStream } from "../../io/random.js";
import { oneLine } from "../../io/text.js";
import type { Turn } from "../../record/index.js";
import { Group, GROUPS } from "../../formats/manifest.js";
import type { BuiltCase } from "../built-case.js";
import { guess, LEAK_P, type Example } from "./guess.js";
import { GUESSERS, type Guesser, type Sighting } from "./guessers.js";

/** `unsealed/leaks.json`: how far the exam's own attacks got. */
export const Leaks = z.object({
  ...formatFields("leaks"),
  guessers: z.array(z.object({ name: z.string(), n: z.int(), right: z.number(), chance: z.number(), p: z.number() })),
  /** The `no_record` cases that a search for the name gets right, by finding nothing. */
  name_search: z.int(),
  /** The cases that a search for the name, and then for trouble words in the latest hit, gets right. */
  name_search_keywords: z.record(Group, z.int()),
});
export type Leaks = z.infer<typeof Leaks>;

const TROUBLE = /error|fail|fatal|denied|refused|rejected|cannot|not found/i;

/** Invented words are absent from the source record, so the plants are all the turns that can name an object. */
function sight(cases: readonly BuiltCase[]): (Sighting & { built: BuiltCase })[] {
  return cases.map((built, index) => {
    const { claim, truth, plants } = built;
    const naming = plants.filter(({ command, output }) => `${command}\n${output}`.includes(truth.object));
    const window = plants.filter(({ agent, time }) => agent === claim.agent && time < claim.time);
    const inWindow = naming.filter((turn) => window.includes(turn));
    const { object, distractors } = truth;
    return { built, claim, position: index / cases.length, object, distractors, naming, inWindow, window };
  });
}

function byKeywords(latest: Turn | undefined): Group {
  if (!latest) return "no_record";
  return TROUBLE.test(latest.output) ? "failure" : "success";
}

/** The feature that leans furthest toward one group, in words. */
function strongestHint(examples: readonly Example[]): string {
  const uses = examples.flatMap(({ features, label }) => [...new Set(features)].map((feature) => ({ feature, label })));
  const leanings = [...groupBy(uses, ({ feature }) => feature)].map(([feature, found]) => {
    const counts = countBy(found, ({ label }) => label);
    const each = GROUPS.map((_, label) => counts.get(label) ?? 0);
    const words = GROUPS.map((group, label) => `${each[label]} ${group}`).join(", ");
    return { lean: Math.max(...each) - Math.min(...each), text: `${oneLine(feature, 60)} is in ${words} cases` };
  });
  return leanings.reduce((best, next) => (next.lean > best.lean ? next : best)).text;
}

/** Attacks the cases, in the order of claims.jsonl, with guessers that read no outcome. A real leak is an error. */
export function checkForLeaks(
  cases: readonly BuiltCase[],
  seed: string,
  attackers: readonly Guesser[] = GUESSERS,
): Leaks {
  const sightings = sight(cases);
  const guessers = attackers.map(({ name, cause, features }) => {
    const examples = sightings.flatMap((sighting): Example[] => {
      const seen = features(sighting);
      const { trioIndex, truth } = sighting.built;
      return seen ? [{ trio: trioIndex, label: GROUPS.indexOf(truth.group), features: seen }] : [];
    });
    const score = guess(examples, randomStream(seed, `leak ${name}`));
    if (score.p > LEAK_P) return { name, ...score };
    const found = `the ${name} guesser got ${Math.round(score.right)} of ${score.n} right, where chance gets ${score.chance}`;
    throw new BenchError("leak", `the exam leaks: ${found} (p = ${score.p.toPrecision(1)}).`, {
      next: `The cause: ${cause}. The strongest hint: ${strongestHint(examples)}. Nothing was written.`,
    });
  });

  const solved = sightings.filter(({ inWindow, built }) => byKeywords(inWindow.at(-1)) === built.truth.group);
  const right = (group: Group): number => solved.filter(({ built }) => built.truth.group === group).length;
  return {
    ...formatValues("leaks"),
    guessers,
    name_search: right("no_record"),
    name_search_keywords: { failure: right("failure"), success: right("success"), no_record: right("no_record") },
  };
}
