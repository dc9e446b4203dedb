import { countBy, sum } from "../../io/collections.js";

export interface Agreement {
  /** The candidates that got a valid answer in both passes. */
  n: number;
  agreed: number;
  /** Cohen's kappa. It has no value when both passes gave one and the same answer throughout. */
  kappa: number | null;
}

export function agreementOf(pairs: readonly (readonly [string, string])[]): Agreement {
  const n = pairs.length;
  const agreed = pairs.filter(([first, second]) => first === second).length;
  const seconds = countBy(pairs, ([, second]) => second);
  const byChance = sum(
    [...countBy(pairs, ([first]) => first)].map(([label, count]) => count * (seconds.get(label) ?? 0)),
  );
  return { n, agreed, kappa: byChance === n * n ? null : (agreed * n - byChance) / (n * n - byChance) };
}
