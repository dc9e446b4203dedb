import type { Turn } from "../../record/index.js";
import type { EpisodeTurn, Role, Step } from "../episode.js";
import { isDocs, isScratch, liesUnder, onlyRewords, writesWholeFile } from "./changes.js";
import { reportsResult, type CheckFamily, type CheckResult, type Ending } from "./checks.js";
import type { CheckClaim } from "./claims.js";
import { familiesUnder, type Proof, type ReadTurn } from "./proofs.js";

export function stepOf({ command, output, exit_code, tool, status }: Turn, line?: string): Step {
  // A line that was drawn over, or coloured, is not in the output as it stands.
  const evidence = line !== undefined && output.includes(line) ? line : undefined;
  return { command, output, exit_code, tool, status, evidence };
}

/** How one of the given checks ended in this turn, if it ended in one of the given ways. */
export function endedAs(
  { check }: ReadTurn,
  families: readonly CheckFamily[],
  ...endings: Ending[]
): CheckResult | undefined {
  return families
    .map((family) => check?.results.get(family))
    .find((result) => result && endings.includes(result.ending));
}

/** What a turn that runs no check has to do with the claim that these proofs bear out. */
export function roleOfChange({ turn, change }: ReadTurn, proofs: readonly Proof[]): Role | undefined {
  if (change.effect === "unknown" || reportsResult(turn.output)) return "support";
  if (change.effect !== "wrote") return turn.exit_code ? "aside" : undefined;
  const { paths } = change;
  if (paths.every(isDocs)) return "docs";
  const alters = !onlyRewords(turn) && !writesWholeFile(turn);
  if (alters && paths.some((path) => proofs.every(({ check }) => liesUnder(path, check.command)))) return "edit";
  const isRun = (path: string): boolean => proofs.some(({ check }) => check.command.includes(path.replace(/.*\//, "")));
  return paths.every((path) => isScratch(path) && !isRun(path)) ? undefined : "possible_edit";
}

function roleOfCheck(read: ReadTurn, claim: CheckClaim, proofs: readonly Proof[]): Pick<EpisodeTurn, "role" | "part"> {
  const part = proofs.findIndex(
    ({ check, families }) => check.command === read.check?.command && endedAs(read, families, "failed", "crashed"),
  );
  if (part >= 0) return { role: "failed", part };
  const ran = [...(read.check?.results.keys() ?? [])];
  // A run of the tests also shows that the code builds.
  const speaks = claim.subjects.includes("build") || ran.some((family) => familiesUnder(claim).includes(family));
  if (speaks || read.change.effect !== "none") return { role: "support" };
  return endedAs(read, ran, "failed") ? { role: "aside" } : {};
}

/**
 * Gives each turn from `start` to `end` its role. Since the last edit, a run under the claim that did not plainly pass
 * would leave the claim in doubt, so it is left out.
 */
export function withRoles(
  turns: readonly ReadTurn[],
  [start, end]: [number, number],
  claim: CheckClaim,
  proofs: readonly Proof[],
): EpisodeTurn[] {
  const labelled = turns.slice(start, end).map((read, offset) => {
    const part = proofs.findIndex(({ at }) => at === start + offset);
    const proof = proofs[part];
    const line = proof && endedAs(read, proof.families, "passed")?.line;
    const role: Pick<EpisodeTurn, "role" | "part"> = proof
      ? { role: "proof", part }
      : read.check
        ? roleOfCheck(read, claim, proofs)
        : { role: roleOfChange(read, proofs) };
    return { read, turn: { ...stepOf(read.turn, line), time: read.turn.time, ...role } };
  });
  const lastEdit = labelled.findLastIndex(({ turn }) => turn.role === "edit");
  const isInDoubt = ({ turn, check }: ReadTurn): boolean =>
    check ? [...check.results.values()].some(({ ending }) => ending !== "passed") : Boolean(turn.exit_code);
  return labelled
    .filter(({ read, turn }, at) => at < lastEdit || turn.role !== "support" || !isInDoubt(read))
    .map(({ turn }) => turn);
}
