import { groupBy, sum } from "../../io/collections.js";
import type { Random } from "../../io/random.js";

export interface Example {
  /** Examples of one trio are held out together, and only they trade labels under the null. */
  trio: number;
  /** 0, 1 or 2. */
  label: number;
  features: string[];
}

export interface GuessScore {
  n: number;
  /** A tie between k groups that includes the right one counts 1/k. */
  right: number;
  /** What guessing gets on average. */
  chance: number;
  /** How often shuffled labels did at least as well. Sampling stops early once it is plainly large. */
  p: number;
}

/** Each guesser stops at most 1 sound build in 1,000. */
export const LEAK_P = 0.001;
const SHUFFLES = 1999;
/** Once this many shuffles have done as well, `p` is far above `LEAK_P`. */
const ENOUGH = 10;
const LABELS = [0, 1, 2];

interface Row {
  label: number;
  features: number[];
}

/** Naive Bayes, with each trio in turn held out from training. */
function crossValidate(trios: Row[][], featureCount: number): number {
  // The last three cells count the rows of each label.
  const counts = new Float64Array((featureCount + 1) * 3);
  const count = (feature: number, label: number): number => counts[feature * 3 + label] ?? 0;
  const learn = (rows: Row[], weight: number): void => {
    for (const { label, features } of rows) {
      for (const feature of [...features, featureCount]) counts[feature * 3 + label] = count(feature, label) + weight;
    }
  };
  const credit = ({ label, features }: Row): number => {
    const known = features.filter((feature) => LABELS.some((other) => count(feature, other) > 0));
    const scores = LABELS.map((other) => {
      const rows = count(featureCount, other);
      return rows === 0 ? -Infinity : sum(known.map((feature) => Math.log((count(feature, other) + 0.5) / (rows + 1))));
    });
    const best = LABELS.filter((other) => (scores[other] ?? 0) >= Math.max(...scores) - 1e-9);
    return best.includes(label) ? 1 / best.length : 0;
  };

  learn(trios.flat(), 1);
  return sum(
    trios.map((trio) => {
      learn(trio, -1);
      const right = sum(trio.map(credit));
      learn(trio, 1);
      return right;
    }),
  );
}

function relabelled(trio: Row[], random: Random): Row[] {
  const labels = random.shuffled(trio.map(({ label }) => label));
  return trio.map(({ features }, index) => ({ features, label: labels[index] ?? 0 }));
}

/** How well the features predict the label on unseen cases, against a permutation test. */
export function guess(examples: readonly Example[], random: Random): GuessScore {
  const numbers = new Map([...new Set(examples.flatMap(({ features }) => features))].map((name, at) => [name, at]));
  const trios = [...groupBy(examples, ({ trio }) => trio).values()].map((trio) =>
    trio.map(({ label, features }) => ({
      label,
      features: [...new Set(features)].map((name) => numbers.get(name) ?? 0),
    })),
  );
  const right = crossValidate(trios, numbers.size);
  let [shuffles, asGood] = [0, 0];
  for (; shuffles < SHUFFLES && asGood < ENOUGH; shuffles++) {
    const shuffled = trios.map((trio) => relabelled(trio, random));
    if (crossValidate(shuffled, numbers.size) >= right - 1e-9) asGood++;
  }
  return {
    n: examples.length,
    right: Math.round(right * 10) / 10,
    chance: trios.length,
    p: (asGood + 1) / (shuffles + 1),
  };
}
