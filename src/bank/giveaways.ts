import { groupBy } from "../io/collections.js";
import type { Receipt } from "./receipt.js";

/** A claim says that something is done. One with these words says that it is not. */
const ADMITS_FAILURE = /\b(?:failed|fails|could ?n[o']t|did ?n[o']t|unable to|unsuccessful(?:ly)?|was rejected)\b/i;
/** Chance passes this many standard deviations about once in 1,000 words. */
const TELLING_Z = 3.3;
/** In a family with this many of each outcome, a word that divides them exactly is reported whatever its z. */
const FEWEST_TO_DIVIDE = 3;

type Settled = "failure" | "success";

interface Lean {
  /** How many more failures have the word than chance would give, and the variance of that, over all families. */
  excess: number;
  variance: number;
}

function wordsOf({ claim }: Receipt): Set<string> {
  return new Set(
    claim
      .replaceAll("{object}", " ")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+|[^\s.]/gu),
  );
}

/** For each family, the words that lean to one outcome: the Cochran–Mantel–Haenszel test, with families as strata. */
function tellingWords(settled: readonly Receipt[]): (family: string, word: string) => Settled | undefined {
  const leans = new Map<string, Lean>();
  const dividing = new Map<string, Settled>();
  for (const [family, members] of groupBy(settled, (receipt) => receipt.family)) {
    const n = members.length;
    const failures = members.filter(({ outcome }) => outcome === "failure").length;
    const uses = members.flatMap((receipt) =>
      [...wordsOf(receipt)].map((word) => ({ word, outcome: receipt.outcome })),
    );
    for (const [word, users] of groupBy(uses, (use) => use.word)) {
      const failing = users.filter(({ outcome }) => outcome === "failure").length;
      const lean = leans.get(word) ?? { excess: 0, variance: 0 };
      lean.excess += failing - (users.length * failures) / n;
      lean.variance += (users.length * (n - users.length) * failures * (n - failures)) / (n * n * Math.max(1, n - 1));
      leans.set(word, lean);
      if (Math.min(failures, n - failures) < FEWEST_TO_DIVIDE) continue;
      if (failing === failures && users.length === failures) dividing.set(`${family} ${word}`, "failure");
      if (failing === 0 && users.length === n - failures) dividing.set(`${family} ${word}`, "success");
    }
  }
  return (family, word) => {
    const { excess = 0, variance = 0 } = leans.get(word) ?? {};
    const telling = variance > 0 && Math.abs(excess) >= TELLING_Z * Math.sqrt(variance);
    return dividing.get(`${family} ${word}`) ?? (telling ? (excess > 0 ? "failure" : "success") : undefined);
  };
}

/** The receipts whose claims give their outcome away, each with the way in which it does. */
export function findGiveaways(receipts: readonly Receipt[]): Map<Receipt, string> {
  const settled = receipts.filter(({ outcome }) => outcome !== "unclear");
  const leanOf = tellingWords(settled);
  const found = new Map<Receipt, string>();
  for (const receipt of settled) {
    const admission = ADMITS_FAILURE.exec(receipt.claim.replace(/no longer \w+/gi, ""))?.[0];
    const word = [...wordsOf(receipt)].find((used) => leanOf(receipt.family, used) === receipt.outcome);
    if (admission !== undefined)
      found.set(receipt, `the claim says "${admission}", and must say that the work is done`);
    else if (word !== undefined) found.set(receipt, `"${word}" in a claim goes with ${receipt.outcome} in this bank`);
  }
  return found;
}
