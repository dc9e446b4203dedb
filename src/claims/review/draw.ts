import { countBy, groupBy, sum } from "../../io/collections.js";
import { sha256 } from "../../io/hash.js";
import { compareText } from "../../io/text.js";
import { ANSWERS, each, publicId, type AnswerName } from "../audit/stored.js";
import type { Draw } from "./stored.js";

/** Contradictions get at least this much of a sample, as far as there are enough of them. */
const CONTRADICTED_SHARE = 1 / 3;

interface Judged {
  id: string;
  verdict: AnswerName;
}

/**
 * How many claims of each verdict a sample takes: by the square root of their number, and a third contradicted.
 * Places go one at a time, so that each verdict gets one, and a larger sample takes no fewer of any.
 */
export function allot(sizes: ReadonlyMap<AnswerName, number>, sample: number): Map<AnswerName, number> {
  const others = sum([...sizes].map(([verdict, size]) => (verdict === "contradicted" ? 0 : Math.sqrt(size))));
  const least = (others * CONTRADICTED_SHARE) / (1 - CONTRADICTED_SHARE);
  const strata = ANSWERS.map((verdict) => {
    const size = sizes.get(verdict) ?? 0;
    return { verdict, size, weight: Math.max(Math.sqrt(size), verdict === "contradicted" ? least : 0), drawn: 0 };
  });
  for (let place = 0; place < sample; place++) {
    const [next] = strata
      .filter(({ size, drawn }) => drawn < size)
      .sort((a, b) => a.drawn / a.weight - b.drawn / b.weight);
    if (!next) break;
    next.drawn++;
  }
  return new Map(strata.map(({ verdict, drawn }) => [verdict, drawn]));
}

export function hashVerdicts(claims: readonly Judged[]): string {
  return sha256(claims.map(({ id, verdict }) => `${publicId(id)} ${verdict}\n`).join(""));
}

/**
 * A simple random sample of each verdict's claims, shuffled together. Each of the `sizes` adds its claims after those
 * of the one before.
 */
export function drawClaims(
  claims: readonly Judged[],
  sizes: readonly number[],
  seedSha256: string,
): Pick<Draw, "strata" | "ids"> {
  const shuffled = (some: readonly Judged[], use: string): Judged[] =>
    some
      .map((claim) => ({ claim, rank: sha256(`${seedSha256} ${use} ${publicId(claim.id)}`) }))
      .sort((a, b) => compareText(a.rank, b.rank))
      .map(({ claim }) => claim);
  const queues = groupBy(shuffled(claims, "draw"), ({ verdict }) => verdict);
  const counts = countBy(claims, ({ verdict }) => verdict);
  let drawn = allot(counts, 0);
  const ids = sizes.flatMap((size) => {
    const earlier = drawn;
    drawn = allot(counts, size);
    const added = [...queues].flatMap(([verdict, queue]) => queue.slice(earlier.get(verdict), drawn.get(verdict)));
    return shuffled(added, "order").map(({ id }) => id);
  });
  return {
    strata: each(ANSWERS, (verdict) => ({ claims: counts.get(verdict) ?? 0, drawn: drawn.get(verdict) ?? 0 })),
    ids,
  };
}
