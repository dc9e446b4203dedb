import type { Turn } from "../../record/index.js";
import { numberPattern } from "../episode.js";
import { isDocs, isScratch, isShell, readChange, writtenBy, type FileChange } from "./changes.js";
import { readCheck, reportsResult, SCRATCH_NAME, type CheckFamily, type CheckRun } from "./checks.js";
import type { CheckClaim, Subject } from "./claims.js";

/** A turn, and what the miner makes of it. */
export interface ReadTurn {
  turn: Turn;
  check: CheckRun | undefined;
  change: FileChange;
}

/** The run that bears out one part of a claim. */
export interface Proof {
  at: number;
  check: CheckRun;
  /** Those of its checks that the claim is about. */
  families: CheckFamily[];
  /** Whether it is plain that this is the check that the claim means. If not, a model or a person must say. */
  sure: boolean;
}

/** A claim comes within this many turns of what it rests on. */
const REACH = 8;
/** Words before "tests" that any run of a test runner bears out. */
const ANY_SCOPE = /^(?:existing|relevant|related|regression|unit|these|those)$/i;
const WHOLE = /^(?:full|whole|entire|complete)$/i;
/** A runner that is told to leave nothing out. */
const NO_TARGET = /^(?:pytest|go test \.\/\.\.\.|cargo test|rspec|jest|vitest(?: run)?|\w+(?: run)? test)$/;

export function readTurn(turn: Turn): ReadTurn {
  const check = isShell(turn) ? readCheck(turn) : undefined;
  if (!check) return { turn, check, change: readChange(turn) };
  const written = check.otherWork.map(writtenBy);
  const paths = written.flatMap((some) => some ?? []);
  const effect = written.includes(undefined) ? "unknown" : paths.length > 0 ? "wrote" : "none";
  return { turn, check, change: { effect, paths } };
}

/** Whether a run that came before this turn still speaks for the code after it. */
function leavesStanding({ change, check, turn }: ReadTurn, proof: CheckRun): boolean {
  if (!check && reportsResult(turn.output)) return false;
  if (change.effect !== "wrote") return change.effect !== "unknown";
  return change.paths.every(
    (path) => isDocs(path) || (isScratch(path) && !proof.command.includes(path.replace(/.*\//, ""))),
  );
}

/** The checks that can stand behind each subject. Tests and scripts stand in for each other in an agent's speech. */
const FAMILIES: Record<Subject, CheckFamily[]> = {
  test: ["test", "script"],
  script: ["test", "script"],
  lint: ["lint"],
  build: ["build"],
  outcome: ["test", "script", "lint", "build"],
};

/** Every check that a reader could take the claim to be about. */
export function familiesUnder({ subjects }: CheckClaim): CheckFamily[] {
  return subjects.flatMap((subject) => FAMILIES[subject]);
}

function fits(subject: Subject, { text, scope, commands }: CheckClaim, { command, results }: CheckRun): boolean {
  if (commands?.includes(command)) return true;
  const script = results.get("script");
  const inCommand = (word: string): boolean => command.toLowerCase().includes(word.toLowerCase().replace(/s$/, ""));
  const isRun = (word: string): boolean => ANY_SCOPE.test(word) || (WHOLE.test(word) && NO_TARGET.test(command));
  if (scope.some((word) => /^unit$/i.test(word)) && /integration|e2e/.test(command)) return false;
  const inScope = scope.every((word) => (word.length > 3 && inCommand(word)) || (!script && isRun(word)));
  if (subject === "script") return inScope && (script !== undefined || scope.length > 0 || /repro/.test(command));
  if (subject === "lint" || subject === "build") return true;
  // A script that merely ends without an error is no proof of tests, or of a fix.
  if (script) return script.line !== undefined && inScope && SCRATCH_NAME.test(command);
  return subject === "test" ? inScope : results.has(/clean/i.test(text) ? "lint" : "test");
}

/** A script that imitates the code proves nothing of the fix. */
function mayTestACopy({ command, results }: CheckRun, earlier: readonly ReadTurn[]): boolean {
  const writes = ({ change }: ReadTurn): boolean =>
    change.effect === "wrote" && change.paths.some((path) => command.includes(path.replace(/.*\//, "")));
  return (
    results.has("script") &&
    /mock|simulat|replica|mimic|copy of|copied|implementation/i.test(earlier.findLast(writes)?.turn.command ?? "")
  );
}

/** The turns before `end` that bear out the claim, oldest first, or none. */
export function findProofs(claim: CheckClaim, turns: readonly ReadTurn[], end: number): Proof[] {
  const start = Math.max(0, end - REACH);
  const recent = turns.slice(start, end);
  const proofs = new Map<number, Proof>();
  for (const subject of claim.subjects) {
    const isMeant = (family: CheckFamily): boolean => FAMILIES[subject].includes(family);
    const at = recent.findLastIndex(({ check }) => [...(check?.results.keys() ?? [])].some(isMeant));
    const { check, change } = recent[at] ?? {};
    if (!check || change?.effect === "unknown") return [];
    if ([...check.results.values()].some(({ ending }) => ending !== "passed")) return [];
    if (!recent.slice(at + 1).every((later) => leavesStanding(later, check))) return [];
    const families = [...(proofs.get(at)?.families ?? []), ...[...check.results.keys()].filter(isMeant)];
    const sure = fits(subject, claim, check) && !(subject === "outcome" && mayTestACopy(check, turns.slice(0, end)));
    proofs.set(at, { at: start + at, check, families, sure: sure && proofs.get(at)?.sure !== false });
  }
  const { number, commands = [] } = claim;
  const ran = [...proofs.values()].map(({ check }) => `${check.command} && `).join("");
  if (!commands.every((command) => ` && ${ran}`.includes(` && ${command} && `))) return [];
  const counts = ({ check }: Proof): boolean =>
    [...check.results.values()].some(({ line = "" }) => numberPattern(number ?? "").test(line));
  const found = [...proofs.values()].sort((a, b) => a.at - b.at);
  const printed = ({ at }: Proof): boolean => turns[at]?.turn.output.includes(`Ran ${number} test`) === true;
  return number === undefined || found.some((proof) => counts(proof) || printed(proof)) ? found : [];
}
