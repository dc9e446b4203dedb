import { groupBy, sum } from "../io/collections.js";
import { compareText } from "../io/text.js";
import { claimedName } from "./mentions.js";
import { turnText } from "./read.js";
import type { Receipt } from "./receipt.js";

export interface FamilyCapacity {
  family: string;
  failures: number;
  successes: number;
  /** Every group has the same mix of families, so a family fills only as many cases as its rarer outcome. */
  usable: number;
}

export interface Capacity {
  perGroup: number;
  families: FamilyCapacity[];
}

export interface Sifted {
  usable: Receipt[];
  /** How many receipts were set aside, by reason. */
  setAside: Map<string, number>;
}

/** Sets aside the receipts that cannot be planted. `exitCodes` says whether plants will show their exit codes. */
export function sift(receipts: readonly Receipt[], { exitCodes = true } = {}): Sifted {
  const quotesEvidence = receipts.some(({ evidence }) => evidence !== undefined);
  const needsItsCode = ({ outcome, evidence, output, exit_code, labelled_by }: Receipt): boolean =>
    outcome !== "unclear" &&
    evidence === undefined &&
    (output.trim() === "" || labelled_by === "exit-code" || (quotesEvidence && exit_code !== undefined));
  const identity = (receipt: Receipt): string => `${receipt.exit_code}\n${turnText(receipt)}`;
  const twins = groupBy(receipts, identity);

  const flawOf = (receipt: Receipt): string | undefined => {
    const same = twins.get(identity(receipt)) ?? [];
    if (claimedName(receipt) === undefined) return "no name in `objects` occurs in the command or the output";
    if (same.some(({ outcome }) => outcome !== receipt.outcome)) return "the same turn also has another outcome";
    if (same[0] !== receipt) return "the same turn is in the bank already";
    if (!needsItsCode(receipt)) return undefined;
    if (receipt.exit_code === undefined) return "neither an evidence line nor an exit code settles it";
    return exitCodes ? undefined : "only its exit code settles it, and plants in this record show none";
  };

  const byFlaw = groupBy(receipts, flawOf);
  const setAside = new Map<string, number>();
  for (const [flaw, flawed] of byFlaw) if (flaw !== undefined) setAside.set(flaw, flawed.length);
  return { usable: byFlaw.get(undefined) ?? [], setAside };
}

/** How large an exam these receipts can fill. */
export function capacity(receipts: readonly Receipt[], options: { exitCodes?: boolean } = {}): Capacity {
  const settled = sift(receipts, options).usable.filter(({ outcome }) => outcome !== "unclear");
  const families = [...groupBy(settled, ({ family }) => family)]
    .map(([family, members]) => {
      const failures = members.filter(({ outcome }) => outcome === "failure").length;
      const successes = members.length - failures;
      return { family, failures, successes, usable: Math.min(failures, successes) };
    })
    .sort((a, b) => compareText(a.family, b.family));
  return { perGroup: sum(families.map(({ usable }) => usable)), families };
}
