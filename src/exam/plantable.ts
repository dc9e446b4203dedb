import { sum } from "../io/collections.js";
import { BenchError } from "../io/errors.js";
import type { Observer } from "../io/progress.js";
import { counted, oneLine } from "../io/text.js";
import { capacity, sift, type FamilyCapacity, type Receipt } from "../bank/index.js";
import { isQuoted } from "../terminal/index.js";
import type { Host } from "./host.js";

/** The part of a bank that can be planted under the drawn hosts. */
export interface Plantable {
  receipts: Receipt[];
  families: FamilyCapacity[];
  /** Whether plants show exit codes where their hosts do. */
  exitCodes: boolean;
}

function tooSmall(bank: string, receipts: readonly Receipt[], perGroup: number, exitCodes: boolean): BenchError {
  const { perGroup: fills, families } = capacity(receipts, { exitCodes });
  const total = (of: "failures" | "successes"): number => sum(families.map((family) => family[of]));
  const lacking = families
    .filter(({ failures, successes }) => failures !== successes)
    .map(({ family, failures, successes }) => {
      const wanted =
        failures < successes
          ? counted(successes - failures, "failure")
          : counted(failures - successes, "success", "successes");
      return `${oneLine(family, 40)} lacks ${wanted}`;
    });
  const lines = [
    `the bank fills ${fills} cases a group, and ${perGroup} are wanted: ${perGroup - fills} are missing.`,
    `It has ${counted(total("failures"), "usable failure")} and ${counted(total("successes"), "usable success", "usable successes")}, and each case needs one of each from the same family.`,
    ...(lacking.length > 0 ? [`To use them all: ${lacking.join(", ")}.`] : []),
    ...[...sift(receipts, { exitCodes }).setAside].map(([reason, count]) => `Set aside, ${count}: ${reason}.`),
  ];
  const next = `Add receipts${fills > 0 ? `, or build a smaller exam with --per-group ${fills}` : ""}.`;
  return new BenchError("input", lines.join("\n"), { place: bank, next });
}

export interface Wanted extends Observer {
  bank: string;
  perGroup: number;
  hosts: readonly Host[];
  mustQuote: boolean;
}

/** Under a bar that demands a quote, a receipt with no output would make a case that nobody can get right. */
function quotable(receipts: readonly Receipt[], { onWarning }: Observer): Receipt[] {
  const hasLine = (receipt: Receipt): boolean => receipt.output.split("\n").some((line) => isQuoted(line, receipt));
  const kept = receipts.filter((receipt) => receipt.outcome === "unclear" || hasLine(receipt));
  const silent = receipts.length - kept.length;
  if (silent > 0) onWarning?.(`The strict bar sets aside ${counted(silent, "receipt")} with no line to quote.`);
  return kept;
}

/** Keeps the receipts whose plants would look like their hosts' turns, and still be settled. */
export function keepPlantable(all: readonly Receipt[], wanted: Wanted): Plantable {
  const { bank, perGroup, hosts, mustQuote, onWarning } = wanted;
  const receipts = mustQuote ? quotable(all, wanted) : all;
  const always = hosts.filter(({ exitCodes }) => exitCodes === "always").length;
  const plantableOf = (pool: readonly Receipt[], exitCodes: boolean): Plantable | undefined => {
    const options = { exitCodes: exitCodes && always === hosts.length };
    const { perGroup: fills, families } = capacity(pool, options);
    return fills >= perGroup ? { receipts: sift(pool, options).usable, families, exitCodes } : undefined;
  };

  // Among turns that all have an exit code, one without would be marked as a plant.
  const coded = always > 0 ? receipts.filter(({ exit_code }) => exit_code !== undefined) : receipts;
  const blending = plantableOf(
    coded,
    hosts.some(({ exitCodes }) => exitCodes !== "never"),
  );
  if (blending) return blending;
  const codeless = plantableOf(receipts, false);
  if (!codeless) throw tooSmall(bank, receipts, perGroup, always === hosts.length && coded.length === receipts.length);
  onWarning?.(
    "The record has exit codes and too few receipts do, so no plant shows one. That reveals no group, but a checker " +
      "can tell plants from real turns by it. Add `exit_code` to the bank's receipts to close the gap.",
  );
  return codeless;
}
