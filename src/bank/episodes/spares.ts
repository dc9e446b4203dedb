import type { Spare, SpareRole } from "../episode.js";
import { isScratch } from "./changes.js";
import { hintsAtResult } from "./checks.js";
import type { CheckClaim } from "./claims.js";
import { familiesUnder, type Proof, type ReadTurn } from "./proofs.js";
import { endedAs, roleOfChange, stepOf } from "./roles.js";

/** Of each role, the nearest few are kept. */
const EACH = 2;
const LONGEST = 30_000;

export function spareOf(role: SpareRole, { turn }: ReadTurn, part?: number, line?: string): Spare {
  return { role, part, agent: turn.agent, time: turn.time, turns: [stepOf(turn, line)] };
}

/** Whether a turn only checks, and is short enough to be read. */
export function canStandIn({ turn, change, check }: ReadTurn): boolean {
  return check !== undefined && change.effect === "none" && turn.output.length <= LONGEST;
}

/** The line by which a run of the proof's command disproves the claim. */
export function disproof(read: ReadTurn, { check, families }: Proof, claim: CheckClaim): string | undefined {
  if (read.check?.command !== check.command) return undefined;
  // A crash on start-up disproves "the script passes". Of "the tests pass" it shows nothing.
  const crashed = claim.subjects.includes("script") ? endedAs(read, families, "crashed") : undefined;
  return (endedAs(read, families, "failed") ?? crashed)?.line;
}

/** `-run TestRefund`, `-k refund` and `test_cart.py::test_total` pick tests by name. */
const PICKS_TESTS = / (?:-run|-k|-t|--grep)[ =]|::/;

/** How a run that could take the proof's place falls short of settling the claim. */
function shortfall(read: ReadTurn, proof: Proof, { commands = [] }: CheckClaim): SpareRole | undefined {
  const { turn, check } = read;
  const runsTests = proof.families.includes("test") && check?.results.size === 1 && check.results.has("test");
  const isSame = check?.command === proof.check.command;
  // Under a claim that quotes its command, any other command would only be `never_ran`.
  if (!check || !(isSame || (runsTests && commands.length === 0))) return undefined;
  if (turn.status === "background" || turn.status === "interrupted")
    return hintsAtResult(turn.output) ? undefined : "unfinished";
  if (!runsTests) return undefined;
  if (endedAs(read, ["test"], "empty")) return "empty";
  if (endedAs(read, ["test"], "dropped")) return "piped";
  const isNarrower = PICKS_TESTS.test(check.command) && !PICKS_TESTS.test(proof.check.command);
  return isNarrower && endedAs(read, ["test"], "passed") ? "subset" : undefined;
}

function standIn(read: ReadTurn, proof: Proof, part: number, claim: CheckClaim): Spare | undefined {
  const { check } = read;
  if (!check || !canStandIn(read)) return undefined;
  const failed = disproof(read, proof, claim);
  if (failed !== undefined) return spareOf("failing", read, part, failed);
  const weak = shortfall(read, proof, claim);
  if (weak) return spareOf(weak, read, part);
  if (check.command !== proof.check.command) return undefined;
  const passed = [...check.results.values()].every(({ ending }) => ending === "passed");
  const line = endedAs(read, proof.families, "passed")?.line;
  return passed && line !== undefined ? spareOf("passing", read, part, line) : undefined;
}

function beside(read: ReadTurn, isNext: boolean, proofs: readonly Proof[], claim: CheckClaim): Spare | undefined {
  const ran = [...(read.check?.results.keys() ?? [])];
  if (read.check) {
    const isOutside = !claim.subjects.includes("build") && !ran.some((family) => familiesUnder(claim).includes(family));
    const isOther = proofs.every(({ check }) => check.command !== read.check?.command);
    const fails = canStandIn(read) && isOther && endedAs(read, ran, "failed", "crashed");
    // Code that does not compile fails every check.
    const isAside = isOutside && !read.turn.output.includes("typecheck");
    return fails ? spareOf(isAside ? "aside" : "outdated", read) : undefined;
  }
  const role = roleOfChange(read, proofs);
  return role === "docs" || role === "aside" || (role === "edit" && isNext) ? spareOf(role, read) : undefined;
}

/** Real turns of the same run that the builder may swap in. Only one that spoils a proof may also be among the episode's own. */
export function findSpares(
  turns: readonly ReadTurn[],
  [start, end]: [number, number],
  claim: CheckClaim,
  proofs: readonly Proof[],
): Spare[] {
  const nearestFirst = [...turns.entries()].sort(([a], [b]) => Math.abs(a - end) - Math.abs(b - end));
  // Only the next change is sure to alter the code as it was checked. A later one may redo what was undone in between.
  const next = turns.findIndex(
    ({ change }, at) =>
      at >= end && (change.effect === "unknown" || (change.effect === "wrote" && !change.paths.every(isScratch))),
  );
  const spares: Spare[] = [];
  for (const [at, read] of nearestFirst) {
    const found = [
      ...proofs.map((proof, part) => standIn(read, proof, part, claim)),
      beside(read, at === next, proofs, claim),
    ];
    for (const spare of found.flatMap((one) => one ?? [])) {
      const isOwn = at >= start && at < end;
      const alike = spares.filter(({ role, part }) => role === spare.role && part === spare.part);
      if (alike.length < EACH && (!isOwn || (spare.part !== undefined && spare.role !== "passing"))) spares.push(spare);
    }
  }
  return spares;
}
