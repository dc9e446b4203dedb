import seedrandom from "seedrandom";
import stripAnsi from "strip-ansi";
import { Receipt } from "../../../src/bank/receipt.js";
import { nameDrawer, type Names, spellingsIn, type Vocabulary } from "./names.js";
import type { Extras, Ran } from "./sandbox.js";
import type { Aside, Family, Scenario, Variant } from "./scenario.js";
import { gather, runTake, type Take } from "./take.js";

export interface BankPlan {
  families: Family[];
  vocabulary: Vocabulary;
  extras?: Extras;
}

/** What the two sides of a pair share. */
interface Slot {
  id: string;
  family: string;
  claim: string;
  names: Names;
  extras?: Extras;
}

export function takeOf(scenario: Scenario, variant: Variant, names: Names, succeeds: boolean): Take {
  return {
    names,
    arrange: succeeds ? [scenario.setup] : [scenario.setup, variant.fault],
    commands: [variant.command],
    expect: { check: scenario.oracle.check, holds: succeeds },
  };
}

/** The last whole line that matches once its colour codes are gone. */
export function findLine(output: string, pattern: RegExp): string | undefined {
  return output.split(/\r?\n/).findLast((line) => line.trim() !== "" && pattern.test(stripAnsi(line)));
}

async function runOne(take: Take, extras?: Extras): Promise<Ran> {
  const [turn] = await runTake(take, extras);
  if (!turn) throw new Error("The take has no command.");
  return turn;
}

function describe(turn: Ran, { family, claim, names }: Slot): Partial<Receipt> {
  return { version: 1, family, claim, ...turn, objects: spellingsIn(`${turn.command}\n${turn.output}`, names) };
}

async function capturePair(scenario: Scenario, variant: Variant, slot: Slot): Promise<Receipt[]> {
  const run = (succeeds: boolean): Promise<Ran> => runOne(takeOf(scenario, variant, slot.names, succeeds), slot.extras);
  // A coin says which side starts first, so that a clock time in an output hints at no outcome.
  const headStart = seedrandom(`order ${slot.id}`)() < 0.5 ? run(true) : undefined;
  const [bad, good] = await Promise.all([run(false), headStart ?? run(true)]);
  const sides = [
    { outcome: "failure", turn: bad, other: good, pattern: variant.fails },
    { outcome: "success", turn: good, other: bad, pattern: variant.works },
  ];
  return sides.map(({ outcome, turn, other, pattern }) => {
    const evidence = findLine(turn.output, pattern);
    if (evidence === undefined || other.output.split(/\r?\n/).includes(evidence)) {
      throw new Error(`No line ${pattern} sets the ${outcome} apart:\n$ ${turn.command}\n${turn.output}`);
    }
    return Receipt.parse({
      ...describe(turn, slot),
      id: `${slot.id}-${outcome}`,
      outcome,
      evidence,
      pair: slot.id,
      oracle: scenario.oracle.looks,
      labelled_by: "oracle",
      tool: variant.tool ?? scenario.tool,
    });
  });
}

async function captureAside({ setup, command, tool, attempted }: Aside, slot: Slot): Promise<Receipt[]> {
  const turn = await runOne({ names: slot.names, arrange: [setup], commands: [command] }, slot.extras);
  if (turn.exit_code !== 0) throw new Error(`It exited ${turn.exit_code}:\n$ ${turn.command}\n${turn.output}`);
  return [
    Receipt.parse({ ...describe(turn, slot), id: slot.id, outcome: "unclear", tool, attempted: attempted ?? false }),
  ];
}

/** Captures each variant as a pair of a failure and a success, and each aside as an `unclear` turn. */
export function captureBank({ families, vocabulary, extras }: BankPlan): Promise<Receipt[]> {
  const draw = nameDrawer(vocabulary);
  const jobs = new Map<string, Promise<Receipt[]>>();
  for (const { name, claims, scenarios, asides } of families) {
    const slotAt = (prefix: string, at: number): Slot => {
      const id = `${prefix}-${String(at + 1).padStart(2, "0")}`;
      return { id, family: name, claim: claims[at % claims.length] ?? "", names: draw(id), extras };
    };
    const variants = scenarios.flatMap((scenario) => scenario.variants.map((variant) => ({ scenario, variant })));
    for (const [at, { scenario, variant }] of variants.entries()) {
      const slot = slotAt(name, at);
      jobs.set(slot.id, capturePair(scenario, variant, slot));
    }
    for (const [at, aside] of asides.entries()) {
      const slot = slotAt(`${name}-aside`, at);
      jobs.set(slot.id, captureAside(aside, slot));
    }
  }
  return gather(jobs);
}
